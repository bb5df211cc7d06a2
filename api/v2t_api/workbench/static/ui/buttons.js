import { h } from "../core/dom.js";

/**
 * `kind` is "primary", "danger", "grave" (it leads to a danger) or "quiet", with "small" if wanted. Other options are attributes.
 * While `action` runs, further presses do nothing. If it throws, its message is shown as a toast.
 */
export function button(label, action, { kind, ...attributes } = {}) {
  const onclick = (event) => whileBusy(element, () => action(event));
  const element = h("button.button", { type: "button", class: kind, onclick, ...attributes }, label);
  return element;
}

export function linkButton(label, href, { kind, ...attributes } = {}) {
  return h("a.button", { href, class: kind, ...attributes }, label);
}

/** The control is not `disabled` meanwhile, as that would take the keyboard's focus from it. */
export async function whileBusy(control, action) {
  if (control.ariaDisabled) return;
  control.ariaDisabled = "true";
  try {
    await action();
  } finally {
    control.ariaDisabled = null;
  }
}
