/** A window on the clip's time axis, which follows the playhead. A click moves there, and a drag selects. */

import { fill, h, set } from "../core/dom.js";
import { clamp, lastBy } from "../player/parts.js";
import { button } from "../ui/buttons.js";
import { GUTTER, HEIGHT, LATTICE_TOP, WORDS_TOP, drawChart } from "./chart.js";
import { chance } from "./confidence.js";
import { Lattice, visemeName } from "./lattice.js";

/** Seconds in view. */
const [NARROWEST, WIDEST_WITH_LATTICE, WIDEST] = [0.5, 40, 320];
const PIXELS_A_SECOND = 180;
const DRAG_PIXELS = 4;
const DESCRIPTION = "The words and the viseme lattice along the clip's time. The transcript and the line below give the same in text.";

/** Gives `{element, zoom(factor)}`. */
export function timeline(api, result, items, playhead, choose) {
  const read = { start: result.start ?? 0, end: (result.start ?? 0) + result.duration };
  const view = { start: read.start, span: NARROWEST, width: 0 };
  const unasked = (start, end) => (start < end ? [{ start, end, reason: "outside the stretch asked for" }] : []);
  const drawn = [...unasked(0, read.start), ...items, ...(result.end ? unasked(read.end, Infinity) : [])];
  const lattice = result.outcome === "read" ? new Lattice(api, result, read, draw) : null;
  const canvas = h("canvas", { role: "img", "aria-label": DESCRIPTION });
  const [cursor, band, shares] = [h("div.cursor"), h("div.band"), h("p.hint.shares")];
  const track = h("div.track", { style: { left: `${GUTTER}px` } }, band, cursor);
  const duration = () => (playhead.frames ? playhead.duration : read.end);
  const shareOf = (time) => (time - view.start) / view.span;
  const timeAt = (event) => clamp(view.start + ((event.clientX - track.getBoundingClientRect().left) / track.clientWidth) * view.span, 0, duration());

  function draw() {
    const message = lattice && view.span > WIDEST_WITH_LATTICE ? "Zoom in to see the visemes." : null;
    drawChart(canvas, view, drawn, message ? null : lattice, message ?? (lattice?.failure && `The visemes could not be loaded. ${lattice.failure}`));
    place();
  }

  function move(start, span = view.span) {
    if (!view.width) return;
    Object.assign(view, { span, start: clamp(start, 0, Math.max(duration() - span, 0)) });
    if (span <= WIDEST_WITH_LATTICE) lattice?.want(view.start, view.start + span);
    draw();
  }

  function place(range = playhead.range) {
    set(cursor, { style: { left: `${100 * shareOf(playhead.time)}%` } });
    const [left, right] = [range?.start ?? 0, range?.end ?? 0].map((time) => clamp(shareOf(time), -1, 2));
    set(band, { hidden: !range, style: { left: `${100 * left}%`, width: `${100 * (right - left)}%` } });
    const likely = lattice?.at(playhead.time).filter(([, share]) => share >= 0.02) ?? [];
    const text = likely.slice(0, 3).map(([label, share]) => `${visemeName(label)} ${chance(share)}`).join(" · ");
    fill(shares, text ? `Visemes here: ${text}` : "");
  }

  /** It turns the page when the playhead, or the word that it stops at, runs off. */
  function follow() {
    const share = shareOf(playhead.time);
    const overruns = !playhead.playing && playhead.range?.word && shareOf(playhead.range.end) > 1 && share > 0.5;
    if (share < 0 || share > 1 || overruns) move(playhead.time - view.span / 5);
    else place();
  }

  function zoom(factor, about = playhead.time) {
    const span = clamp(view.span * factor, NARROWEST, clamp(duration(), NARROWEST, WIDEST));
    move(about - clamp(shareOf(about), 0, 1) * span, span);
  }

  function onwheel(event) {
    const across = event.shiftKey ? event.deltaY || event.deltaX : Math.abs(event.deltaX) > Math.abs(event.deltaY) && event.deltaX;
    if (event.ctrlKey) zoom(Math.exp(clamp(event.deltaY, -50, 50) / 150), timeAt(event));
    else if (across) move(view.start + (across / view.width) * view.span);
    if (event.ctrlKey || across) event.preventDefault();
  }

  function onpointerdown(down) {
    if (down.button) return;
    const [from, dragging] = [timeAt(down), new AbortController()];
    const rangeTo = (event) => Math.abs(event.clientX - down.clientX) > DRAG_PIXELS && timeAt(event) !== from && { start: Math.min(from, timeAt(event)), end: Math.max(from, timeAt(event)) };
    const on = (type, listener) => track.addEventListener(type, listener, { signal: dragging.signal });
    track.setPointerCapture(down.pointerId);
    on("pointermove", (event) => place(rangeTo(event) || playhead.range));
    on("lostpointercapture", () => dragging.abort());
    on("pointerup", (up) => {
      const item = items[lastBy(items, from, (each) => each.start)];
      const chosen = rangeTo(up) || (WORDS_TOP <= up.offsetY && up.offsetY < LATTICE_TOP && from < item?.end && item);
      if (chosen) choose(chosen);
      else playhead.seek(from);
    });
  }

  set(track, { onwheel, onpointerdown });
  playhead.on("range", () => place());
  playhead.on("time", follow);
  const sizes = new ResizeObserver(([{ contentRect }]) => {
    if (!contentRect.width) return;
    if (!view.width) view.span = clamp((contentRect.width - GUTTER) / PIXELS_A_SECOND, NARROWEST, result.duration);
    view.width = contentRect.width;
    move(view.start);
    follow();
  });
  sizes.observe(canvas);
  api.signal.addEventListener("abort", () => sizes.disconnect());
  const zooms = h("div.segments", button("Zoom out", () => zoom(2), { kind: "small" }), button("Zoom in", () => zoom(0.5), { kind: "small" }));
  const chart = h("div.chart", { style: { height: `${HEIGHT}px` } }, canvas, track);
  return { element: h("div.timeline", chart, h("div.timeline-foot", shares, zooms)), zoom };
}
