/** One request to the REST API, and its problems as errors whose message can be shown. */

import { plain } from "./wording.js";

export const FROM_WORKBENCH = { "X-Requested-With": "v2t" };

const NO_ANSWER = "The service did not answer. Check your connection, and try again.";
const WITHOUT_DETAIL = {
  404: "The service no longer has this. Try again.",
  413: "A proxy refused this as too large. Ask your administrator to raise its limit on uploads.",
};

export class Problem extends Error {
  /** `status` is 0 if there was no answer. */
  constructor(status, { code = "unavailable", detail, members = [] } = {}) {
    super(detail ? plain(detail) : (WITHOUT_DETAIL[status] ?? NO_ANSWER));
    Object.assign(this, { status, code, members });
  }

  /** Whether the same request may succeed a little later. */
  get passing() {
    return [0, 429, 502, 503, 504].includes(this.status);
  }
}

/** The address of an API path such as `/cases`, for a request, a link, a picture or a video. */
export function url(path, query = {}) {
  const address = new URL(`v1${path}`, document.baseURI);
  for (const [name, value] of Object.entries(query)) if (value != null) address.searchParams.set(name, value);
  return address.href;
}

/** `body` is FormData, or is sent as JSON. */
export async function request(method, path, { query, body, headers, signal } = {}) {
  const json = body !== undefined && !(body instanceof FormData);
  let response, text;
  try {
    response = await fetch(url(path, query), {
      method,
      signal,
      headers: { ...FROM_WORKBENCH, ...(json && { "Content-Type": "application/json" }), ...headers },
      body: json ? JSON.stringify(body) : body,
    });
    text = await response.text();
  } catch {
    signal?.throwIfAborted();
    throw new Problem(0);
  }
  return answer(response.status, response.headers.get("Content-Type"), text);
}

/** A response's JSON, or null if it has none. A proxy's own error page counts as no answer. */
export function answer(status, type, text) {
  const content = text && type?.includes("json") ? JSON.parse(text) : null;
  if (status >= 400) throw new Problem(status, content ?? undefined);
  return content;
}
