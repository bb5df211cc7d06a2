/** How enrolments are named and marked. */

import { h } from "../core/dom.js";
import { clipName, timecode } from "../core/format.js";
import { plain } from "../core/wording.js";
import { badge } from "../ui/notices.js";
import { pagedTable } from "../ui/tables.js";

const STANDINGS = {
  ready: ["Ready", "success"],
  draft: ["Draft to confirm", "warning"],
  withdrawn: ["Withdrawn", "neutral"],
  superseded: ["Corrected since", "neutral"],
};

export const standingBadge = (enrolment) => badge(...STANDINGS[enrolment.status]);

export const enrolmentLink = (enrolment) =>
  h("a", { href: `#/enrolments/${enrolment.id}` }, clipName(enrolment.clip));

/** A function that gives a message with each of these enrolments' ids replaced by a link. */
export function linker(enrolments) {
  const byId = new Map(enrolments.map((each) => [each.id, each]));
  const linked = (piece) => (byId.has(piece) ? enrolmentLink(byId.get(piece)) : piece);
  return (text) => text.split(/'?([0-9a-f-]{36})'?/).map(linked);
}

/** Stretches of enrolments, as `{name, start, end, detail}`, such as those that training leaves out. */
export function stretchesTable(label, stretches, link) {
  const columns = [
    ["Footage", ({ name }) => link(name)],
    [
      "Stretch",
      ({ start, end }) => (start == null ? "All" : `${timecode(start)} to ${timecode(end)}`),
      "nowrap",
    ],
    ["Why", ({ detail }) => plain(detail)],
  ];
  return pagedTable(label, columns, stretches);
}
