/** The transcript, which follows the playhead. Only one page of it is in the document at a time. */

import { fill, h, uniqueId } from "../core/dom.js";
import { number, timecode } from "../core/format.js";
import { lastBy } from "../player/parts.js";
import { button } from "../ui/buttons.js";
import { bandOf, chance } from "./confidence.js";
import { DECISIONS } from "./decisions.js";
import { lengthOf, notRead, stretchOf } from "./frame.js";

const PAGE_LINES = 24;
const LINE_WORDS = 12;
const PAUSE_SECONDS = 0.5;

/** `items` are the words, each with its `position`, and the gaps, in order of time. `choose(item)` selects one. */
export function transcript(items, playhead, reviews, choose) {
  const pages = pagesOf(items);
  const list = h("div.transcript", { role: "listbox", tabindex: 0, "aria-label": "The machine's words" });
  const [back, on] = [button("Earlier", () => show(page - 1), { kind: "small" }), button("Later", () => show(page + 1), { kind: "small" })];
  const place = h("span.muted");
  let [page, elements, current] = [0, new Map(), null];

  function show(wanted) {
    if (wanted !== page) list.scrollTop = 0;
    const rows = withStretches(pages, wanted, reviews.stretches);
    [page, elements] = [wanted, new Map(rows.flat().map((item) => [item, option(item, reviews, choose)]))];
    const line = (row) => h("div.line", { role: "group" }, h("span.hint", { "aria-hidden": true }, timecode(row[0].start)), h("div", row.map((item) => elements.get(item))));
    fill(list, rows.map(line));
    fill(place, `Page ${number(page + 1)} of ${number(pages.length)}`);
    [back.disabled, on.disabled] = [!page, page === pages.length - 1];
    elements.get(current)?.classList.add("current");
    markChosen();
  }

  function markChosen() {
    for (const [item, element] of elements) element.ariaSelected = item === playhead.range;
    const chosen = elements.get(playhead.range);
    if (chosen) list.setAttribute("aria-activedescendant", chosen.id);
    else list.removeAttribute("aria-activedescendant");
  }

  function follow() {
    const last = items[Math.max(lastBy(items, playhead.time, (item) => item.start), 0)];
    const now = last.start <= playhead.time && playhead.time < last.end ? last : null;
    if (now === current && elements.has(last)) return;
    elements.get(current)?.classList.remove("current");
    current = now;
    if (!elements.has(last)) show(lastBy(pages, last.start, (each) => each[0][0].start));
    elements.get(now)?.classList.add("current");
    reveal(list, elements.get(last));
  }

  show(0);
  playhead.on("time", follow);
  playhead.on("frame", follow);
  playhead.on("range", markChosen);
  reviews.addEventListener("change", () => show(page));
  return [list, pages.length > 1 && h("div.row.pager", place, back, on)];
}

function pagesOf(items) {
  const lines = [];
  items.forEach((item, place) => {
    const [before, line] = [items[place - 1], lines.at(-1)];
    if (item.word && before?.word && item.start - before.end < PAUSE_SECONDS && line.length < LINE_WORDS) line.push(item);
    else lines.push([item]);
  });
  return Array.from({ length: Math.ceil(lines.length / PAGE_LINES) }, (_, page) => lines.slice(page * PAGE_LINES, (page + 1) * PAGE_LINES));
}

/** A page's lines, each followed by the stretches that start in it or in the pause before. A gap shows its own. */
function withStretches(pages, page, stretches) {
  const lines = pages[page];
  const ends = [pages[page - 1]?.at(-1).at(-1).end ?? -1, ...lines.map((line) => line.at(-1).end)];
  if (page === pages.length - 1) ends[lines.length] = Infinity;
  return lines.map((line, place) => {
    const isItsGap = ({ start, end }) => !line[0].word && start === line[0].start && end === line[0].end;
    return [...line, ...stretches.filter((each) => ends[place] <= each.start && each.start < ends[place + 1] && !isItsGap(each))];
  });
}

function option(item, reviews, choose) {
  const attributes = { id: uniqueId(), role: "option", onclick: () => choose(item) };
  const decided = reviews.on(item).map(({ decision, text, reviewer }) => {
    const { mark, done } = DECISIONS[decision];
    return h("span.verdict", { class: decision, title: `${reviewer}: ${done} ${text ?? ""}` }, `${mark} ${text ?? done.toLowerCase()}`);
  });
  if (!item.word) return h("div.word.stretch", attributes, h("span", item.reason ? `${notRead(item)}, ${lengthOf(item.end - item.start)}` : stretchOf(item)), decided);
  const { name, label, mark } = bandOf(item.confidence);
  const said = h("span.said", { class: name }, item.word, h("span", { "aria-hidden": true }, mark));
  return h("div.word", attributes, said, h("span.unseen", label), h("span.hint", chance(item.confidence)), decided);
}

/** Scroll the list, but never the page. */
function reveal(list, element) {
  const top = element.offsetTop - list.scrollTop;
  if (top < 0 || top + element.offsetHeight > list.clientHeight) list.scrollTop = element.offsetTop - list.clientHeight / 4;
}
