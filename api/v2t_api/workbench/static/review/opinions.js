/** Tables of what people have recorded, with what they have since superseded. */

import { h } from "../core/dom.js";
import { when } from "../core/format.js";
import { badge } from "../ui/notices.js";
import { pagedTable } from "../ui/tables.js";
import { verdictOf } from "./decisions.js";
import { stretchOf } from "./frame.js";

const AUTHOR = ["By", ({ reviewer, created_at: at }) => [reviewer, h("p.hint.nowrap", when(at))]];

const withNote = (opinion, content) => [content, " ", opinion.superseded_by && badge("Superseded"), opinion.note && h("p.hint.lines", opinion.note)];

/** `subjectOf(review)` gives the cell that says what it is on. */
export function reviewsTable(reviews, subjectOf) {
  return pagedTable("Decisions", [["On", subjectOf], ["Decision", (review) => withNote(review, verdictOf(review))], AUTHOR], reviews.toReversed());
}

export function readingsTable(readings) {
  const blindness = ({ blind }) => (blind ? badge("Blind", "success") : badge("Not blind", "warning"));
  const stretch = (reading) => (reading.start || reading.end ? stretchOf(reading) : "The whole clip");
  const columns = [["Of", (each) => [h("p.nowrap", stretch(each)), blindness(each)]], ["Reading", (each) => withNote(each, h("span.lines", each.text))], AUTHOR];
  return pagedTable("Readings", columns, readings.toReversed());
}
