/** A case's audit log. It can be long, so it is fetched a page at a time. */

import { fill, h } from "../core/dom.js";
import { number, when } from "../core/format.js";
import { plain, spaced } from "../core/wording.js";
import { button } from "../ui/buttons.js";
import { field, form, input, select } from "../ui/forms.js";
import { badge } from "../ui/notices.js";
import { card, disclosure } from "../ui/sections.js";
import { empty } from "../ui/states.js";
import { table } from "../ui/tables.js";
import { casePage } from "./frame.js";

const PAGE_ROWS = 25;
const HINT =
  "All that was done or looked at in this case, or tried and refused. Each entry's hash covers the one before, so a change would show.";
const COLUMNS = [
  ["Entry", (entry) => number(entry.sequence), "nowrap"],
  ["When", (entry) => when(entry.at), "nowrap"],
  ["Who", (entry) => entry.actor],
  ["What", (entry) => disclosure(plain(spaced(entry.action)), h("pre", JSON.stringify(entry, null, 2)))],
  ["Outcome", (entry) => (entry.outcome === "refused" ? badge("Refused", "danger") : "Done"), "nowrap"],
];

export default async function auditTab({ id, api }) {
  const [rows, pager] = [h("div.log"), h("div.row.pager")];

  /** `cursors` lead from the newest page to this one. */
  async function show(filter, cursors = []) {
    const { items, next } = await api.get(`/cases/${id}/audit`, {
      ...filter,
      order: "newest",
      limit: PAGE_ROWS,
      cursor: cursors.at(-1),
    });
    const turn = (label, to) =>
      button(label, () => show(filter, to).then(() => rows.focus()), { kind: "small" });
    fill(
      rows,
      items.length
        ? table("Audit log", COLUMNS, items)
        : empty("No entries match", "Give the whole name, or leave it empty."),
    );
    fill(
      pager,
      cursors.length > 0 && turn("Newer", cursors.slice(0, -1)),
      next && turn("Older", [...cursors, next]),
    );
  }

  rows.tabIndex = -1;
  const [record] = await Promise.all([api.get(`/cases/${id}`), show({})]);
  const filter = form(
    { submit: "Filter", kind: "", onSubmit: show },
    field("Who", input("actor", { maxlength: 200, placeholder: "Anyone" })),
    field(
      "Outcome",
      select("outcome", [
        ["", "Any"],
        ["refused", "Refused"],
      ]),
    ),
  );
  filter.classList.add("inline");
  return casePage(record, "Audit log", card({ title: "Audit log", hint: HINT }, filter, rows, pager));
}
