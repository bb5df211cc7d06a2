/** A machine's draft of an enrolment's words, corrected line by line against the sound. */

import { h } from "../core/dom.js";
import { timecode } from "../core/format.js";
import { warnOnLeaving } from "../core/leaving.js";
import { refresh } from "../core/router.js";
import { canWrite } from "../core/session.js";
import { button } from "../ui/buttons.js";
import { checkbox, form, textarea } from "../ui/forms.js";
import { jobView } from "../ui/jobs.js";
import { badge, notice } from "../ui/notices.js";
import { disclosure } from "../ui/sections.js";
import { empty } from "../ui/states.js";
import { correctionForm, saveWords } from "./correction.js";

const DOUBTFUL = 0.6;
const [SUBJECT, OTHER] = ["Subject", "Interviewer"];
const WARNING =
  "This is a machine's draft. It can mishear, leave out and invent words. Listen to each line, correct it, and tick those that somebody else says. Nothing is learned until you confirm it.";

export function draftView(api, enrolment, player, faceChanges) {
  const path = `/enrolments/${enrolment.id}/draft`;

  function done({ segments }) {
    if (!segments.length)
      return empty(
        "No speech was heard",
        "If there is some, type the words below. Otherwise withdraw this enrolment.",
      );
    if (!canWrite())
      return [
        notice("warning", "This is a machine's draft, which nobody has checked."),
        segments.map((each) => h("p", each.text)),
      ];
    return [
      notice("warning", WARNING),
      draftForm(
        api,
        enrolment,
        segments.map((each) => line(each, player)),
        faceChanges,
      ),
    ];
  }

  const next = () => canWrite() && button("Draft again", () => api.post(path).then(refresh));
  return [
    jobView(api, path, { doing: "Drafting", done, next }),
    canWrite() && disclosure("Give your own words instead", correctionForm(api, enrolment, faceChanges)),
  ];
}

function draftForm(api, enrolment, lines, faceChanges) {
  let edited = false;
  warnOnLeaving(api.signal, () => edited && "Your corrections to the draft are not saved.");

  function onSubmit() {
    const said = lines.map((each) => each.read()).filter((each) => each.text);
    if (said.every((each) => each.other))
      throw new Error("No line is the subject's. Untick theirs, or withdraw this enrolment.");
    const labelled = said.some((each) => each.other);
    const text = ["WEBVTT", ...said.map((each) => cue(each, labelled))].join("\n\n");
    return saveWords(api, enrolment, { text, speaker: labelled ? SUBJECT : null, ...faceChanges() });
  }

  const list = h(
    "ol.draft",
    { oninput: () => (edited = true) },
    lines.map((each) => each.element),
  );
  return form(
    { submit: "Confirm the draft", onSubmit },
    list,
    h("p.hint", "Empty a line to drop it. Write [inaudible] for what you cannot make out."),
  );
}

function line({ start, end, text, confidence }, player) {
  const at = timecode(start, 1);
  const words = textarea(null, { rows: 2, value: text, "aria-label": `Words at ${at}` });
  const other = checkbox(["Somebody else", h("span.unseen", ` says the line at ${at}`)]);
  const play = button(`Play ${at}`, () => player.play(start, end), { kind: "small" });
  return {
    element: h(
      "li.stack.tight",
      h("div.row.spread", h("div.row", play, confidence < DOUBTFUL && badge("Doubtful", "warning")), other),
      words,
    ),
    read: () => ({ start, end, text: words.value.replace(/\s+/g, " ").trim(), other: other.control.checked }),
  };
}

function cue({ start, end, text, other }, labelled) {
  const stamp = (seconds) => new Date(Math.round(seconds * 1000)).toISOString().slice(11, 23);
  const escaped = text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
  return `${stamp(start)} --> ${stamp(end)}\n${labelled ? `<v ${other ? OTHER : SUBJECT}>` : ""}${escaped}`;
}
