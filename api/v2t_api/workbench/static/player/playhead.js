/**
 * A place in a clip, which can be moved, stepped, played and looped. Times are the clip's own.
 *
 * Events: "frame" when `shown` changes, "time", "range", "state" for all else, and "part", whose `detail`
 * is the number of a part that is about to be watched.
 */

import { Recent, clamp, partAt } from "./parts.js";
import { loadReel } from "./reel.js";

const KEPT_REELS = 3;
const INSTANT = 1e-4;

export class Playhead extends EventTarget {
  time = 0;
  playing = false;
  looping = false;
  speed = 1;
  /** `{start, end}`, with any other fields. A loop runs over it and `lead` seconds either side. */
  range = null;
  /** `{video, part, frame, time, undecodable}` */
  shown = null;
  waiting = false;
  failure = null;
  /** They are exact once a part has come. */
  duration = Infinity;
  frames = null;

  #reel = null;
  #reels;
  #turn = 0;

  constructor(clipId, signal) {
    super();
    this.signal = signal;
    this.#reels = new Recent(KEPT_REELS, signal, (number, dropped) => this.#load(clipId, number, dropped));
  }

  on(type, listener) {
    this.addEventListener(type, listener, { signal: this.signal });
  }

  /** Whether a seek to `time` needs nothing from the service. */
  holds(time) {
    return Boolean(this.#reel?.holds(time));
  }

  async seek(wanted) {
    const [turn, time] = [++this.#turn, clamp(wanted, 0, this.duration - 0.001)];
    this.#emit("time", { time });
    if (!this.#serves(time)) {
      this.#reel?.video.pause();
      this.#reel = null;
      this.#emit("state", { waiting: true, failure: null });
      const reel = await this.#reels.get(partAt(time)).catch((error) => this.#fail(error, turn, partAt(time)));
      if (turn !== this.#turn || !reel) return;
      this.#reel = reel;
      this.#emit("state", { waiting: false, duration: reel.clip_duration, frames: reel.clip_frames });
    }
    this.#reel.cue(time);
    if (this.#reel.place !== null && !this.#reel.video.seeking) this.#show(this.#reel);
    this.#run();
  }

  /** One frame on, or back with -1. */
  step(by) {
    const reel = this.#reel;
    this.play(false);
    if (!reel) return;
    const place = reel.placeAt(this.time);
    const before = reel.times[place - 1] ?? reel.times[0] - INSTANT;
    this.seek(by < 0 ? before : (reel.times[place + 1] ?? reel.next_time ?? this.time));
  }

  play(playing = true) {
    if (playing === this.playing) return;
    this.#emit("state", { playing });
    const [from, to] = this.#bounds;
    if (playing && (this.time < from || this.time >= to || this.shown?.frame === this.frames - 1)) this.seek(from);
    else if (playing) this.#run();
    else if (this.#reel) this.seek(this.time);
  }

  setSpeed(speed) {
    this.#emit("state", { speed });
    this.#run();
  }

  setRange(range) {
    this.#emit("range", { range });
  }

  loop(looping = true) {
    this.#emit("state", { looping });
    if (!looping) return this.#run();
    this.#emit("state", { playing: true });
    this.seek(this.#bounds[0]);
  }

  get #bounds() {
    const { start = 0, end = Infinity, lead = 0 } = (this.looping && this.range) || {};
    return [Math.max(start - lead, 0), end + lead];
  }

  /** Parts overlap, and a loop is played from one that holds all of it, if one does. */
  #serves(time) {
    const until = this.looping && this.range ? this.#bounds[1] : time;
    return this.holds(time) && (partAt(time) === this.#reel.number || until < this.#reel.end);
  }

  async #load(clipId, number, signal) {
    const reel = await loadReel(clipId, number, signal, (each) => each === this.#reel && this.#show(each));
    reel.video.addEventListener("ended", () => reel === this.#reel && this.playing && this.#goOn(reel));
    reel.video.addEventListener("timeupdate", () => reel === this.#reel && this.#sitOut(reel));
    reel.video.addEventListener("error", () => reel === this.#reel && this.#fail(new Error("The video stopped."), this.#turn, number));
    this.dispatchEvent(new CustomEvent("part", { detail: number }));
    return reel;
  }

  #fail(error, turn, number) {
    if (error.name === "AbortError") return;
    this.#reels.drop(number);
    if (turn !== this.#turn) return;
    this.#reel = null;
    this.#emit("state", { waiting: false, playing: false, failure: error.message });
  }

  #run() {
    const reel = this.#reel;
    if (!reel) return;
    reel.video.playbackRate = this.speed;
    if (!this.playing) return reel.video.pause();
    reel.video.play().catch(() => {}); // A pause or a seek may overtake it.
    if (reel.end < Math.min(this.duration, this.#bounds[1])) this.#cueNext(reel);
  }

  #cueNext({ number, end }) {
    this.#reels.get(number);
    this.#reels.get(partAt(end)).then(
      (next) => next !== this.#reel && next.cue(end),
      () => this.#reels.drop(partAt(end)),
    );
  }

  #show(reel) {
    const [time, frame] = [reel.times[reel.place], reel.first_frame + reel.place];
    if (this.playing && !this.#advance(reel.placeAt(this.time) === reel.place ? this.time : time)) return;
    const undecodable = reel.undecodable.includes(frame);
    this.#emit("frame", { shown: { video: reel.video, part: reel.number, frame, time, undecodable } });
  }

  /** While a recorder waited for motion, one frame stays on show and the clock runs on. */
  #sitOut(reel) {
    const time = reel.start + reel.video.currentTime;
    if (this.playing && reel.place === reel.placeAt(time) && time - reel.times[reel.place] > 0.5) this.#advance(time);
  }

  /** False if that is past the loop, which starts again. */
  #advance(time) {
    const [from, to] = this.#bounds;
    if (time >= to) this.seek(from);
    else this.#emit("time", { time });
    return time < to;
  }

  #goOn(reel) {
    const [from, to] = this.#bounds;
    if (reel.end < Math.min(this.duration, to)) this.seek(reel.end);
    else if (this.looping) this.seek(from);
    else this.play(false);
  }

  #emit(type, changes) {
    Object.assign(this, changes);
    this.dispatchEvent(new Event(type));
  }
}
