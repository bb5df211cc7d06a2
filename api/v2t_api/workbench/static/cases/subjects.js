import { h } from "../core/dom.js";
import { when } from "../core/format.js";
import { go } from "../core/router.js";
import { canWrite } from "../core/session.js";
import { button } from "../ui/buttons.js";
import { formDialog } from "../ui/dialogs.js";
import { field, input } from "../ui/forms.js";
import { card } from "../ui/sections.js";
import { empty } from "../ui/states.js";
import { pagedTable } from "../ui/tables.js";
import { casePage } from "./frame.js";

const COLUMNS = [
  ["Subject", (subject) => h("a.strong", { href: `#/subjects/${subject.id}` }, subject.label)],
  ["Added", (subject) => when(subject.created_at), "nowrap"],
];
const STEPS = [
  ["Enrol the subject", "Add footage of them speaking, such as an interview, with its words."],
  ["Train a model", "v2t learns this person's lips, and measures how often it is wrong."],
  ["Read the evidence", "Add the silent clips, pick the face, and transcribe or search."],
  ["Review and report", "Watch each word against the footage, then download the report."],
];

export default async function subjectsTab({ id, api }) {
  const [record, subjects] = await Promise.all([api.get(`/cases/${id}`), api.all(`/cases/${id}/subjects`)]);
  const actions = canWrite() && button("Add a subject", () => addSubject(api, id), { kind: "primary" });
  const advice = canWrite()
    ? "Start by adding the person whose lips are to be read."
    : "An investigator adds them.";
  const step = ([title, text]) => h("li", h("h3", title), h("p.muted", text));
  return casePage(
    record,
    "Subjects",
    card(
      { title: "Subjects", hint: "You say who is in the picture. v2t never identifies anyone.", actions },
      subjects.length
        ? pagedTable("Subjects", COLUMNS, subjects, (each) => each.label)
        : empty("No subjects yet", advice),
    ),
    canWrite() && card({ title: "How a case goes" }, h("ol.steps", STEPS.map(step))),
  );
}

async function addSubject(api, id) {
  const subject = await formDialog(
    {
      title: "Add a subject",
      submit: "Add subject",
      onSubmit: (values) => api.post(`/cases/${id}/subjects`, values),
    },
    field(
      "Label",
      input("label", { required: true, maxlength: 200 }),
      "What the case calls this person. If their transcripts use the same name, their lines are found by it.",
    ),
  );
  if (subject) go(`#/subjects/${subject.id}`);
}
