import { h, uniqueId } from "../core/dom.js";
import { button } from "./buttons.js";
import { form } from "./forms.js";

/** A modal dialog. It is removed when it closes, and the focus returns to where it was. */
export function dialog(title, ...content) {
  const id = uniqueId();
  const element = h("dialog.dialog", { "aria-labelledby": id, onclose: () => element.remove() });
  element.append(h("div.stack", h("h2", { id }, title), content));
  document.getElementById("app").append(element);
  element.showModal();
  return element;
}

/** A form in a dialog. It resolves to what `onSubmit` returned, or true if nothing, or to null if cancelled. */
export function formDialog({ title, onSubmit, ...options }, ...fields) {
  return new Promise((resolve) => {
    async function finish(values) {
      resolve((await onSubmit(values)) ?? true);
      element.close();
    }
    const isSending = () => element.querySelector("[type=submit]").ariaDisabled; // It is too late to cancel.
    const actions = button("Cancel", () => isSending() || element.close());
    const element = dialog(title, form({ ...options, actions, onSubmit: finish }, fields));
    element.addEventListener("cancel", (event) => isSending() && event.preventDefault());
    element.addEventListener("close", () => resolve(null));
  });
}
