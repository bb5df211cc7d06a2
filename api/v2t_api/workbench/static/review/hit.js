/** One of a search's hits. It holds a video only while it is in view. */

import { fill, h } from "../core/dom.js";
import { clipName, number } from "../core/format.js";
import { canWrite } from "../core/session.js";
import { clockAt } from "../player/clock.js";
import { keyList } from "../player/keys.js";
import { player } from "../player/player.js";
import { Playhead } from "../player/playhead.js";
import { MouthFinder, mouthScreen } from "../player/screens.js";
import { button } from "../ui/buttons.js";
import { dialog } from "../ui/dialogs.js";
import { bandBadge } from "./confidence.js";
import { decisionControls, standingList } from "./decisions.js";
import { stretchOf } from "./frame.js";

const LEAD_SECONDS = 0.3;
const DWELL_MS = 200;
const TIMES = new Intl.NumberFormat("en-GB", { maximumSignificantDigits: 2, roundingMode: "trunc" });

/** `motion` has `speed` and `playing`, and the event "change". */
export function hitRow(hit, { search, reviews, motion, clipOf, signal }) {
  const target = search.coverage.find((each) => each.clip_id === hit.clip_id && each.face_ids.includes(hit.face_id));
  const mouth = { modelId: search.model_id, faceIds: target?.face_ids };
  const range = { start: hit.start, end: hit.end, lead: LEAD_SECONDS };
  const [subject, name] = [{ position: hit.position }, `hit ${hit.position + 1}`];
  const [picture, source] = [h("div.hit-picture", h("div.screen")), h("p.hint", "\u00a0")];

  function loop(watching) {
    const playhead = new Playhead(hit.clip_id, watching);
    fill(picture, mouthScreen(playhead, new MouthFinder(playhead, hit.clip_id, mouth), 400).element);
    playhead.on("frame", () => picture.classList.toggle("during", hit.start <= playhead.time && playhead.time < hit.end));
    playhead.setRange(range);
    playhead.loop();
    function obey() {
      playhead.setSpeed(motion.speed);
      playhead.play(motion.playing);
    }
    motion.addEventListener("change", obey, { signal: watching });
    obey();
    if (!motion.playing) playhead.seek((hit.start + hit.end) / 2);
  }

  async function examine() {
    const open = new AbortController();
    const { element, playhead, keys } = player(await clipOf(hit.clip_id), AbortSignal.any([signal, open.signal]), { start: hit.start + 0.001, mouth });
    playhead.setRange(range);
    const box = dialog(`"${hit.keyword}", ${stretchOf(hit)}`, element, keyList(keys.filter((each) => !each.keys.Esc)), h("div.row", button("Close", () => box.close())));
    box.classList.add("wide");
    box.addEventListener("close", () => open.abort());
    element.focus();
  }

  clipOf(hit.clip_id).then((clip) => fill(source, h("a", { href: `#/clips/${clip.id}` }, clipName(clip)), clip.recorder_start && `, ${clockAt(clip, hit.start)}`));
  whileInView(picture, signal, loop);
  const ratio = hit.likelihood_ratio;
  const support = ratio < 1 ? `${TIMES.format(1 / ratio)} times less likely` : `${TIMES.format(ratio)} times likelier`;
  const heading = h("div.row", h("h3", h("span.muted", `${number(hit.position + 1)}. `), hit.keyword), bandBadge(hit.confidence));
  return h(
    "li.hit",
    picture,
    h(
      "div.stack.tight",
      h("div.card-head", heading, button("Examine", examine, { kind: "quiet small", "aria-label": `Examine ${name}` })),
      h("div", source, h("p.hint", `${stretchOf(hit)}. These lips are ${support} if it was said than if not.`)),
      canWrite() && decisionControls(reviews, subject, name).element,
      standingList(reviews, subject, signal),
    ),
  );
}

/** Call `start(signal)` whenever the element has stayed in view for a moment. That signal aborts as it leaves. */
function whileInView(element, signal, start) {
  let visit = new AbortController();
  const observer = new IntersectionObserver((entries) => {
    visit.abort();
    visit = new AbortController();
    const watching = AbortSignal.any([signal, visit.signal]);
    if (entries.at(-1).isIntersecting) setTimeout(() => watching.aborted || start(watching), DWELL_MS);
  });
  observer.observe(element);
  signal.addEventListener("abort", () => observer.disconnect());
}
