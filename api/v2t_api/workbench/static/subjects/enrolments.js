import { fill, h } from "../core/dom.js";
import { clipName, count, lengthOf, number } from "../core/format.js";
import { canWrite } from "../core/session.js";
import { standingBadge } from "../enrolments/naming.js";
import { linkButton } from "../ui/buttons.js";
import { card } from "../ui/sections.js";
import { empty } from "../ui/states.js";
import { pagedTable } from "../ui/tables.js";
import { enrolmentUploader } from "../uploads/enrolment.js";
import { subjectPage } from "./frame.js";

const COLUMNS = [
  ["Footage", (each) => h("a.strong", { href: `#/enrolments/${each.id}` }, clipName(each.clip))],
  ["Status", standingBadge],
  ["Transcript", (each) => h("span.clamp.excerpt", each.excerpt)],
  ["Speaker", (each) => each.speaker ?? (each.word_count ? "Only the subject" : "")],
  ["Words", (each) => number(each.word_count), "number"],
  ["Length", ({ clip }) => lengthOf(clip), "number"],
];
const ADVICE =
  "Add footage of the subject facing the camera and speaking. More is better: aim for 20 minutes.";

export default async function enrolmentsTab({ id, api }) {
  const path = `/subjects/${id}`;
  const [subject, found] = await Promise.all([
    api.get(path),
    api.all(`${path}/enrolments`, { order: "newest" }),
  ]);
  const enrolments = found.filter((each) => each.status !== "superseded");
  const list = h("div");

  function draw() {
    const { ready = [], draft = [] } = Object.groupBy(enrolments, (each) => each.status);
    const actions =
      canWrite() &&
      ready.length > 0 &&
      linkButton("Check and train", `#${path}/training`, { kind: "primary" });
    const textOf = (each) => `${clipName(each.clip)} ${each.status} ${each.excerpt}`;
    const draftsFirst = [...draft, ...enrolments.filter((each) => each.status !== "draft")];
    const rows = enrolments.length
      ? pagedTable("Enrolments", COLUMNS, draftsFirst, textOf)
      : empty("Nothing is enrolled yet", canWrite() ? ADVICE : "An investigator adds the footage.");
    fill(
      list,
      card({ title: "Enrolments", hint: enrolments.length > 0 && summary(ready, draft), actions }, rows),
    );
  }

  function add(sent) {
    enrolments.unshift(...sent);
    draw();
  }

  draw();
  return subjectPage(api, subject, "Enrolment", canWrite() && enrolmentUploader(api, subject, add), list);
}

function summary(ready, drafts) {
  const words = ready.reduce((sum, each) => sum + each.word_count, 0);
  const waiting = drafts.length
    ? ` Nothing is learned from ${count(drafts.length, "draft")} until confirmed.`
    : "";
  return `${count(ready.length, "recording")} ready, with ${count(words, "word")} of the subject's.${waiting}`;
}
