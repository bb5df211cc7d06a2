/** The links that download a result. */

import { h } from "../core/dom.js";
import { answer, url } from "../core/http.js";
import { loggedIn } from "../core/session.js";
import { linkButton, whileBusy } from "../ui/buttons.js";
import { toast } from "../ui/notices.js";

const TOO_LONG = "That is too long for one video. Select a shorter stretch by dragging along the timeline, and export again.";
const SAVING_MS = 60_000;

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

/** `stretch()` gives the `{start, end}` that a video is to be cut to, if any. */
export function exportActions(path, signal, { formats = Object.keys(FORMATS), stretch } = {}) {
  const address = (format) => url(`${path}/export`, { format });
  function onclick(event) {
    event.preventDefault();
    const refused = (error) => toast(error.code === "export_too_long" ? TOO_LONG : error.message, "danger");
    whileBusy(event.currentTarget, () => saveVideo(url(`${path}/export`, { format: "mp4", ...stretch() })).catch(refused));
  }
  const item = (format) => h("li", h("a", { href: address(format), download: "", onclick: format === "mp4" && onclick }, FORMATS[format], h("span.hint", format)));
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

/** A video can be slow or too long, and a plain link would say neither. */
async function saveVideo(address) {
  toast("The video is being made.", "info");
  const response = await loggedIn(async () => {
    const reply = await fetch(address);
    return reply.ok ? reply : answer(reply.status, reply.headers.get("Content-Type"), await reply.text());
  });
  const href = URL.createObjectURL(await response.blob());
  h("a", { href, download: response.headers.get("Content-Disposition").match(/filename="(.*)"/)?.[1] ?? "" }).click();
  setTimeout(() => URL.revokeObjectURL(href), SAVING_MS);
}
