/** The viseme lattice, fetched a passage at a time for the stretch in view. An hour's is about 50 MB. */

import { pause } from "../core/api.js";

export const SAMPLES_A_SECOND = 150;

const KEPT_PASSAGES = 4;
const SETTLE_SECONDS = 0.15;
const LEAST_LINKED = 0.25;
const EMPTY_SECONDS = 10;
const FRONT_TO_BACK = "p f th t s l w r ch sh k iy ih eh ah aa ao aw oy uh uw <unk> <sil>".split(" ");
const NAMES = { "<sil>": "pause", "<unk>": "unknown" };

export const visemeName = (label) => NAMES[label] ?? label.replaceAll("-", " ");

export class Lattice {
  /** Each is `{start, end, shares, links}`. `shares` has each label's total posterior at every sample. */
  passages = [];
  /** Those met so far, as they are to be listed. */
  labels = [];
  failure = null;

  #wanted = null;
  #busy = false;

  /** `span` is the stretch that was read. */
  constructor(api, result, span, onChange) {
    Object.assign(this, { api, path: `/transcriptions/${result.id}/lattice`, span, onChange });
  }

  /** One request is made at a time, and none for a stretch that was only passed over. */
  async want(start, end) {
    this.#wanted = [Math.max(start, this.span.start), Math.min(end, this.span.end)];
    if (this.#busy) return;
    this.#busy = true;
    try {
      while (this.#missing() !== null) {
        await pause(SETTLE_SECONDS, this.api.signal);
        if (this.#missing() !== null) await this.#fetch(this.#missing());
      }
    } catch (error) {
      if (error.name === "AbortError") return;
      this.failure = error.message;
      this.onChange();
    } finally {
      this.#busy = false;
    }
  }

  /** `[label, share]`, likeliest first. */
  at(time) {
    const passage = this.#holding(time);
    const sample = passage && Math.floor((time - passage.start) * SAMPLES_A_SECOND);
    return [...(passage?.shares ?? [])].map(([label, shares]) => [label, shares[sample]]).sort((a, b) => b[1] - a[1]);
  }

  #holding(time) {
    return this.passages.find(({ start, end }) => start <= time && time < end);
  }

  #missing() {
    let [time, end] = this.#wanted;
    for (let passage; (passage = this.#holding(time)); ) time = passage.end;
    return time < end - 0.01 ? time : null;
  }

  async #fetch(time) {
    const { nodes, arcs } = await this.api.get(this.path, { start: time + 0.005, end: time + 0.006 });
    const [start, last] = [Math.min(nodes[0]?.time ?? time, time), nodes.at(-1)?.time];
    const passage = summed(arcs.filter(({ label }) => label !== "<gap>"), start, last > time ? last : time + EMPTY_SECONDS);
    const [from, to] = this.#wanted;
    const [inView, others] = [true, false].map((is) => this.passages.filter((each) => (each.start < to && from < each.end) === is));
    this.passages = [passage, ...inView, ...others].slice(0, Math.max(KEPT_PASSAGES, inView.length + 1));
    const rank = (label) => FRONT_TO_BACK.indexOf(label.split("-")[0]);
    this.labels = [...new Set([...this.labels, ...passage.shares.keys()])].sort((a, b) => rank(a) - rank(b));
    this.failure = null;
    this.onChange();
  }
}

/** `links` are `[time, from, to]`, where one likely arc leads to another. */
function summed(arcs, start, end) {
  const sampleAt = (time) => Math.round((time - start) * SAMPLES_A_SECOND);
  const shares = new Map();
  for (const arc of arcs) {
    if (!shares.has(arc.label)) shares.set(arc.label, new Float32Array(sampleAt(end) + 1));
    const row = shares.get(arc.label);
    for (let sample = sampleAt(arc.start), stop = sampleAt(arc.end); sample < stop; sample++) row[sample] += arc.posterior;
  }
  const likely = arcs.filter((arc) => arc.posterior >= LEAST_LINKED);
  const leaving = Map.groupBy(likely, (arc) => arc.source);
  const links = likely.flatMap((arc) => (leaving.get(arc.target) ?? []).map((next) => [arc.end, arc.label, next.label]));
  return { start, end, shares, links };
}
