/** What is selected, be it a word, a stretch or nothing, with the controls for deciding on it. */

import { fill, h } from "../core/dom.js";
import { canWrite } from "../core/session.js";
import { lastBy } from "../player/parts.js";
import { button } from "../ui/buttons.js";
import { disclosure } from "../ui/sections.js";
import { bandBadge, chance } from "./confidence.js";
import { decisionControls, standingList } from "./decisions.js";
import { causeAndRemedy, notRead, stretchOf } from "./frame.js";

const UNREAD = "(not read)";

/** Gives `{element, press(decision)}`. A key decides only on a selection, so that a slip cannot judge the whole. */
export function inspector(result, playhead, reviews) {
  const element = h("section.card.stack.inspector", { "aria-label": "Selection" });
  let [controls, showing] = [null, new AbortController()];

  function draw() {
    showing.abort();
    showing = new AbortController();
    const { range } = playhead;
    const subject = !range ? {} : range.word ? { position: range.position } : { start: range.start, end: range.end };
    controls = canWrite() ? decisionControls(reviews, subject, !range ? "the whole" : (range.word ?? "this stretch")) : null;
    const [head, ...body] = !range ? whole(result) : range.word ? word(range, controls) : stretch(range);
    const clear = range && button("Clear", () => playhead.setRange(null), { kind: "quiet small" });
    fill(element, h("div.card-head", head, clear), body, controls?.element, standingList(reviews, subject, showing.signal), range?.word && sentences(result, range));
  }

  draw();
  playhead.on("range", draw);
  return { element, press: (decision) => playhead.range && controls.press(decision) };
}

function whole({ words }) {
  const advice = words.length ? "Click a word to see what else it may be. Drag along the timeline to select a stretch." : "Drag along the timeline to select a stretch.";
  return [h("div", h("h2", "The whole transcription"), h("p.hint", advice))];
}

function word(item, controls) {
  const rival = ({ word: text, confidence }) => [
    h("span", text),
    h("span.bar", { style: { "--share": confidence } }),
    h("span.hint", chance(confidence)),
    controls ? button("Use", () => controls.correctTo(text), { kind: "quiet small", "aria-label": `Correct to ${text}` }) : h("span"),
  ];
  const rivals = item.alternatives.filter((each) => each.word !== item.word);
  return [
    h("div", h("div.row", h("h2.figure", item.word), bandBadge(item.confidence)), place(item)),
    rivals.length
      ? h("div", h("h3", "It may instead be"), h("ul.rivals", { "aria-label": "Alternatives" }, rivals.map((each) => h("li", rival(each)))))
      : h("p.hint", "No other word that was allowed came close. One that was not allowed, or never enrolled, may look the same."),
  ];
}

function stretch(range) {
  if (!range.reason) return [h("div", h("h2", "A stretch"), place(range))];
  return [h("div", h("h2", notRead(range)), place(range)), causeAndRemedy(range)];
}

function place(item) {
  return h("p.hint", stretchOf(item), item.first_frame != null && `, frames ${item.first_frame} to ${item.last_frame}`);
}

function sentences({ n_best: stretches }, { start, end }) {
  const found = stretches[lastBy(stretches, (start + end) / 2, (each) => each.start)];
  if (!found || found.end < start || found.sentences.length < 2) return null;
  const row = ({ text, probability }) => h("li", text.replaceAll("<unk>", UNREAD), h("span.hint.nowrap", ` ${chance(probability)}`));
  return disclosure("Readings of the sentence", h("ol", found.sentences.map(row)));
}
