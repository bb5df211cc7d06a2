import { subjectCrumbs } from "../core/crumbs.js";
import { h } from "../core/dom.js";
import { count, number, when } from "../core/format.js";
import { canWrite } from "../core/session.js";
import { linker, stretchesTable } from "../enrolments/naming.js";
import { linkButton } from "../ui/buttons.js";
import { jobView } from "../ui/jobs.js";
import { notice } from "../ui/notices.js";
import { card, disclosure, facts } from "../ui/sections.js";
import { recipeName } from "./recipes.js";
import { sheetCards } from "./sheet.js";

export default async function modelPage({ id, api }) {
  const model = await api.get(`/models/${id}`);
  const path = `/subjects/${model.subject_id}`;
  const [subject, enrolments] = await Promise.all([api.get(path), api.all(`${path}/enrolments`)]);
  const link = linker(enrolments);
  const next = () => canWrite() && linkButton("Check the enrolment and train again", `#${path}/training`);
  const onward = linkButton("Go to the clips", `#/cases/${model.case_id}/clips`, { kind: "primary" });
  const done = (trained) => [
    notice(
      "success",
      h("div.row.spread", "The model is trained, and can read this subject in the case's clips.", onward),
    ),
    sheetCards(trained.manifest.validation),
    making(trained, link),
  ];
  return {
    title: `Model of ${when(model.created_at)}`,
    subtitle: `Use it only on footage of ${subject.label}. It cannot tell whose face it is given.`,
    crumbs: await subjectCrumbs(api, subject, "training"),
    content: jobView(api, `/models/${id}`, { doing: "Training", done, next, explain: link }),
  };
}

function making(model, link) {
  const { left_out: leftOut, vocabulary } = model.manifest;
  return card(
    { title: "What it was made from" },
    facts([
      ["Training", recipeName(model)],
      [
        "Vocabulary",
        `${count(vocabulary.length, "different word")}. Others are read far less well, and can be mistaken for these.`,
      ],
      ["Left out", !leftOut.length && "Nothing"],
      ["Release of v2t", model.software_version],
      ["SHA-256", h("code", model.file.sha256)],
    ]),
    leftOut.length > 0 &&
      disclosure(
        `Footage that was left out (${number(leftOut.length)})`,
        stretchesTable("Left out", leftOut, link),
      ),
  );
}
