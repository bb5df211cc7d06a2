/** Erasure, which happens only once the record's name has been typed. */

import { h } from "../core/dom.js";
import { dropWarnings } from "../core/leaving.js";
import { go } from "../core/router.js";
import { canWrite } from "../core/session.js";
import { button } from "../ui/buttons.js";
import { formDialog } from "../ui/dialogs.js";
import { checkbox, field, input } from "../ui/forms.js";
import { notice, toast } from "../ui/notices.js";

const spoken = (text = "") => text.normalize("NFC").replace(/\s+/g, " ").trim();

/** Nothing for a viewer, or while the case is on hold. `loss` says what goes, and `next` is the page after. */
export function eraseButton(api, record, { noun, name, path, loss, next }) {
  async function erase() {
    const others = h(
      "div",
      { hidden: true },
      checkbox("Erase those too", { name: "cascade", value: "true" }),
    );

    async function onSubmit({ typed, cascade }) {
      if (spoken(typed) !== spoken(name))
        throw new Error(`That is not the ${noun}'s name. Nothing was erased.`);
      await api.delete(cascade ? `${path}?cascade=true` : path).catch((error) => {
        if (error.code === "in_use") others.hidden = false;
        throw error;
      });
    }

    const erased = await formDialog(
      { title: `Erase this ${noun}?`, submit: "Erase for good", kind: "danger", onSubmit },
      notice("warning", `${loss} It cannot be undone. The audit log stays, and records the erasure.`),
      field(["To confirm, type ", h("span.strong", name)], input("typed", { required: true })),
      others,
    );
    if (!erased) return;
    toast(`The ${noun} was erased.`);
    dropWarnings();
    go(next);
  }
  return canWrite() && !record.hold && button(`Erase this ${noun}`, erase, { kind: "small grave" });
}
