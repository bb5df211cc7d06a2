/** How far a transcription can be trusted, and what it rests on. */

import { h } from "../core/dom.js";
import { count, number, percent } from "../core/format.js";
import { plain } from "../core/wording.js";
import { notice } from "../ui/notices.js";
import { card, facts } from "../ui/sections.js";
import { bandOf } from "./confidence.js";
import { causeAndRemedy, cautionsOf, figure, lengthOf, secondsIn } from "./frame.js";

const FALLIBLE = "Machine lip-reading is fallible, and needs corroboration.";

/** Rounded up, as in the report. It never reads as no errors. */
export const errorRate = (share) => (share ? `${Math.ceil(share * 100 - 1e-9)}%` : "<1%");

export function summary(result) {
  return [
    cautionsOf(result).map((text) => notice("warning", plain(text))),
    result.reason ? notice("warning", h("p.strong", "Nothing could be read in this footage"), causeAndRemedy(result.reason)) : reliability(result),
  ];
}

function reliability({ expected_word_error_rate: rate, basis, words, gaps }) {
  const doubtful = words.filter((word) => bandOf(word.confidence).mark).length;
  const [least, most] = basis?.interval ?? [];
  const interval = least < most && `The 95% interval is ${percent(least)} to ${errorRate(most)}. `;
  return h(
    "section.card.reliability",
    { "aria-label": "How far to trust it", class: rate === null && "unknown" },
    figure(rate === null ? "Unknown" : errorRate(rate), "expected word errors"),
    figure(`${number(doubtful)} of ${number(words.length)}`, "words in doubt"),
    gaps.length > 0 && figure(lengthOf(secondsIn(gaps)), "not read"),
    h("p.hint", basis && `${plain(basis.detail)} `, interval, h("span.strong", FALLIBLE)),
  );
}

export function particulars(result, clip) {
  const { conditions: seen, grammar, vocabulary, language_text: sample } = result;
  const supplied = (text) => text && h("pre.supplied", { tabindex: 0 }, text);
  return card(
    { title: "What was read, and how" },
    facts([
      ["Model", h("a", { href: `#/models/${result.model_id}` }, "Its validation sheet")],
      ["Language", grammar ? "Only what this grammar allows" : "Open English"],
      ["Grammar", supplied(grammar)],
      ["Vocabulary", supplied(vocabulary?.join(", "))],
      ["Sample text", supplied(sample)],
      ["Lips", seen && `${number(seen.true_lip_height_px, 1)} pixels of true detail, ${count(Math.round(seen.pictures_per_second), "picture")} a second`],
      ["Head", seen && `${number(seen.turn_degrees)}° from its enrolled pose${seen.mappings.length ? ", read through a mapping" : ""}`],
      ["Times", result.timing && plain(result.timing.detail)],
      ["SHA-256", h("span.mono", clip.sha256)],
    ]),
  );
}
