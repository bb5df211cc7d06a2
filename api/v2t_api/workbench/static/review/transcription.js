/** The review page. */

import { caseCrumbs } from "../core/crumbs.js";
import { fill, h } from "../core/dom.js";
import { clipName, timecode, when } from "../core/format.js";
import { canWrite } from "../core/session.js";
import { bindKeys, keyList } from "../player/keys.js";
import { player } from "../player/player.js";
import { button } from "../ui/buttons.js";
import { input } from "../ui/forms.js";
import { toast } from "../ui/notices.js";
import { card } from "../ui/sections.js";
import { bandOf, legend } from "./confidence.js";
import { Reviews } from "./decisions.js";
import { exportActions } from "./exports.js";
import { stretchOf, unfinished } from "./frame.js";
import { inspector } from "./inspector.js";
import { readingsTable, reviewsTable } from "./opinions.js";
import { particulars, summary } from "./summary.js";
import { timeline } from "./timeline.js";
import { transcript } from "./words.js";

const LEAD_SECONDS = 0.15;
const FIND_FROM_WORDS = 40;

/** A span's first frame is the one on show this long after its start. */
const INSIDE_SECONDS = 0.001;

export default async function reviewPage({ id, api, signal }) {
  const path = `/transcriptions/${id}`;
  const result = await api.get(path);
  const [record, clip] = await Promise.all([api.get(`/cases/${result.case_id}`), api.get(`/clips/${result.clip_id}`)]);
  const page = { title: "Transcription", crumbs: [...caseCrumbs(record, "results"), [clipName(clip), `#/clips/${clip.id}`]] };
  if (result.status !== "succeeded") {
    const explain = (text) => text.replace(`Clip ${clip.id}: `, "");
    return { ...page, content: unfinished(api, path, "Transcribing", ["Back to the clip", `#/clips/${clip.id}`], explain) };
  }
  const [reviews, readings] = await Promise.all([Reviews.of(api, path), api.all(`/clips/${clip.id}/readings`)]);
  const range = (result.start || result.end) && `, ${stretchOf(result)}`;
  const { content, playhead } = bench(api, result, clip, reviews, readings);
  const stretch = () => playhead.range && !playhead.range.word && { start: playhead.range.start, end: Math.min(playhead.range.end, playhead.duration) };
  return {
    ...page,
    wide: true,
    subtitle: `${clipName(clip)}${range || ""}. Read on ${when(result.finished_at)}.`,
    actions: exportActions(path, signal, { stretch }),
    content: [summary(result), content],
  };
}

function bench(api, result, clip, reviews, readings) {
  const words = result.words.map((word, position) => ({ ...word, position, lead: LEAD_SECONDS }));
  const items = [...words, ...result.gaps].sort((a, b) => a.start - b.start);
  const mouth = { modelId: result.model_id, faceIds: result.face_ids };
  const start = words.length ? words[0].start + INSIDE_SECONDS : (result.start ?? 0);
  const { element, playhead, keys: playerKeys } = player(clip, api.signal, { start, mouth, wholePage: true });

  function choose(item) {
    playhead.setRange(item);
    if (!playhead.looping) playhead.play(false);
    playhead.seek(item.start + INSIDE_SECONDS);
  }

  /** Select the next item that passes `test`, or with -1 the one before. */
  function pass(by, test = () => true) {
    const from = playhead.looping && playhead.range ? playhead.range.start + INSIDE_SECONDS : playhead.time;
    const isHere = (item) => item.start <= from && from < item.end;
    const isBeyond = (item) => (isHere(item) ? item !== playhead.range : by * (item.start - from) > 0);
    const found = items[by > 0 ? "find" : "findLast"]((item) => isBeyond(item) && test(item));
    if (found) choose(found);
    return found;
  }

  const axis = timeline(api, result, items, playhead, choose);
  const selection = inspector(result, playhead, reviews);
  const keys = keysOf(pass, axis, selection);
  bindKeys(document.body, keys, api.signal);
  const list = items.length > 0 && transcript(items, playhead, reviews, choose);
  if (list) bindKeys(list[0], [{ keys: { "↑": () => pass(-1), "↓": () => pass(1) } }], api.signal);
  const content = [
    h(
      "div.bench",
      h("section.card.stack.viewing", { "aria-label": "The footage" }, element, axis.element),
      h("div.judging", wordsCard(words, list, pass), selection.element),
    ),
    card({ title: "Keys" }, keyList([...playerKeys, ...keys])),
    h("div.records", h("div.stack", decisionsCard(reviews, words, choose), readingsCard(readings, clip)), particulars(result, clip)),
  ];
  return { content, playhead };
}

const isDoubtful = (item) => item.word && bandOf(item.confidence).mark;

function keysOf(pass, axis, selection) {
  const decide = (decision) => () => selection.press(decision);
  const deciding = [
    { keys: { A: decide("accept"), R: decide("reject") }, does: "Accept, reject", once: true },
    { keys: { U: decide("unsure"), C: decide("correct") }, does: "Unsure, correct", once: true },
  ];
  return [
    { keys: { P: () => pass(-1), N: () => pass(1) }, does: "Previous, next word" },
    { keys: { "Shift D": () => pass(-1, isDoubtful), D: () => pass(1, isDoubtful) }, does: "Previous, next in doubt" },
    { keys: { "-": () => axis.zoom(2), "+": () => axis.zoom(0.5) }, does: "Zoom the timeline" },
    ...(canWrite() ? deciding : []),
  ];
}

function wordsCard(words, list, pass) {
  function find({ key, shiftKey, target }) {
    const wanted = target.value.trim().toLowerCase();
    if (key !== "Enter" || !wanted || pass(shiftKey ? -1 : 1, (item) => item.word?.startsWith(wanted))) return;
    toast(`It is not in the words ${shiftKey ? "before" : "after"} the playhead. Shift and Enter look backwards.`, "neutral");
  }
  const next = () => pass(1, isDoubtful) || toast("No word after the playhead is in doubt.", "neutral");
  const finder = input(null, { type: "search", "aria-label": "Find a word", placeholder: "Find a word", spellcheck: "false", onkeydown: find });
  return card(
    { title: "Machine's words", actions: words.some(isDoubtful) && button("Next in doubt", next, { kind: "small" }) },
    words.length >= FIND_FROM_WORDS && finder,
    list,
    words.length ? legend() : h("p.muted", "No words were read. That does not show that nothing was said."),
  );
}

function decisionsCard(reviews, words, choose) {
  const body = h("div");
  function subjectOf(review) {
    if (review.scope === "whole") return "The whole";
    const item = words[review.position] ?? { start: review.start ?? 0, end: review.end ?? Infinity };
    return button(item.word ? `${item.word}, at ${timecode(item.start, 2)}` : stretchOf(review), () => choose(item), { kind: "quiet small" });
  }
  const none = h("p.muted", canWrite() ? "None yet. Select a word or a stretch, and decide on it." : "None yet. An investigator can add them.");
  const draw = () => fill(body, reviews.all.length ? reviewsTable(reviews.all, subjectOf) : none);
  reviews.addEventListener("change", draw);
  return card({ title: "Reviewers' decisions", hint: "They are kept beside the machine's words, which never change." }, draw());
}

function readingsCard(readings, clip) {
  const link = h("a", { href: `#/clips/${clip.id}/reading` }, "the clip's reading page");
  const none = h("p.muted", "None yet. For a blind one, send ", link, " to a colleague who has not seen this result.");
  return card({ title: "People's own readings" }, readings.length ? readingsTable(readings) : none);
}
