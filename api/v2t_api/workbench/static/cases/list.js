import { h } from "../core/dom.js";
import { when } from "../core/format.js";
import { go } from "../core/router.js";
import { canWrite } from "../core/session.js";
import { button } from "../ui/buttons.js";
import { formDialog } from "../ui/dialogs.js";
import { field, input, textarea } from "../ui/forms.js";
import { card } from "../ui/sections.js";
import { empty } from "../ui/states.js";
import { pagedTable } from "../ui/tables.js";
import { caseBadges } from "./frame.js";

const COLUMNS = [
  [
    "Reference",
    (record) =>
      h("div.row", h("a.strong", { href: `#/cases/${record.id}` }, record.reference), caseBadges(record)),
  ],
  ["Authority", (record) => h("span.clamp", record.authority)],
  ["Opened", (record) => when(record.created_at), "nowrap"],
];

export default async function casesPage({ api }) {
  const cases = await api.all("/cases", { order: "newest" });
  const advice = canWrite()
    ? "A case holds the footage, the people in it and every result. Open one, or ask a colleague to add you to theirs."
    : "Ask an investigator to add you to a case as a member.";
  const textOf = (record) => `${record.reference} ${record.authority}`;
  return {
    title: "Cases",
    actions: canWrite() && button("Open a case", () => openCase(api), { kind: "primary" }),
    content: card(
      {},
      cases.length ? pagedTable("Cases", COLUMNS, cases, textOf) : empty("No cases yet", advice),
    ),
  };
}

async function openCase(api) {
  const opened = await formDialog(
    { title: "Open a case", submit: "Open case", onSubmit: (values) => api.post("/cases", values) },
    field(
      "Reference",
      input("reference", { required: true, maxlength: 200 }),
      "Your own name or number for it.",
    ),
    field(
      "Authority",
      textarea("authority", { required: true, maxlength: 10000 }),
      "The legal basis for this work, such as a warrant. It is printed in every report.",
    ),
  );
  if (opened) go(`#/cases/${opened.id}`);
}
