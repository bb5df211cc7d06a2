/** What the tabs of a subject share. */

import { caseCrumbs } from "../core/crumbs.js";
import { tabs } from "../ui/sections.js";

const TABS = { Enrolment: "", Training: "/training" };

export async function subjectPage(api, subject, tab, ...content) {
  const href = (label) => `#/subjects/${subject.id}${TABS[label]}`;
  return {
    title: subject.label,
    subtitle: "Subject",
    crumbs: caseCrumbs(await api.get(`/cases/${subject.case_id}`)),
    content: [tabs("Subject", Object.keys(TABS).map((label) => [label, href(label)]), href(tab)), content],
  };
}
