/** One file on its way to the service. A large one goes by tus, and so resumes after a dropped connection. */

import { pause } from "../core/api.js";
import { answer, FROM_WORKBENCH, Problem, request, url } from "../core/http.js";
import { loggedIn } from "../core/session.js";

const RESUMABLE_FROM_BYTES = 8 * 2 ** 20;
const PATCH_BYTES = 32 * 2 ** 20;
const LONGEST_PAUSE_SECONDS = 30;
const TUS = { "Tus-Resumable": "1.0.0" };
const TRIES = 6;
const OUT_OF_STEP = ["request_timeout", "wrong_offset"];
const GONE = ["upload_lost", "upload_ended"];
const DROPPED = "The connection dropped. The upload will carry on when it is back.";
const UNREADABLE =
  "The file cannot be read. It may have been moved or changed: remove it here, and add it again.";

export class Transfer {
  #stop = new AbortController();
  #key = newKey();
  #uploadId = null;
  #offset = 0;

  constructor(signal, caseId, file) {
    Object.assign(this, { caseId, file, signal: AbortSignal.any([signal, this.#stop.signal]) });
    signal.addEventListener("abort", () => this.discard(), { signal: this.#stop.signal });
  }

  /**
   * The reply of the form at `path`. `onProgress` gets the share sent, and a note if it is held up.
   * If the form is refused, a large file stays with the service, and is not sent again with the next try.
   */
  async send(path, values, onProgress) {
    const body = new FormData();
    for (const [name, value] of Object.entries(values)) if (value != null) body.set(name, value);
    const whole = this.file.size < RESUMABLE_FROM_BYTES;
    try {
      if (whole) body.set("file", this.file);
      else body.set("upload_id", await this.#sendResumably(onProgress));
      const report = (share) => onProgress(whole ? share : 1);
      const post = () => this.#exchange("POST", path, { "Idempotency-Key": this.#key }, body, report);
      const reply = await this.#retrying(TRIES, () => onProgress(0, DROPPED), post);
      this.#uploadId = null;
      return reply.content;
    } catch (error) {
      if (!error.passing) this.#key = newKey(); // With no answer it may be stored, and the same key says so.
      if (error.status === 404 || GONE.includes(error.code)) [this.#uploadId, this.#offset] = [null, 0];
      throw error;
    }
  }

  /** Stop, and free what the service holds. If that fails, it expires. */
  discard() {
    this.#stop.abort();
    if (this.#uploadId) request("DELETE", `/uploads/${this.#uploadId}`, { headers: TUS }).catch(() => {});
  }

  async #sendResumably(onProgress) {
    const waiting = () => onProgress(this.#offset / this.file.size, DROPPED);
    this.#uploadId ??= await this.#retrying(TRIES, waiting, () => this.#begin());
    while (this.#offset < this.file.size)
      await this.#retrying(TRIES, waiting, () => this.#sendPiece(onProgress, waiting));
    return this.#uploadId;
  }

  async #sendPiece(onProgress, waiting) {
    const path = `/uploads/${this.#uploadId}`;
    const offsetAfter = async (...sent) => Number((await this.#exchange(...sent)).header("Upload-Offset"));
    this.#offset = await this.#retrying(Infinity, waiting, () => offsetAfter("HEAD", path, TUS));
    const piece = this.file.slice(this.#offset, this.#offset + PATCH_BYTES);
    const headers = {
      ...TUS,
      "Upload-Offset": this.#offset,
      "Content-Type": "application/offset+octet-stream",
    };
    const report = (share) => onProgress((this.#offset + share * piece.size) / this.file.size);
    if (piece.size) this.#offset = await offsetAfter("PATCH", path, headers, piece, report);
  }

  /** A refusal that cuts the connection looks like a lost one, so only a HEAD is tried without end. */
  async #retrying(tries, onWaiting, send) {
    for (let failures = 1; ; failures++) {
      try {
        return await send();
      } catch (error) {
        if (failures >= tries || !(error.passing || OUT_OF_STEP.includes(error.code))) throw error;
        await this.#checkReadable();
        onWaiting();
        await pause(Math.min(2 ** (failures - 1), LONGEST_PAUSE_SECONDS), this.signal);
      }
    }
  }

  async #begin() {
    const name = btoa(String.fromCharCode(...new TextEncoder().encode(this.file.name)));
    const headers = { ...TUS, "Upload-Length": this.file.size, "Upload-Metadata": `filename ${name}` };
    return (await this.#exchange("POST", `/cases/${this.caseId}/uploads`, headers)).content.id;
  }

  /** A browser reports a file that has gone as it does a lost connection. */
  #checkReadable() {
    return this.file
      .slice(0, 1)
      .arrayBuffer()
      .catch(() => Promise.reject(new Error(UNREADABLE)));
  }

  /** By XMLHttpRequest, as `fetch` does not tell how much has been sent. */
  #exchange(method, path, headers, body, onShare) {
    return loggedIn(async () => {
      this.signal.throwIfAborted();
      const xhr = new XMLHttpRequest();
      const abort = () => xhr.abort();
      xhr.open(method, url(path));
      for (const header of Object.entries({ ...FROM_WORKBENCH, ...headers })) xhr.setRequestHeader(...header);
      if (body) xhr.upload.onprogress = ({ loaded, total }) => onShare(loaded / total);
      this.signal.addEventListener("abort", abort);
      await new Promise((resolve) => {
        xhr.onloadend = resolve;
        xhr.send(body);
      });
      this.signal.removeEventListener("abort", abort);
      this.signal.throwIfAborted();
      if (!xhr.status) throw new Problem(0);
      const header = (name) => xhr.getResponseHeader(name);
      return { header, content: answer(xhr.status, header("Content-Type"), xhr.responseText) };
    });
  }
}

function newKey() {
  return crypto.getRandomValues(new Uint32Array(4)).join("-");
}
