import { h } from "../core/dom.js";
import { day, when } from "../core/format.js";
import { refresh } from "../core/router.js";
import { canWrite, isAdmin } from "../core/session.js";
import { button } from "../ui/buttons.js";
import { formDialog } from "../ui/dialogs.js";
import { field, input, textarea } from "../ui/forms.js";
import { card, facts } from "../ui/sections.js";
import { eraseButton } from "./erasure.js";
import { casePage } from "./frame.js";

const LOSS = "All of the case's footage, subjects, models, results and reviews are destroyed.";

export default async function retentionTab({ id, api }) {
  const path = `/cases/${id}`;
  const record = await api.get(path);
  const erasure = eraseButton(api, record, {
    noun: "case",
    name: record.reference,
    path,
    loss: LOSS,
    next: "#/cases",
  });
  const basis = facts([
    ["Authority", h("span.lines", record.authority)],
    ["Opened", when(record.created_at)],
  ]);
  return casePage(
    record,
    "Retention",
    card({ title: "Legal basis" }, basis),
    dateCard(api, path, record),
    holdCard(api, path, record.hold),
    canWrite() &&
      card({
        title: "Erasure",
        hint: record.hold ? "Nothing can be erased while the case is on hold." : LOSS,
        actions: erasure,
      }),
  );
}

/** A button that asks in a dialog, and then shows the page afresh. `fields` makes the dialog's. */
function asking(label, options, fields) {
  return button(label, async () => (await formDialog({ title: label, ...options }, fields())) && refresh(), {
    kind: "small",
  });
}

function dateCard(api, path, { retain_until: until }) {
  const onSubmit = (values) => api.put(`${path}/retention`, { retain_until: values.until ?? null });
  const date = () =>
    field("Keep until", input("until", { type: "date", value: until }), "Leave it empty for no limit.");
  const hint = until
    ? `It is to be kept until ${day(until)}. After that it is marked as due, and is never erased unasked.`
    : "No date is set, so the case is kept until someone erases it.";
  return card({
    title: "Retention date",
    hint,
    actions: canWrite() && asking("Set the date", { submit: "Save", onSubmit }, date),
  });
}

function holdCard(api, path, hold) {
  const title = "Legal hold";
  if (!hold) {
    const onSubmit = (values) => api.put(`${path}/hold`, values);
    const reason = () =>
      field(
        "Reason",
        textarea("reason", { required: true, maxlength: 10000 }),
        "Only an administrator can lift the hold.",
      );
    const actions = canWrite() && asking("Place a hold", { submit: "Place hold", onSubmit }, reason);
    return card({
      title,
      hint: "There is none. A hold stops anything in the case from being erased.",
      actions,
    });
  }
  const lifting = { submit: "Lift hold", kind: "danger", onSubmit: () => api.delete(`${path}/hold`) };
  const actions =
    isAdmin() &&
    asking("Lift the hold", lifting, () => h("p", "The case's members will be able to erase it again."));
  return card(
    { title, hint: `In place since ${when(hold.placed_at)}. Only an administrator can lift it.`, actions },
    h("p.lines", hold.reason),
  );
}
