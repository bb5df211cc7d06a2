/** What the tabs of a case share. */

import { h } from "../core/dom.js";
import { tabs } from "../ui/sections.js";

const TABS = { Subjects: "", Clips: "/clips", Results: "/results", Members: "/members" };

export function casePage(record, tab, ...content) {
  const href = (label) => `#/cases/${record.id}${TABS[label]}`;
  return {
    title: record.reference,
    subtitle: h("span.clamp", `Authority: ${record.authority}`),
    crumbs: [["Cases", "#/cases"]],
    content: [tabs("Case", Object.keys(TABS).map((label) => [label, href(label)]), href(tab)), content],
  };
}
