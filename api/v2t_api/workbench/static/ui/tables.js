import { fill, h } from "../core/dom.js";
import { number } from "../core/format.js";
import { button } from "./buttons.js";
import { input } from "./forms.js";
import { empty } from "./states.js";

const PAGE_ROWS = 25;
const FIND_FROM_ROWS = 8;

/** `columns` are `[heading, cell(item), class]`. The class may be "number", "nowrap" or "actions". */
export function table(label, columns, items) {
  const head = ([heading, , kind]) =>
    h("th", { scope: "col", class: kind }, kind === "actions" ? h("span.unseen", heading) : heading);
  const row = (item) =>
    h(
      "tr",
      columns.map(([, cell, kind]) => h("td", { class: kind }, cell(item))),
    );
  return h(
    "table",
    { "aria-label": label },
    h("thead", h("tr", columns.map(head))),
    h("tbody", items.map(row)),
  );
}

/** A table that draws one page of rows at a time, with a box that finds rows by `textOf(item)`. */
export function pagedTable(label, columns, items, textOf) {
  let [found, first] = [items, 0];
  const [rows, place] = [h("div"), h("span.muted", { role: "status" })];
  const [back, on] = [
    button("Previous", () => turn(-1), { kind: "small" }),
    button("Next", () => turn(1), { kind: "small" }),
  ];
  const pager = h("div.row.pager", place, back, on);

  function turn(pages) {
    first += pages * PAGE_ROWS;
    const last = Math.min(first + PAGE_ROWS, found.length);
    fill(
      rows,
      last ? table(label, columns, found.slice(first, last)) : empty("Nothing matches", "Try fewer letters."),
    );
    fill(place, `${number(first + 1)} to ${number(last)} of ${number(found.length)}`);
    [back.disabled, on.disabled, pager.hidden] = [!first, last === found.length, found.length <= PAGE_ROWS];
  }

  function oninput({ target }) {
    const words = target.value.toLowerCase().split(/\s+/);
    found = items.filter((item) => words.every((word) => textOf(item).toLowerCase().includes(word)));
    first = 0;
    turn(0);
  }

  turn(0);
  const name = `Find in ${label.toLowerCase()}`;
  const finder = input(null, {
    type: "search",
    class: "finder",
    "aria-label": name,
    placeholder: name,
    oninput,
  });
  return h("div.stack", textOf && items.length >= FIND_FROM_ROWS && finder, rows, pager);
}
