/** The blocks that a page is laid out in. */

import { h } from "../core/dom.js";
import { button } from "./buttons.js";

export function card({ title, hint, actions }, ...content) {
  const head = h(
    "div.card-head",
    h("div", h("h2", title), hint && h("p.muted", hint)),
    h("div.row", actions),
  );
  return h("section.card.stack", title && head, content);
}

/** `pairs` are `[name, value]`. Those with no value are left out. */
export function facts(pairs) {
  const known = pairs.filter(([, value]) => value != null && value !== false && value !== "");
  return h(
    "dl.facts",
    known.map(([name, value]) => [h("dt", name), h("dd", value)]),
  );
}

export function disclosure(summary, ...content) {
  return h("details", h("summary", summary), h("div.stack", content));
}

/** Buttons that show one of several panels, given as `[label, panel]`. What was typed in the others stays. */
export function switcher(label, panels) {
  const buttons = panels.map(([name], index) => button(name, () => choose(index)));
  function choose(chosen) {
    panels.forEach(([, panel], index) => (panel.hidden = index !== chosen));
    buttons.forEach((each, index) => (each.ariaPressed = index === chosen));
  }
  choose(0);
  return [
    h("div.segments", { role: "group", "aria-label": label }, buttons),
    panels.map(([, panel]) => panel),
  ];
}

/** Links, as `[label, href]`, to the parts of one record. */
export function tabs(label, links, current) {
  const link = ([text, href]) => h("a", { href, "aria-current": href === current ? "page" : null }, text);
  return h("nav.tabs", { "aria-label": label }, links.map(link));
}
