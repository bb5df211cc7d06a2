/** What the pages of a transcription and of a search share. */

import { h, stylesheet } from "../core/dom.js";
import { number, timecode } from "../core/format.js";
import { refresh } from "../core/router.js";
import { plain, spaced } from "../core/wording.js";
import { linkButton } from "../ui/buttons.js";
import { jobView } from "../ui/jobs.js";

await stylesheet("review");

export const stretchOf = ({ start, end }) => `${timecode(start ?? 0, 2)} to ${Number.isFinite(end) ? timecode(end, 2) : "the end"}`;
export const lengthOf = (seconds) => (seconds < 60 ? `${number(seconds, 1)} s` : timecode(seconds));
export const secondsIn = (stretches) => stretches.reduce((sum, { start, end }) => sum + end - start, 0);
export const figure = (value, name) => h("div.nowrap", h("p.figure", value), h("p.hint", name));
export const notRead = (gap) => `Not read: ${spaced(gap.reason)}`;

/** The job's progress or failure. The page is drawn again when it succeeds. */
export function unfinished(api, path, doing, [label, href], explain = undefined) {
  return jobView(api, path, { doing, done: refresh, next: () => linkButton(label, href), explain });
}

/** What would make a result mislead. `read` is a transcription, or a search's coverage of one target. */
export function cautionsOf(read) {
  return [read.enrolment_warning, read.timing?.source === "assumed_rate" && read.timing.detail].filter(Boolean);
}

/** Of a refusal or a gap. */
export function causeAndRemedy({ detail, remedy }) {
  return [h("p", plain(detail)), remedy && h("p", h("span.strong", "What would help: "), plain(remedy))];
}
