/** What the tabs of a subject share. */

import { eraseButton } from "../cases/erasure.js";
import { caseCrumbs } from "../core/crumbs.js";
import { h } from "../core/dom.js";
import { tabs } from "../ui/sections.js";

const LOSS = "Their enrolments and models are destroyed, with every result of those models. The clips stay.";
const TABS = { Enrolment: "", Training: "/training" };

export async function subjectPage(api, subject, tab, ...content) {
  const href = (label) => `#/subjects/${subject.id}${TABS[label]}`;
  const record = await api.get(`/cases/${subject.case_id}`);
  const erasure = {
    noun: "subject",
    name: subject.label,
    path: `/subjects/${subject.id}`,
    loss: LOSS,
    next: `#/cases/${record.id}`,
  };
  return {
    title: subject.label,
    subtitle: "Subject",
    crumbs: caseCrumbs(record),
    content: [
      tabs(
        "Subject",
        Object.keys(TABS).map((label) => [label, href(label)]),
        href(tab),
      ),
      content,
      h("div.row", eraseButton(api, record, erasure)),
    ],
  };
}
