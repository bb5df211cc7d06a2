/** Asking for a transcription, a search or a comparison of one clip. */

import { h } from "../core/dom.js";
import { go } from "../core/router.js";
import { field, form, linesOf, textarea } from "../ui/forms.js";
import { pronunciationsField, pronunciationsIn } from "../ui/pronunciations.js";
import { disclosure, switcher } from "../ui/sections.js";
import { rangeFields, rangeIn } from "../ui/time_range.js";
import { keywordFields, keywordsIn } from "./keywords.js";
import { modelField } from "./models.js";

/** `faces()` gives the chosen faces' ids, or throws if a choice is needed. */
export function requestForms(api, clip, subjects, faces) {
  function request(submit, path, bodyOf, ...fields) {
    async function onSubmit(values) {
      const target = { clip_id: clip.id, face_ids: faces(), ...rangeIn(values) };
      const job = await api.post(path, { model_id: values.model_id, ...bodyOf(values, target) });
      go(`#${path}/${job.id}`);
    }
    return form({ submit, onSubmit }, modelField(subjects), h("div.columns.narrow", rangeFields()), fields);
  }

  const search = (values, target) => ({ ...keywordsIn(values), targets: [target] });
  const comparison = (values, target) => ({
    ...target,
    phrases: phrasesIn(values),
    pronunciations: pronunciationsIn(values),
  });
  const phrases = field(
    "Phrases",
    textarea("phrases", { required: true }),
    "Two to ten things that may have been said in that stretch, one a line.",
  );
  return switcher("Kind of reading", [
    ["Transcribe", request("Start transcription", "/transcriptions", transcription, languageFields())],
    ["Search", request("Start search", "/searches", search, keywordFields(api))],
    [
      "Compare",
      request(
        "Start comparison",
        "/comparisons",
        comparison,
        phrases,
        disclosure("Pronunciations", pronunciationsField()),
      ),
    ],
  ]);
}

function transcription(values, target) {
  const vocabulary = values.vocabulary && linesOf(values.vocabulary);
  return { ...target, grammar: values.grammar, vocabulary, pronunciations: pronunciationsIn(values) };
}

function phrasesIn(values) {
  const phrases = linesOf(values.phrases);
  if (phrases.length < 2) throw new Error("Give at least two phrases, each on its own line.");
  return phrases;
}

function languageFields() {
  return disclosure(
    "Say what may have been said",
    h(
      "p.hint",
      "With nothing here, any English can be read. What you supply steers the result, and is listed in the report.",
    ),
    field(
      "Vocabulary",
      textarea("vocabulary"),
      "Names, places and phrases that may occur, one a line. Others can still be read.",
    ),
    field(
      "Grammar",
      textarea("grammar", { class: "mono" }),
      "In place of a vocabulary: all that may have been said, in JSGF.",
    ),
    pronunciationsField(),
  );
}
