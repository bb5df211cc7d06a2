/** How words are said, typed one to a line. */

import { field, linesOf, textarea } from "./forms.js";

const HINT =
  'For words that the dictionary lacks, or that the subject says differently. One a line, in ARPAbet phones: "z = Z EH D".';

export function pronunciationsField(pronunciations = {}) {
  const lines = Object.entries(pronunciations).flatMap(([word, variants]) =>
    variants.map((phones) => `${word} = ${phones}`),
  );
  return field(
    "Pronunciations",
    textarea("pronunciations", { value: lines.join("\n"), class: "mono" }),
    HINT,
  );
}

/** That field's value as the API takes it. A word on several lines has several pronunciations. */
export function pronunciationsIn(values) {
  const entries = linesOf(values.pronunciations).map((line) => {
    const [, word, phones] = line.match(/^([^\s=:]+)[\s=:]+([^=:]+)$/) ?? [];
    if (!word)
      throw new Error(`"${line}" is not a pronunciation. Write a word and its phones, as in "z = Z EH D".`);
    return { word, phones };
  });
  const variants = [...Map.groupBy(entries, ({ word }) => word)];
  return Object.fromEntries(variants.map(([word, each]) => [word, each.map(({ phones }) => phones)]));
}
