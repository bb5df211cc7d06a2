/** A clip is played from parts that the service makes when they are first asked for. */

import { hasEnded } from "../core/api.js";
import { plain } from "../core/wording.js";

const PART_SECONDS = 10;
const MOST_AWAITED = 3;

export const partAt = (time) => Math.floor(time / PART_SECONDS);
export const clamp = (value, least, most) => Math.max(least, Math.min(value, most));

/** The place of the last of the rising `items` whose `timeOf` is `time` or less, or -1. */
export function lastBy(items, time, timeOf = (item) => item) {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (timeOf(items[middle]) <= time) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}

// A browser has six connections to a host, so waits take turns, and leave some for video and decisions.
const lanes = Array.from({ length: MOST_AWAITED }, () => Promise.resolve());

/** The part's job at `path`, once it has succeeded. */
export async function made(api, path) {
  let job = await api.get(path);
  if (!hasEnded(job)) {
    const turn = lanes.shift().then(() => api.follow(path));
    lanes.push(turn.catch(() => {}));
    job = await turn;
  }
  if (job.status !== "succeeded") throw new Error(plain(job.error.detail));
  return job;
}

/** The last few things that were asked for. `make(key, signal)` gives one, and the signal aborts when it is dropped. */
export class Recent {
  #kept = new Map();

  constructor(size, signal, make) {
    Object.assign(this, { size, signal, make });
  }

  get(key) {
    const entry = this.#kept.get(key) ?? this.#made(key);
    this.#kept.delete(key);
    this.#kept.set(key, entry);
    if (this.#kept.size > this.size) this.drop(this.#kept.keys().next().value);
    return entry.value;
  }

  drop(key) {
    this.#kept.get(key)?.controller.abort();
    this.#kept.delete(key);
  }

  #made(key) {
    const controller = new AbortController();
    return { controller, value: this.make(key, AbortSignal.any([this.signal, controller.signal])) };
  }
}
