/** What a search did and did not cover, and how well its keywords can be spotted at all. */

import { fill, h } from "../core/dom.js";
import { clipName, count } from "../core/format.js";
import { plain } from "../core/wording.js";
import { badge } from "../ui/notices.js";
import { card, disclosure } from "../ui/sections.js";
import { pagedTable } from "../ui/tables.js";
import { figure, lengthOf, notRead, secondsIn, stretchOf } from "./frame.js";
import { errorRate } from "./summary.js";

const RATINGS = { good: ["Easy to spot", "neutral"], fair: ["Fair to spot", "warning"], poor: ["Hard to spot", "danger"] };

export function coverageCard({ coverage }, clipOf) {
  const total = (field) => lengthOf(coverage.reduce((seconds, each) => seconds + each[field], 0));
  const worstFirst = coverage.toSorted((a, b) => b.seconds_unreadable - a.seconds_unreadable);
  const targets = pagedTable("Coverage", [["Footage, most unread first", (each) => target(each, clipOf)]], worstFirst);
  return card(
    { title: "Coverage" },
    h("div.row.figures", figure(total("seconds_searched"), "searched"), figure(total("seconds_unreadable"), "not readable")),
    coverage.length > 3 ? disclosure(count(coverage.length, "stretch", "stretches"), targets) : targets,
  );
}

function target(covered, clipOf) {
  const { basis, expected_miss_rate: missed } = covered;
  const link = h("a", { href: `#/clips/${covered.clip_id}` }, "Clip");
  clipOf(covered.clip_id).then((clip) => fill(link, clipName(clip)));
  const cause = (gaps) => h("p.hint", h("span.strong", `${notRead(gaps[0])}, ${lengthOf(secondsIn(gaps))}. `), `${gaps[0].detail} ${gaps[0].remedy}`);
  const causes = [...Map.groupBy(covered.gaps, (gap) => gap.reason).values()].map(cause);
  const misses = missed === null ? "How often a keyword is missed here is not known." : `In such footage, ${errorRate(missed)} of enrolled keywords were missed.`;
  return h(
    "div.stack.tight",
    h("div", link, h("p.hint", stretchOf(covered))),
    causes,
    covered.reason && !causes.length && h("p.hint", `${covered.reason.detail} ${covered.reason.remedy}`),
    basis && h("p.hint", h("span.strong", misses), ` ${plain(basis.detail)}`),
  );
}

export function keywordsCard({ keyword_details: details, hits }) {
  const found = Map.groupBy(hits, (hit) => hit.keyword);
  const keyword = ({ keyword: text, spottability: spot }) => disclosure([text, " ", badge(...RATINGS[spot.rating])], h("p.hint", plain(spot.detail)));
  const columns = [["Keyword", keyword], ["Hits", (each) => found.get(each.keyword)?.length ?? 0, "number"]];
  return card({ title: "Keywords" }, pagedTable("Keywords", columns, details));
}
