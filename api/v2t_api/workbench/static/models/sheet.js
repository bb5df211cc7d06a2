/** The validation sheet, in plain words. */

import { h } from "../core/dom.js";
import { count, number, percent } from "../core/format.js";
import { badge, notice } from "../ui/notices.js";
import { card, disclosure } from "../ui/sections.js";
import { table } from "../ui/tables.js";

const TITLE = "How often it is wrong";
const CAUTION =
  "These figures come from the enrolment's own footage, part of which was kept back from training. The rows marked " +
  "simulated are that footage made worse by software, not a real camera. Another day, a real camera or other talk " +
  "may be read worse.";
const MEANINGS = [
  [
    "Words wrong",
    "Words misread, missed, withheld or added, for every 100 that were said. The true figure for such footage is likely (95%) to be in the range.",
  ],
  [
    "Lip height",
    "The pixels of real detail from the top of the lips to the bottom. Fewer make reading harder.",
  ],
  [
    "Keywords missed",
    "How often a search failed to find an enrolled word that was said, counting hits of 50% confidence or more.",
  ],
  ["False hits", "How many wrong hits of that confidence one keyword gave in an hour of speech."],
];

const capital = (text) => text[0].toUpperCase() + text.slice(1);
const measured = (value, show) => (value == null ? "Not measured" : show(value));
const COLUMNS = [
  ["Footage", (row) => [capital(row.name), " ", row.simulated && badge("Simulated")]],
  ["Lip height", (row) => `${number(row.conditions.true_lip_height_px)} px`, "number"],
  ["Pictures a second", (row) => number(row.conditions.pictures_per_second), "number"],
  ["Words wrong", (row) => h("span.strong", percent(row.word_error_rate)), "number"],
  [
    "Likely range",
    ({ interval }) => interval.map(percent).join(" to "),
    "number",
  ],
  ["Keywords missed", (row) => measured(row.keyword_miss_rate, percent), "number"],
  ["False hits", (row) => measured(row.false_alarms_per_keyword_hour, (rate) => number(rate, 1)), "number"],
];

export function sheetCards(sheet) {
  const lacking = sheet?.lacking_visemes ?? [];
  const shapes =
    lacking.length > 0 &&
    notice(
      "warning",
      `The enrolment has few examples of the lip shapes of these sounds: ${lacking.join(", ")}. Words that hold them are read less well.`,
    );
  if (!sheet?.rows?.length) {
    const none =
      "Nothing was measured, as there was too little enrolment to keep any back. Results will state no error rate, and their confidences are lowered. Enrol more footage and train again.";
    return card({ title: TITLE }, notice("warning", none), shapes);
  }
  const [best] = sheet.rows;
  const worst = sheet.rows.reduce((a, b) => (b.word_error_rate > a.word_error_rate ? b : a));
  const wrong = (row) => `${percent(row.word_error_rate)}${row.simulated ? " (simulated)" : ""}`;
  return card(
    { title: TITLE },
    h(
      "p.prose",
      `In a test of ${count(best.words, "word")}, the share that it got wrong was ${wrong(best)} on the clearest footage${worst === best ? "" : `, and ${wrong(worst)} on the worst`}.`,
    ),
    notice("info", CAUTION),
    table("Validation sheet", COLUMNS, sheet.rows),
    shapes,
    disclosure(
      "What the columns mean",
      h(
        "dl.facts",
        MEANINGS.map(([name, text]) => [h("dt", name), h("dd", text)]),
      ),
    ),
    disclosure("Whether its confidence can be trusted", reliability(best)),
    disclosure("How it was measured", h("p.prose", sheet.method)),
  );
}

function reliability(row) {
  const columns = [
    ["Words", (bin) => number(bin.words), "number"],
    ["Confidence given", (bin) => percent(bin.confidence), "number"],
    ["Share that were right", (bin) => percent(bin.right), "number"],
  ];
  const meaning =
    "On the clearest footage, with words of like confidence grouped. The last two columns should agree, though a group of few words says little.";
  return h(
    "div.stack.prose",
    h("p", meaning),
    table(
      "Reliability",
      columns,
      row.reliability.filter((bin) => bin.words),
    ),
  );
}
