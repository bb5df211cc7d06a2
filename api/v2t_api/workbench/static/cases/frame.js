/** What the tabs of a case share. */

import { h } from "../core/dom.js";
import { badge } from "../ui/notices.js";
import { tabs } from "../ui/sections.js";

const TABS = {
  Subjects: "",
  Clips: "/clips",
  Results: "/results",
  Members: "/members",
  Retention: "/retention",
  "Audit log": "/audit",
};

export function caseBadges({ hold, retention_due: due }) {
  return [hold && badge("On legal hold", "info"), due && badge("Past its retention date", "warning")];
}

export function casePage(record, tab, ...content) {
  const href = (label) => `#/cases/${record.id}${TABS[label]}`;
  return {
    title: record.reference,
    subtitle: h("span.clamp", `Authority: ${record.authority}`),
    actions: caseBadges(record),
    crumbs: [["Cases", "#/cases"]],
    content: [
      tabs(
        "Case",
        Object.keys(TABS).map((label) => [label, href(label)]),
        href(tab),
      ),
      content,
    ],
  };
}
