/** How a confidence is shown: as a figure, a band and a mark, and never by colour alone. */

import { h } from "../core/dom.js";
import { badge } from "../ui/notices.js";

const BANDS = [
  { least: 0.9, name: "sure", label: "Sure", mark: "", tone: "info" },
  { least: 0.5, name: "doubtful", label: "Doubtful", mark: "?", tone: "warning" },
  { least: 0, name: "very-doubtful", label: "Very doubtful", mark: "??", tone: "danger" },
];

export const bandOf = (confidence) => BANDS.find(({ least }) => confidence >= least);

/** Rounded down, so that it never reads as certain, or as in the band above. */
export function chance(confidence) {
  const points = Math.min(Math.floor(confidence * 100 + 1e-9), 99);
  return points ? `${points}%` : "<1%";
}

export function bandBadge(confidence) {
  const { label, tone } = bandOf(confidence);
  return badge(`${label}, ${chance(confidence)}`, tone);
}

export function legend() {
  const entry = ({ name, label, mark }, limits) => h("span", h("span.said", { class: name }, label.toLowerCase() + mark), ` ${limits}`);
  return h("p.hint.legend", entry(BANDS[0], "90% and over"), entry(BANDS[1], "under 90%"), entry(BANDS[2], "under 50%"));
}
