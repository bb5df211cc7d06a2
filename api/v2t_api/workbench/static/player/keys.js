/** Keyboard control. A binding is `{keys: {KEY: action}, does, once}`, where KEY is as it is listed. */

import { h } from "../core/dom.js";

const NAMES = { " ": "Space", ArrowLeft: "←", ArrowRight: "→", ArrowUp: "↑", ArrowDown: "↓", Escape: "Esc", "=": "+" };
const TYPED_IN = "textarea, select, input:not([type=checkbox], [type=radio], [type=range])";
const PRESSED = "button, summary, input:not([type=range])";

/** An event that is meant for a control, or for a dialog above `target`, is left alone. Esc leaves a field. */
export function bindKeys(target, bindings, signal) {
  function onKey(event) {
    if (event.ctrlKey || event.metaKey || event.altKey || !event.key) return;
    if (event.target.closest("dialog") !== target.closest("dialog")) return;
    if (event.target.matches(TYPED_IN)) return event.key === "Escape" && event.target.blur();
    if (event.key === " " && event.target.matches(PRESSED)) return;
    const name = nameOf(event);
    const binding = bindings.find(({ keys }) => Object.hasOwn(keys, name));
    if (!binding) return;
    if (name !== "Esc") event.preventDefault(); // It may also close a dialog.
    if (!(binding.once && event.repeat)) binding.keys[name]();
  }
  target.addEventListener("keydown", onKey, { signal });
}

export function keyList(bindings) {
  const row = ({ keys, does }) => h("div", h("dt", Object.keys(keys).map((key) => h("kbd", key))), h("dd", does));
  return h("dl.keys", bindings.map(row));
}

function nameOf({ key, shiftKey }) {
  const name = NAMES[key] ?? (key.length === 1 ? key.toUpperCase() : key);
  return shiftKey && /^(Arrow|[a-z]$)/i.test(key) ? `Shift ${name}` : name;
}
