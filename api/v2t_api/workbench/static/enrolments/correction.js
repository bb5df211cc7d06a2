/** An enrolment's words, speaker and stretch: how they were understood, and their correction. */

import { h } from "../core/dom.js";
import { count, number } from "../core/format.js";
import { dropWarnings, warnOnLeaving } from "../core/leaving.js";
import { go } from "../core/router.js";
import { button } from "../ui/buttons.js";
import { formDialog } from "../ui/dialogs.js";
import { field, form, input, suggesting, textarea, valuesOf } from "../ui/forms.js";
import { toast } from "../ui/notices.js";
import { disclosure } from "../ui/sections.js";
import { rangeFields, rangeIn } from "../ui/time_range.js";

const SPEAKER = "The subject's label, if the transcript has several.";

export function understanding({ word_count: total, speaker, words, ignored }) {
  const whose = speaker ? `from the lines labelled "${speaker}"` : "with all of the speech taken as theirs";
  return h(
    "div.stack.tight",
    h("p", `${count(total, "word")} of the subject's, ${whose}.`),
    disclosure("The words as they are learned", h("p.muted", words.join(" "))),
    ignored.length > 0 &&
      disclosure(
        `Lines not taken as speech (${number(ignored.length)})`,
        h("p.muted.lines", ignored.join("\n")),
      ),
  );
}

/** Only what was changed is sent, so that a transcript file keeps its times unless its words are edited. */
export function correctionForm(api, enrolment, faceChanges) {
  const { transcript, sent_text: sent, text, speaker, speakers, status } = enrolment;
  const isDraft = status === "draft";
  const hint =
    transcript &&
    `From ${transcript.name ?? "a file"}. Editing here drops any times that the file has: to keep them, correct the file and use that.`;
  const element = form(
    {
      submit: isDraft ? "Confirm these words" : "Save correction",
      onSubmit,
      actions: button("Use a transcript file", () => useFile(api, enrolment)),
    },
    field(
      "Transcript",
      textarea("text", { rows: isDraft ? 6 : 12, required: true, value: sent ?? text }),
      hint,
    ),
    suggesting("Speaker", input("speaker", { value: speaker, maxlength: 200 }), speakers, SPEAKER),
    h("div.columns.narrow", rangeFields(enrolment)),
  );
  const before = valuesOf(element);
  const edited = (values) =>
    ["text", "speaker", "start", "end"].filter((name) => values[name] !== before[name]);
  warnOnLeaving(
    api.signal,
    () => edited(valuesOf(element)).length && "Your changes to the words are not saved.",
  );

  async function onSubmit(values) {
    const now = { ...values, ...rangeIn(values) };
    const changes = {
      ...Object.fromEntries(edited(values).map((name) => [name, now[name] ?? null])),
      ...faceChanges(),
    };
    if (changes.text) changes.speaker = values.speaker ?? null; // As it is shown, and not looked for afresh.
    if (!Object.keys(changes).length && status === "ready") throw new Error("Nothing has been changed.");
    await saveWords(api, enrolment, { face_ids: enrolment.face_ids, ...changes });
  }
  return element;
}

/** Confirm a draft, or correct any other enrolment, and show the outcome. */
export async function saveWords(api, { id, status }, body) {
  const saved = await api.post(`/enrolments/${id}/${status === "draft" ? "confirm" : "correct"}`, body);
  toast("Saved. Train a new model to learn from it.");
  dropWarnings();
  go(`#/enrolments/${saved.id}`);
}

function useFile(api, enrolment) {
  function onSubmit(values) {
    const body = new FormData();
    for (const entry of Object.entries(values)) body.set(...entry);
    return saveWords(api, enrolment, body);
  }
  return formDialog(
    { title: "Use a transcript file", submit: "Save", onSubmit },
    field(
      "Transcript file",
      input("transcript", { type: "file", required: true }),
      "Text, Word, subtitles or annotations. It replaces all of the words, and other unsaved changes are dropped.",
    ),
    field("Speaker", input("speaker", { maxlength: 200 }), SPEAKER),
  );
}
