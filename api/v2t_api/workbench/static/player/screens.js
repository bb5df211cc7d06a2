/** The two pictures: the whole frame, and the mouth enlarged and held still. Both are of the same frame. */

import { client } from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { button } from "../ui/buttons.js";
import { Recent, made } from "./parts.js";

const KEPT_TRACKS = 4;
const WIDEST = 1280;
const INK = "#5ff2c9";

/** The mouth in the frame on show. It has the event "change". */
export class MouthFinder extends EventTarget {
  #tracks;

  constructor(playhead, clipId, { modelId, faceIds = [] }) {
    super();
    const query = new URLSearchParams([...(modelId ? [["model_id", modelId]] : []), ...faceIds.map((id) => ["face_id", id])]);
    this.playhead = playhead;
    this.#tracks = new Recent(KEPT_TRACKS, playhead.signal, (part, signal) => {
      const track = {};
      made(client(signal), `/clips/${clipId}/playback/${part}/mouth?${query}`)
        .then((job) => Object.assign(track, { size: job.view_size, mouths: new Map(job.mouths.map((each) => [each.frame, each])) }))
        .catch((error) => (track.failure = error.message))
        .then(() => signal.aborted || this.#changed());
      return track;
    });
    playhead.on("part", ({ detail }) => this.#tracks.get(detail));
    playhead.on("frame", () => this.#changed());
  }

  /** `{mouth, size, failure}`. With no `size`, the track has not come. */
  get found() {
    const { shown } = this.playhead;
    const { mouths, ...track } = shown ? this.#tracks.get(shown.part) : {};
    return { ...track, mouth: mouths?.get(shown.frame) };
  }

  retry() {
    this.#tracks.drop(this.playhead.shown.part);
    this.#changed();
  }

  #changed() {
    this.dispatchEvent(new Event("change"));
  }
}

/** With a `finder`, the enlarged part is outlined. */
export function clipScreen(playhead, clip, finder) {
  const scale = Math.min(WIDEST / Math.max(clip.width, clip.height), 2);
  const { element, context, say } = screen("The clip", Math.round(clip.width * scale), Math.round(clip.height * scale));

  function draw() {
    if (!isSteady(playhead)) return;
    context.setTransform(scale, 0, 0, scale, 0, 0);
    context.drawImage(playhead.shown.video, 0, 0);
    const { mouth, size } = finder?.found ?? {};
    if (!mouth) return;
    context.setTransform(context.getTransform().multiply(toFrame(mouth)));
    Object.assign(context, { strokeStyle: INK, lineWidth: context.canvas.width / 500 / context.getTransform().a });
    context.strokeRect(0, 0, ...size);
  }

  onPicture(playhead, finder, draw, () => say(playerState(playhead)));
  return element;
}

/** `showLandmarks(true)` draws the lips as they were tracked. */
export function mouthScreen(playhead, finder, width = 640) {
  const { element, context, say } = screen("The mouth, enlarged and held still", width, 0.75 * width);
  let landmarks = false;

  function draw() {
    if (!isSteady(playhead)) return;
    const { mouth, size } = finder.found;
    context.reset();
    if (!mouth) return;
    context.imageSmoothingQuality = "high";
    context.setTransform(new DOMMatrix().scale(width / size[0]).multiply(toFrame(mouth).inverse()));
    context.drawImage(playhead.shown.video, 0, 0);
    if (landmarks) drawLips(context, mouth);
  }

  function state() {
    const { mouth, size, failure } = finder.found;
    if (failure) return { text: `The mouth could not be followed. ${failure}`, retry: () => finder.retry() };
    if (!size) return { text: "Finding the mouth…" };
    if (!mouth) return { text: "No single face to follow in this frame" };
    return null;
  }

  function showLandmarks(shown) {
    landmarks = shown;
    draw();
  }

  onPicture(playhead, finder, draw, () => say(playerState(playhead) ?? state()));
  return { element, showLandmarks };
}

function screen(label, width, height) {
  const [canvas, note] = [h("canvas", { width, height, role: "img", "aria-label": label }), h("div.screen-note")];
  let said;

  function say(state) {
    if (state?.text === said) return;
    said = state?.text;
    fill(note, state && [h("p", said), state.retry && button("Try again", state.retry, { kind: "small" })]);
  }
  return { element: h("div.screen", canvas, note), context: canvas.getContext("2d"), say };
}

function onPicture(playhead, finder, draw, tell) {
  function both() {
    draw();
    tell();
  }
  if (finder) finder.addEventListener("change", both);
  else playhead.on("frame", both);
  playhead.on("state", tell);
  tell();
}

/** Whether the element still holds the frame that `shown` names. */
function isSteady({ shown }) {
  return shown && !shown.video.seeking && shown.video.readyState >= HTMLMediaElement.HAVE_CURRENT_DATA;
}

function playerState(playhead) {
  const { failure, waiting, shown } = playhead;
  if (failure) return { text: `This part cannot be played. ${failure}`, retry: () => playhead.seek(playhead.time) };
  if (waiting || !shown) return { text: "Preparing this part of the clip…" };
  return shown.undecodable ? { text: "This frame is damaged, and cannot be decoded" } : null;
}

/** The service counts from a pixel's centre, and a canvas from its corner. */
function toFrame({ transform: [a, b, x, y] }) {
  return new DOMMatrix([a, b, -b, a, x + 0.5, y + 0.5]);
}

/** Dashes are the generic model's. */
function drawLips(context, { outer_lips: outer, inner_lips: inner, by_model: own }) {
  const transform = context.getTransform();
  context.resetTransform();
  Object.assign(context, { strokeStyle: INK, fillStyle: INK, lineWidth: 1.5 });
  context.setLineDash(own ? [] : [6, 6]);
  for (const ring of [outer, inner]) {
    const points = ring.map(([x, y]) => transform.transformPoint({ x: x + 0.5, y: y + 0.5 }));
    context.beginPath();
    for (const { x, y } of points) {
      context.lineTo(x, y);
      context.fillRect(x - 3, y - 3, 6, 6);
    }
    context.closePath();
    context.stroke();
  }
}
