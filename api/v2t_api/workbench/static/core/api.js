/** A page's client of the REST API. Once the page is left, every call rejects with an AbortError. */

import { request } from "./http.js";
import { loggedIn } from "./session.js";

const POLL_SECONDS = 2;
const RETRY_SECONDS = 3;

export function hasEnded(job) {
  return job.status !== "queued" && job.status !== "running";
}

export async function pause(seconds, signal) {
  await new Promise((resolve) => setTimeout(resolve, seconds * 1000));
  signal.throwIfAborted();
}

export function client(signal) {
  const get = (path, query) => loggedIn(() => request("GET", path, { query, signal }));

  /** A change that was asked for is never cut off, so that it is plain whether it happened. */
  const change = (method) => async (path, body) => {
    signal.throwIfAborted();
    const reply = await loggedIn(() => request(method, path, { body }));
    signal.throwIfAborted();
    return reply;
  };

  /** Every item of a list. */
  async function all(path, query = {}) {
    const items = [];
    let cursor = null;
    do {
      const page = await get(path, { limit: 1000, ...query, cursor });
      items.push(...page.items);
      cursor = page.next;
    } while (cursor);
    return items;
  }

  /**
   * The job once it has ended, in any way. Until then `onProgress` gets each state of it.
   * Every look is an entry in the audit log, so a long job is looked at less and less often.
   */
  async function follow(path, onProgress = () => {}) {
    for (let looks = 0; ; looks++) {
      try {
        const job = await get(path, { wait: looks && Math.min(POLL_SECONDS + looks / 4, 15) });
        if (hasEnded(job)) return job;
        onProgress(job);
      } catch (error) {
        if (!error.passing) throw error;
        await pause(RETRY_SECONDS, signal);
      }
    }
  }

  return {
    signal,
    get,
    all,
    follow,
    post: change("POST"),
    put: change("PUT"),
    patch: change("PATCH"),
    delete: change("DELETE"),
  };
}
