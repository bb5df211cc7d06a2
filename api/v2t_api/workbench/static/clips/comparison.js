import { caseCrumbs } from "../core/crumbs.js";
import { h } from "../core/dom.js";
import { clipName, number, timecode } from "../core/format.js";
import { plain } from "../core/wording.js";
import { linkButton } from "../ui/buttons.js";
import { jobView } from "../ui/jobs.js";
import { notice } from "../ui/notices.js";
import { card, facts } from "../ui/sections.js";
import { table } from "../ui/tables.js";

const OUTCOMES = {
  supports: ({ supported }) => `The lips fit "${supported}" better than the other phrases`,
  neither: () => "The lips fit none of the phrases",
  cannot_be_told_apart: () => "The phrases cannot be told apart",
  unreadable: () => "This stretch cannot be read",
};
const CAUTION =
  "A comparison weighs only the phrases given. It does not show that any was said, and needs corroboration.";
/** A validation can show no more. */
const GREATEST_RATIO = 9999;

const times = (ratio) =>
  `${ratio >= GREATEST_RATIO ? "at least " : ""}${ratio.toLocaleString("en-GB", { maximumSignificantDigits: 2 })} times`;
const stretch = ({ start, end }) => `${timecode(start, 2)} to ${timecode(end, 2)}`;
const CANDIDATES = [
  ["Phrase", (each) => each.phrase],
  ["Fits best at", stretch, "number"],
  [
    "Against other speech",
    ({ against_neither: ratio }) =>
      ratio < 1 ? `${times(1 / ratio)} less likely` : `${times(ratio)} likelier`,
    "number",
  ],
];
const RATIOS = [
  ["If this was said", (each) => each.phrase],
  ["Than if this was", (each) => each.against],
  [
    "The lips are",
    (each) => `${times(each.likelihood_ratio)} likelier${each.same_visemes ? ", but look the same" : ""}`,
    "number",
  ],
];

export default async function comparisonPage({ id, api }) {
  const path = `/comparisons/${id}`;
  const job = await api.get(path);
  const [record, clip] = await Promise.all([
    api.get(`/cases/${job.case_id}`),
    api.get(`/clips/${job.clip_id}`),
  ]);
  const next = () => linkButton("Back to the clip", `#/clips/${clip.id}`);
  return {
    title: "Comparison",
    crumbs: [...caseCrumbs(record, "results"), [clipName(clip), `#/clips/${clip.id}`]],
    content: jobView(api, path, { doing: "Comparing", done: outcome, next }),
  };
}

function outcome(result) {
  const { coverage, candidates, ratios } = result;
  return [
    result.in_enrolment && notice("warning", result.enrolment_warning),
    card(
      { title: OUTCOMES[result.outcome](result) },
      h("p.prose", plain(result.detail), " ", coverage.reason?.remedy),
      notice("info", CAUTION),
      facts([
        ["Phrases", result.phrases.map((phrase) => h("div", phrase))],
        ["Stretch", stretch(coverage)],
        [
          "Unreadable",
          coverage.seconds_unreadable > 0 && `${number(coverage.seconds_unreadable, 1)} seconds`,
        ],
        ["It rests on", coverage.basis?.detail],
      ]),
    ),
    candidates.length > 0 && card({ title: "Each phrase" }, table("Phrases", CANDIDATES, candidates)),
    ratios.length > 0 && card({ title: "Phrase against phrase" }, table("Likelihood ratios", RATIOS, ratios)),
  ];
}
