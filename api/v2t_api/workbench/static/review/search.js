/** A search's hits, best first. One page of them is in the document, and only those in view play. */

import { caseCrumbs } from "../core/crumbs.js";
import { fill, h } from "../core/dom.js";
import { count, number, timecode, when } from "../core/format.js";
import { canWrite } from "../core/session.js";
import { plain } from "../core/wording.js";
import { speedChoice } from "../player/player.js";
import { button, linkButton } from "../ui/buttons.js";
import { checkbox, select } from "../ui/forms.js";
import { notice } from "../ui/notices.js";
import { card, disclosure } from "../ui/sections.js";
import { empty } from "../ui/states.js";
import { coverageCard, keywordsCard } from "./coverage.js";
import { Reviews } from "./decisions.js";
import { exportActions } from "./exports.js";
import { cautionsOf, unfinished } from "./frame.js";
import { hitRow } from "./hit.js";
import { reviewsTable } from "./opinions.js";

const PAGE_HITS = 20;
const FORMATS = ["zip", "txt", "csv", "json"];
const HINT = "Best first. Each loops with a moment either side, and is underlined while the hit lasts.";

export default async function hitsPage({ id, api, signal }) {
  const path = `/searches/${id}`;
  const search = await api.get(path);
  const record = await api.get(`/cases/${search.case_id}`);
  const page = { title: "Search", crumbs: caseCrumbs(record, "results") };
  const again = canWrite() ? ["Search again", `#/cases/${record.id}/search`] : ["Back to the results", `#/cases/${record.id}/results`];
  if (search.status !== "succeeded") return { ...page, content: unfinished(api, path, "Searching", again) };

  const reviews = await Reviews.of(api, path);
  const clips = new Map();
  const clipOf = (clipId) => clips.get(clipId) ?? clips.set(clipId, api.get(`/clips/${clipId}`)).get(clipId);
  const none = empty("No hits", "That does not show that the words were not said. See what could be read, and how easy each keyword is to spot.", linkButton(...again));
  const cautions = new Set(search.coverage.flatMap(cautionsOf));
  return {
    ...page,
    subtitle: `${count(search.hits.length, "hit")} for ${count(search.keyword_details.length, "keyword")}. Searched on ${when(search.finished_at)}.`,
    actions: exportActions(path, signal, { formats: FORMATS }),
    content: [
      notice("info", plain(search.note)),
      [...cautions].map((text) => notice("warning", plain(text))),
      h(
        "div.hits-page",
        h("div.beside", coverageCard(search, clipOf), keywordsCard(search)),
        search.hits.length ? hitsCard({ search, reviews, clipOf, signal }) : card({}, none),
      ),
    ],
  };
}

/** How all the loops play. */
class Motion extends EventTarget {
  speed = 0.5;
  playing = !matchMedia("(prefers-reduced-motion: reduce)").matches;

  setSpeed(speed) {
    this.change({ speed });
  }

  change(values) {
    Object.assign(this, values);
    this.dispatchEvent(new Event("change"));
  }
}

function hitsCard({ search, reviews, clipOf, signal }) {
  const hits = search.hits.map((hit, position) => ({ ...hit, position }));
  const [list, place, motion] = [h("div"), h("span.muted", { role: "status" }), new Motion()];
  const [back, on] = [button("Previous", () => turn(-1), { kind: "small" }), button("Next", () => turn(1), { kind: "small" })];
  const pager = h("div.row.pager", place, back, on);
  const keywords = [...new Set(hits.map((hit) => hit.keyword))];
  const keyword = select(null, [["", "Every keyword"], ...keywords.map((each) => [each, each])], { "aria-label": "Keyword", onchange: filter });
  const undecided = checkbox("Not yet decided by me", { onchange: filter });
  let [found, first, showing] = [hits, 0, new AbortController()];

  function draw() {
    showing.abort();
    showing = new AbortController();
    const context = { search, reviews, motion, clipOf, signal: AbortSignal.any([signal, showing.signal]) };
    const rows = found.slice(first, first + PAGE_HITS).map((hit) => hitRow(hit, context));
    fill(list, rows.length ? h("ol.hits", { "aria-label": "Hits" }, rows) : empty("No hit is left", "You have decided on all of these. Clear the filters to see them."));
    fill(place, `${number(first + 1)} to ${number(first + rows.length)} of ${number(found.length)}`);
    [back.disabled, on.disabled, pager.hidden] = [!first, first + PAGE_HITS >= found.length, found.length <= PAGE_HITS];
  }

  function turn(pages) {
    first += pages * PAGE_HITS;
    draw();
    list.parentNode.scrollIntoView();
    list.querySelector("button").focus({ preventScroll: true });
  }

  function filter() {
    found = hits.filter((hit) => [hit.keyword, ""].includes(keyword.value) && !(undecided.control.checked && reviews.own(hit)));
    first = 0;
    draw();
  }

  draw();
  const label = () => (motion.playing ? "Pause all" : "Play all");
  const pause = button(label(), () => motion.change({ playing: !motion.playing }));
  motion.addEventListener("change", () => fill(pause, label()));
  const controls = h("div.row.spread", h("div.row.filters", keywords.length > 1 && keyword, canWrite() && undecided), h("div.row", speedChoice(motion), pause));
  return card({ title: "Hits", hint: HINT }, controls, list, pager, history(reviews, hits));
}

function history(reviews, hits) {
  const element = h("div");
  const subjectOf = ({ position }) => `${number(position + 1)}. ${hits[position].keyword}, at ${timecode(hits[position].start, 2)}`;
  const draw = () => fill(element, reviews.all.length > 0 && disclosure(`Every decision (${number(reviews.all.length)})`, reviewsTable(reviews.all, subjectOf)));
  reviews.addEventListener("change", draw);
  return draw();
}
