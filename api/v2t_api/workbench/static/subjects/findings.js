/** What the check of a subject's enrolments found. */

import { h } from "../core/dom.js";
import { count, number, timecode } from "../core/format.js";
import { plain } from "../core/wording.js";
import { stretchesTable } from "../enrolments/naming.js";
import { button } from "../ui/buttons.js";
import { badge, notice } from "../ui/notices.js";
import { disclosure } from "../ui/sections.js";
import { pagedTable } from "../ui/tables.js";

const NAMED = 3;

/** `link` names the enrolments in a message. `useGuess(word, phones)`, if given, takes up a suggestion. */
export function findings(check, link, useGuess) {
  const amount = (show, unit) =>
    h("div", h("p.figure", show(check.usable)), h("p.muted", `of ${show(check.total)} ${unit} can be used`));
  const stretches = (label, items) =>
    items.length > 0 && disclosure(`${label} (${number(items.length)})`, stretchesTable(label, items, link));
  return [
    check.can_train
      ? notice("success", "A model can be trained.")
      : notice("warning", "A model cannot be trained yet."),
    h(
      "div.columns",
      amount(({ minutes }) => timecode(60 * minutes), "of footage"),
      amount(({ words }) => number(words), "words"),
    ),
    check.advice.length > 0 && [
      h("h3", "What to do"),
      h(
        "ul",
        check.advice.map((each) => h("li", link(plain(each)))),
      ),
    ],
    check.unknown_words.length > 0 && [
      h("h3", "Words that the dictionary lacks"),
      unknownWords(check.unknown_words, link, useGuess),
    ],
    stretches("Footage that may show somebody else", check.other_people),
    stretches("Footage that would be left out", check.left_out),
  ];
}

function unknownWords(words, link, useGuess) {
  const holders = ({ recordings }) => [
    recordings.slice(0, NAMED).map((name) => h("div", link(name))),
    recordings.length > NAMED && `and ${count(recordings.length - NAMED, "other")}`,
  ];
  const use = ({ word, suggestion }) =>
    suggestion &&
    button("Use guess", () => useGuess(word, suggestion), {
      kind: "small",
      "aria-label": `Use guess for ${word}`,
    });
  const columns = [
    ["Word", (each) => [each.word, " ", each.stops_training && badge("Stops training", "warning")]],
    ["If mistyped, correct it in", holders],
    ["Guessed from the spelling", (each) => h("code", each.suggestion)],
    ...(useGuess ? [["Actions", use, "actions"]] : []),
  ];
  return pagedTable("Unknown words", columns, words);
}
