/** One part of a clip in a video element that is never in the page. Its frames are drawn on canvases. */

import { client } from "../core/api.js";
import { h } from "../core/dom.js";
import { url } from "../core/http.js";
import { clamp, lastBy, made } from "./parts.js";

const UNPLAYABLE = "The video could not be loaded, or this browser cannot play H.264.";
const ROUNDING_SECONDS = 1e-4;

/** `onFrame(reel)` is called whenever the browser has a new frame of it. */
export async function loadReel(clipId, number, signal, onFrame) {
  const path = `/clips/${clipId}/playback/${number}`;
  const { frames } = await made(client(signal), path);
  const video = h("video", { muted: true, playsinline: true, preload: "auto", src: url(`${path}/video`) });
  signal.addEventListener("abort", () => {
    video.removeAttribute("src");
    video.load();
  });
  const reel = new Reel(number, frames, video, onFrame);
  await new Promise((resolve, reject) => {
    video.addEventListener("loadeddata", resolve);
    video.addEventListener("error", () => reject(new Error(UNPLAYABLE)));
    signal.addEventListener("abort", () => reject(signal.reason));
  });
  return reel;
}

class Reel {
  /** The place in `times` of the frame that the element holds, by the browser's own word. Null during a seek. */
  place = null;

  constructor(number, frames, video, onFrame) {
    Object.assign(this, frames, { number, video });
    const presented = (_, { mediaTime }) => {
      video.requestVideoFrameCallback(presented);
      this.place = this.placeAt(this.start + mediaTime + ROUNDING_SECONDS);
      if (!video.seeking) onFrame(this);
    };
    video.requestVideoFrameCallback(presented);
    video.addEventListener("seeked", () => this.place !== null && onFrame(this));
  }

  placeAt(time) {
    return Math.max(lastBy(this.times, time), 0);
  }

  holds(time) {
    return this.start <= time && time < this.end;
  }

  /** Go to the frame that is on show at `time`. A seek aims well inside it, as browsers round at the edges. */
  cue(time) {
    const place = this.placeAt(time);
    const [from, to] = [Math.max(this.times[place], this.start), this.times[place + 1] ?? this.end];
    const margin = Math.min((to - from) / 2, 0.02);
    const aim = clamp(time, from + margin, to - margin) - this.start;
    const stays = place === this.place && !this.video.seeking;
    if (stays && !this.video.ended && Math.abs(aim - this.video.currentTime) < 2 * margin) return;
    if (!stays) this.place = null;
    this.video.currentTime = aim;
  }
}
