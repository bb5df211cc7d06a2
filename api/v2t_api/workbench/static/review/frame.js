/** What the pages of a transcription and of a search share. */

import { h, stylesheet } from "../core/dom.js";
import { number, timecode } from "../core/format.js";
import { url } from "../core/http.js";
import { refresh } from "../core/router.js";
import { plain, spaced } from "../core/wording.js";
import { linkButton } from "../ui/buttons.js";
import { jobView } from "../ui/jobs.js";

await stylesheet("review");

const FORMATS = {
  zip: "Disclosure bundle",
  txt: "Plain text",
  csv: "Spreadsheet",
  json: "Full result",
  mp4: "Captioned video",
  srt: "SubRip subtitles",
  vtt: "WebVTT subtitles",
  ctm: "Timed words, NIST",
  textgrid: "Praat",
  eaf: "ELAN",
  slf: "Lattices, HTK",
};

export const stretchOf = ({ start, end }) => `${timecode(start ?? 0, 2)} to ${end == null ? "the end" : timecode(end, 2)}`;
export const lengthOf = (seconds) => (seconds < 60 ? `${number(seconds, 1)} s` : timecode(seconds));
export const secondsIn = (stretches) => stretches.reduce((sum, { start, end }) => sum + end - start, 0);
export const figure = (value, name) => h("div.nowrap", h("p.figure", value), h("p.hint", name));
export const notRead = (gap) => `Not read: ${spaced(gap.reason)}`;

/** The job's progress or failure. The page is drawn again when it succeeds. */
export function unfinished(api, path, doing, [label, href]) {
  return jobView(api, path, { doing, done: refresh, next: () => linkButton(label, href) });
}

export function exportActions(path, signal, formats = Object.keys(FORMATS)) {
  const address = (format) => url(`${path}/export`, { format });
  const item = (format) => h("li", h("a", { href: address(format), download: "" }, FORMATS[format], h("span.hint", format)));
  const menu = h("details.menu", h("summary.button", "Export"), h("ul", formats.map(item)));
  addEventListener("click", ({ target }) => menu.firstChild.contains(target) || (menu.open = false), { signal });
  menu.addEventListener("keydown", (event) => {
    if (event.key !== "Escape") return;
    event.stopPropagation();
    menu.open = false;
    menu.firstChild.focus();
  });
  return [menu, linkButton("Download report", address("pdf"), { kind: "primary", download: "" })];
}

/** What would make a result mislead. `read` is a transcription, or a search's coverage of one target. */
export function cautionsOf(read) {
  return [read.enrolment_warning, read.timing?.source === "assumed_rate" && read.timing.detail].filter(Boolean);
}

/** Of a refusal or a gap. */
export function causeAndRemedy({ detail, remedy }) {
  return [h("p", plain(detail)), remedy && h("p", h("span.strong", "What would help: "), plain(remedy))];
}
