/** Results with none of their words, so that the reader of the list can still read the footage blind. */

import { h } from "../core/dom.js";
import { clipName, count, when } from "../core/format.js";
import { statusBadge } from "../ui/jobs.js";
import { pagedTable } from "../ui/tables.js";

const KINDS = {
  transcription: ["Transcription", "transcriptions"],
  search: ["Search", "searches"],
  comparison: ["Comparison", "comparisons"],
};

/** With no `clips`, the results are all of one clip, which is not named. */
export function resultsTable(results, clips) {
  const names = new Map(clips?.map((clip) => [clip.id, clipName(clip)]));
  const nameOf = (id) => names.get(id) ?? "Enrolment footage";
  const footage = ({ clip_ids: ids }) =>
    ids.length > 1 ? count(ids.length, "clip") : h("a", { href: `#/clips/${ids[0]}` }, nameOf(ids[0]));
  const columns = [
    ["Result", ({ kind, id }) => h("a.strong.nowrap", { href: `#/${KINDS[kind][1]}/${id}` }, KINDS[kind][0])],
    ...(clips ? [["Footage", footage]] : []),
    ["Status", statusBadge],
    ["Asked for by", (result) => result.created_by_name],
    ["When", (result) => when(result.created_at), "nowrap"],
  ];
  const textOf = (result) => [result.kind, result.created_by_name, ...result.clip_ids.map(nameOf)].join(" ");
  return pagedTable("Results", columns, results, clips && textOf);
}
