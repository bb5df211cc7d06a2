/** Keywords, and how well each may be found. */

import { fill, h } from "../core/dom.js";
import { button } from "../ui/buttons.js";
import { field, linesOf, textarea, valuesOf } from "../ui/forms.js";
import { badge, notice } from "../ui/notices.js";
import { pronunciationsField, pronunciationsIn } from "../ui/pronunciations.js";
import { disclosure } from "../ui/sections.js";

const RATINGS = { good: ["Good", "success"], fair: ["Fair", "warning"], poor: ["Poor", "danger"] };

/** Fields for a form that also has a `model_id`. */
export function keywordFields(api) {
  const ratings = h("div.stack.tight", { role: "status" });
  const box = textarea("keywords", { required: true, oninput: () => fill(ratings) });

  async function rate() {
    if (!box.form.reportValidity()) return;
    try {
      const values = valuesOf(box.form);
      fill(
        ratings,
        (await api.post(`/models/${values.model_id}/keywords`, keywordsIn(values))).items.map(rating),
      );
    } catch (error) {
      fill(ratings, notice("danger", error.message));
    }
  }

  return [
    field(
      "Keywords",
      box,
      "One word or phrase a line. Longer words, and words that the subject says in the enrolment, are found best.",
    ),
    h("div", button("See how well they can be found", rate, { kind: "small" })),
    ratings,
    disclosure("Pronunciations", pronunciationsField()),
  ];
}

/** Commas and semicolons part keywords too, as people type lists that way, but not inside a number. */
export function keywordsIn(values) {
  return {
    keywords: linesOf(values.keywords?.replace(/;|,(?!\d{3}\b)|(?<!\d),/g, "\n")),
    pronunciations: pronunciationsIn(values),
  };
}

function rating({ keyword, forms, spottability }) {
  const guessed = forms.flat().filter((each) => each.source === "letter_to_sound");
  const guesses = new Set(guessed.map((each) => `${each.word} = ${each.pronunciations[0]}`));
  return h(
    "div.rating",
    h("p", h("span.strong", keyword), " ", badge(...RATINGS[spottability.rating])),
    h("p.hint", spottability.detail),
    [...guesses].map((guess) => h("p.hint", "Guessed from the spelling: ", h("code", guess))),
  );
}
