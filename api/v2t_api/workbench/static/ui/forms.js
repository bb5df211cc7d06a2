import { fill, h, set, uniqueId } from "../core/dom.js";
import { whileBusy } from "./buttons.js";
import { notice } from "./notices.js";

const TICKED = "[type=checkbox], [type=radio]";
/** Browsers would otherwise remember the text, and some send it to their makers to check its spelling. */
const PRIVATE = { autocomplete: "off", spellcheck: "false" };

/** A control under its label, with an optional hint. */
export function field(label, control, hint) {
  const id = (control.id ||= uniqueId());
  if (hint) set(control, { "aria-describedby": `${id}-hint` });
  return h(
    "div.field",
    h("label", { for: id }, label),
    control,
    hint && h("p.hint", { id: `${id}-hint` }, hint),
  );
}

export function input(name, attributes = {}) {
  return h("input", { name, type: "text", ...PRIVATE, ...attributes });
}

export function textarea(name, attributes = {}) {
  return h("textarea", { name, rows: 3, ...PRIVATE, ...attributes });
}

/** `options` are `[value, label]`. */
export function select(name, options, attributes = {}) {
  return h(
    "select",
    { name, ...attributes },
    options.map(([value, label]) => h("option", { value }, label)),
  );
}

/** A field that offers `suggestions`, and takes anything. */
export function suggesting(label, control, suggestions, hint) {
  const list = h(
    "datalist",
    { id: uniqueId() },
    suggestions.map((value) => h("option", { value })),
  );
  const element = field(label, set(control, { list: list.id }), hint);
  element.append(list);
  return element;
}

/** The lines of what was typed, trimmed and without the blank ones. */
export function linesOf(text = "") {
  return text
    .split("\n")
    .map((line) => line.trim())
    .filter(Boolean);
}

export function checkbox(label, attributes = {}) {
  return h("label.choice", h("input", { type: "checkbox", ...attributes }), h("span", label));
}

/**
 * `onSubmit` gets the named controls' trimmed values, without the blank ones, and never runs twice at once.
 * What it throws is shown above the buttons, as `explain` gives it, and what was typed stays.
 */
export function form({ submit, onSubmit, kind = "primary", actions, explain = (text) => text }, ...fields) {
  const fault = h("div");
  const send = h("button.button", { type: "submit", class: kind }, submit);
  const element = h(
    "form.stack",
    { onsubmit, oninput: () => fill(fault) },
    fields,
    fault,
    h("div.row.form-actions", send, actions),
  );

  function onsubmit(event) {
    event.preventDefault();
    whileBusy(send, async () => {
      fill(fault);
      try {
        await onSubmit(valuesOf(element));
      } catch (error) {
        if (error.name !== "AbortError") fill(fault, notice("danger", explain(error.message)));
      }
    });
  }
  return element;
}

export function valuesOf(container) {
  const valueOf = (control) => (control.files ? control.files[0] : control.value.trim());
  const controls = [...container.querySelectorAll("[name]:enabled")].filter(
    (each) => each.checked || !each.matches(TICKED),
  );
  return Object.fromEntries(controls.map((each) => [each.name, valueOf(each)]).filter(([, value]) => value));
}
