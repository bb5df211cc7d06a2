/** A job's status, and its progress until it ends. */

import { fill, h } from "../core/dom.js";
import { percent } from "../core/format.js";
import { canWrite } from "../core/session.js";
import { plain } from "../core/wording.js";
import { button } from "./buttons.js";
import { badge } from "./notices.js";
import { empty, failed, waiting } from "./states.js";

const STATUSES = {
  queued: ["Waiting", "neutral"],
  running: ["Running", "info"],
  succeeded: ["Finished", "success"],
  failed: ["Failed", "danger"],
  cancelled: ["Cancelled", "neutral"],
};
const QUEUED = "Waiting for earlier work to finish. You can leave this page and come back.";

export function statusBadge(job) {
  return badge(...STATUSES[job.status]);
}

/**
 * An element that follows the job at `path`, and then holds `await done(job)`.
 * `doing` names the work, as in "Training". `next(job)` gives the controls to offer if it does not succeed,
 * and `explain(text)` may turn the cause of a failure into nodes.
 */
export function jobView(api, path, { doing, done, next = () => null, explain = (text) => text }) {
  const [bar, words] = [h("progress", { "aria-label": doing }), h("span")];
  const cancel = canWrite() && button("Cancel", () => api.post(`${path}/cancel`));
  const view = h("div.stack", waiting("Loading"));
  const running = h("div.state", h("p.state-title", doing), bar, h("p.muted", words), cancel);

  function progress(job) {
    if (!running.parentNode) fill(view, running);
    if (job.progress) bar.value = job.progress;
    fill(
      words,
      job.status === "queued" ? QUEUED : `${percent(job.progress)} done. It goes on if you leave this page.`,
    );
  }

  function ending(job) {
    if (job.status === "succeeded") return done(job);
    if (job.status === "failed")
      return failed(`${doing} failed`, explain(plain(job.error.detail)), next(job));
    return empty(`${doing} was cancelled`, "It left no result. It can be started again.", next(job));
  }

  api
    .follow(path, progress)
    .then(ending)
    .catch((error) => {
      if (!("status" in error)) throw error;
      return failed(
        "This could not be shown",
        error.message,
        button("Load again", () => location.reload()),
      );
    })
    .then((content) => fill(view, content));
  return view;
}
