/** A clip beside its enlarged mouth, with the controls for examining it frame by frame. */

import { fill, h, set, stylesheet, svg } from "../core/dom.js";
import { timecode } from "../core/format.js";
import { button } from "../ui/buttons.js";
import { checkbox, select } from "../ui/forms.js";
import { clockAt } from "./clock.js";
import { bindKeys } from "./keys.js";
import { clamp } from "./parts.js";
import { Playhead } from "./playhead.js";
import { MouthFinder, clipScreen, mouthScreen } from "./screens.js";

await stylesheet("player");

const SPEEDS = [0.1, 0.25, 0.5, 1, 2];
const MARKED_SECONDS = 1;
const ICONS = { play: "M4 2v12l10-6z", pause: "M3 2h4v12H3zM9 2h4v12H9z", back: "M2 3h2v10H2zM14 3v10L5 8z", on: "M12 3h2v10h-2zM2 3v10l9-5z" };

/**
 * Gives `{element, playhead, keys}`. It stops when `signal` aborts.
 *
 * `start` is the time to open at. `mouth` is `{modelId, faceIds}`, each optional, or false for no enlarged mouth.
 * The keys work while the focus is in the player or, with `wholePage`, anywhere.
 */
export function player(clip, signal, { start = 0, mouth = {}, wholePage = false } = {}) {
  const playhead = new Playhead(clip.id, signal);
  const finder = mouth && new MouthFinder(playhead, clip.id, mouth);
  const enlarged = mouth && mouthScreen(playhead, finder);
  const landmarks = mouth && checkbox("Landmarks", { onchange: ({ target }) => enlarged.showLandmarks(target.checked) });
  const element = h(
    "div.player",
    { role: "group", "aria-label": "Player", tabindex: -1 },
    h("div.screens", clipScreen(playhead, clip, finder || null), mouth && enlarged.element),
    scrubber(playhead),
    h("div.row.spread", h("div.row", transport(playhead), speedChoice(playhead), loopButton(playhead), landmarks), readout(playhead, clip)),
  );
  const keys = [...keysOf(playhead), ...(mouth ? [{ keys: { M: () => landmarks.click() }, does: "Landmarks", once: true }] : [])];
  bindKeys(wholePage ? document.body : element, keys, signal);
  playhead.seek(start);
  return { element, playhead, keys };
}

/** It sets, and follows, the `speed` of a playhead or of anything like one. */
export function speedChoice(playhead) {
  const options = SPEEDS.map((speed) => [speed, `${speed}× speed`]);
  const choice = select(null, options, { "aria-label": "Speed", onchange: () => playhead.setSpeed(Number(choice.value)) });
  playhead.on?.("state", () => (choice.value = playhead.speed));
  return set(choice, { value: playhead.speed });
}

function transport(playhead) {
  const icon = (name) => svg("svg", { viewBox: "0 0 16 16", "aria-hidden": true }, svg("path", { d: ICONS[name] }));
  const named = (name) => ({ "aria-label": name, title: name });
  const play = button(icon("play"), () => playhead.play(!playhead.playing), named("Play"));
  playhead.on("state", () => {
    const name = playhead.playing ? "Pause" : "Play";
    if (play.title !== name) fill(set(play, named(name)), icon(name.toLowerCase()));
  });
  const step = (by, shape, name) => button(icon(shape), () => playhead.step(by), named(name));
  return h("div.segments", step(-1, "back", "Previous frame"), play, step(1, "on", "Next frame"));
}

function loopButton(playhead) {
  const element = button("Loop", () => playhead.loop(!playhead.looping), { "aria-pressed": false });
  playhead.on("state", () => (element.ariaPressed = playhead.looping));
  return element;
}

/** Dragging shows only what is at hand, so that the parts passed over are not made. */
function scrubber(playhead) {
  let dragged = false;
  const slider = h("input.scrubber", { type: "range", step: "any", max: 1, value: 0, disabled: true, "aria-label": "Place in the clip" });
  set(slider, {
    oninput() {
      dragged = true;
      if (playhead.holds(slider.valueAsNumber)) playhead.seek(slider.valueAsNumber);
      else show(slider.valueAsNumber);
    },
    onchange() {
      dragged = false;
      playhead.seek(slider.valueAsNumber);
    },
  });
  const place = h("span.hint.nowrap");

  function show(time) {
    if (!playhead.frames) return;
    const text = `${timecode(Math.floor(time))} of ${timecode(playhead.duration)}`;
    set(slider, { max: playhead.duration, disabled: false, "aria-valuetext": text });
    if (!dragged) slider.value = time;
    if (place.textContent !== text) fill(place, text);
  }
  for (const type of ["time", "state"]) playhead.on(type, () => dragged || show(playhead.time));
  return h("div.scrubbing", slider, place);
}

/** It names the frame in the pictures, and not the one that was asked for. */
function readout(playhead, clip) {
  const [frame, time, clock] = [h("span.strong"), h("span"), h("span.muted", { title: "The recorder's clock, corrected for any known error" })];
  playhead.on("frame", () => {
    fill(frame, `Frame ${playhead.shown.frame}`);
    fill(time, timecode(playhead.shown.time, 3));
    fill(clock, clockAt(clip, playhead.shown.time));
  });
  return h("p.readout", clip.recorder_start && clock, time, frame);
}

function keysOf(playhead) {
  const skip = (seconds) => () => playhead.seek(playhead.time + seconds);
  const gear = (by) => () => playhead.setSpeed(SPEEDS[clamp(SPEEDS.indexOf(playhead.speed) + by, 0, SPEEDS.length - 1)]);
  const toggle = () => playhead.play(!playhead.playing);

  function markStart() {
    const { time, range } = playhead;
    playhead.setRange({ start: time, end: range?.end > time ? range.end : Math.min(time + MARKED_SECONDS, playhead.duration) });
  }

  function markEnd() {
    const { time, range } = playhead;
    if (time) playhead.setRange({ start: range?.start < time ? range.start : Math.max(time - MARKED_SECONDS, 0), end: time });
  }

  return [
    { keys: { Space: toggle, K: toggle }, does: "Play or pause", once: true },
    { keys: { "←": () => playhead.step(-1), "→": () => playhead.step(1) }, does: "One frame" },
    { keys: { "Shift ←": skip(-1), "Shift →": skip(1) }, does: "One second" },
    { keys: { S: gear(-1), F: gear(1) }, does: "Slower, faster" },
    { keys: { I: markStart, O: markEnd }, does: "Start, end a stretch" },
    { keys: { L: () => playhead.loop(!playhead.looping) }, does: "Loop the selection", once: true },
    { keys: { Esc: () => playhead.setRange(null) }, does: "Clear the selection" },
  ];
}
