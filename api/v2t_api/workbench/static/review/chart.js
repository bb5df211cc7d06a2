/** The timeline's picture: an axis, the words, and a row for each viseme, with the gaps across them all. */

import { timecode } from "../core/format.js";
import { spaced } from "../core/wording.js";
import { clamp, lastBy } from "../player/parts.js";
import { bandOf } from "./confidence.js";
import { notRead } from "./frame.js";
import { SAMPLES_A_SECOND, visemeName } from "./lattice.js";

/** Pixels. */
export const [GUTTER, WORDS_TOP, LATTICE_TOP, HEIGHT] = [108, 22, 56, 240];

const TICK_SECONDS = [0.1, 0.2, 0.5, 1, 2, 5, 10, 15, 30, 60];
const STYLES = { sure: ["accent", []], doubtful: ["warning", [4, 2]], "very-doubtful": ["danger", [1.5, 2]] };

/** `view` is `{start, span, width}`. `lattice` is left out where a `message` stands in for it. */
export function drawChart(canvas, view, items, lattice, message) {
  const style = getComputedStyle(canvas);
  [canvas.width, canvas.height] = [view.width * devicePixelRatio, HEIGHT * devicePixelRatio];
  const pen = canvas.getContext("2d");
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.textBaseline = "middle";
  const chart = {
    ...view,
    pen,
    end: view.start + view.span,
    xOf: (time) => GUTTER + ((time - view.start) / view.span) * (view.width - GUTTER),
    colour: (name) => style.getPropertyValue(`--${name}`),
    write(text, x, y, { size = 11, colour = "ink-soft", align = "left", room = Infinity } = {}) {
      Object.assign(pen, { font: `${size}px ${style.fontFamily}`, fillStyle: this.colour(colour), textAlign: align });
      const fits = pen.measureText(text).width <= room;
      if (fits) pen.fillText(text, x, y);
      return fits;
    },
  };
  const rows = rowsOf(lattice?.labels ?? []);
  drawNames(chart, rows);
  pen.rect(GUTTER, 0, view.width, HEIGHT);
  pen.clip();
  drawAxis(chart);
  for (const passage of lattice?.passages ?? []) drawPassage(chart, passage, rows);
  const [first, last] = [chart.start, chart.end].map((time) => lastBy(items, time, (item) => item.start));
  for (const item of items.slice(Math.max(first - 1, 0), last + 1)) (item.word ? drawWord : drawGap)(chart, item);
  if (message) chart.write(message, (GUTTER + view.width) / 2, HEIGHT - 20, { size: 13, align: "center" });
}

/** Each label's `{top, height}`. */
function rowsOf(labels) {
  const height = (HEIGHT - LATTICE_TOP) / labels.length;
  return new Map(labels.map((label, place) => [label, { top: LATTICE_TOP + place * height, height }]));
}

function drawNames(chart, rows) {
  chart.write("Words", GUTTER - 8, WORDS_TOP + 14, { size: 12, colour: "ink", align: "right" });
  [...rows].forEach(([label, { top, height }], place) => {
    chart.pen.fillStyle = chart.colour(place % 2 ? "surface" : "ground");
    chart.pen.fillRect(GUTTER, top, chart.width, height);
    chart.write(visemeName(label), GUTTER - 8, top + height / 2, { size: Math.min(11, height), align: "right" });
  });
}

function drawAxis(chart) {
  const step = TICK_SECONDS.find((seconds) => chart.xOf(chart.start + seconds) - GUTTER >= 70) ?? TICK_SECONDS.at(-1);
  for (let tick = Math.ceil(chart.start / step); tick * step < chart.end; tick++) {
    const x = Math.round(chart.xOf(tick * step));
    chart.pen.fillStyle = chart.colour("line");
    chart.pen.fillRect(x, 2, 1, HEIGHT);
    chart.write(timecode(tick * step, step < 1 ? 1 : 0), x + 4, 9, { room: chart.width - x - 4 });
  }
}

/** A bar's height is its viseme's share of the lattice at that moment. */
function drawPassage(chart, { start, shares, links }, rows) {
  const { pen, xOf } = chart;
  pen.fillStyle = chart.colour("line-strong");
  for (const [time, ...labels] of links) {
    const [from, to] = labels.map((label) => rows.get(label).top + rows.get(label).height / 2);
    if (chart.start < time && time < chart.end) pen.fillRect(Math.round(xOf(time)), from, 1, to - from);
  }
  pen.fillStyle = chart.colour("accent");
  for (const [label, row] of shares) {
    const { top, height } = rows.get(label);
    const [first, stop] = [chart.start, chart.end].map((time) => clamp(Math.round((time - start) * SAMPLES_A_SECOND), 0, row.length));
    for (let from = first, to = first; from < stop; from = to) {
      while (to < stop && row[to] === row[from]) to++;
      const [left, right] = [from, to].map((sample) => Math.round(xOf(start + sample / SAMPLES_A_SECOND)));
      const thickness = Math.min(row[from], 1) * Math.min(height - 3, 16);
      if (row[from] > 0.01) pen.fillRect(left, top + (height - thickness) / 2, right - left, thickness);
    }
  }
}

function drawWord(chart, { word, start, end, confidence }) {
  const { pen, xOf } = chart;
  const { name, mark } = bandOf(confidence);
  const [[tone, dashes], left, width] = [STYLES[name], xOf(start), xOf(end) - xOf(start)];
  Object.assign(pen, { fillStyle: chart.colour(`${tone}-soft`), strokeStyle: chart.colour(tone) });
  pen.setLineDash(dashes);
  pen.beginPath();
  pen.roundRect(left + 0.5, WORDS_TOP + 0.5, Math.max(width - 2, 1), 26, 3);
  pen.fill();
  pen.stroke();
  const write = (text) => chart.write(text, left + width / 2, WORDS_TOP + 14, { size: 13, colour: "ink", align: "center", room: width - 3 });
  if (!write(word + mark)) write(mark);
}

function drawGap(chart, { start, end, reason }) {
  const { pen } = chart;
  const [left, right] = [start, end].map((time) => clamp(chart.xOf(time), GUTTER, chart.width));
  pen.save();
  pen.beginPath();
  pen.rect(left, WORDS_TOP, right - left, HEIGHT);
  pen.clip();
  Object.assign(pen, { strokeStyle: chart.colour("line-strong"), globalAlpha: 0.45 });
  pen.setLineDash([]);
  pen.beginPath();
  for (let x = left - HEIGHT; x < right; x += 8) {
    pen.moveTo(x, HEIGHT);
    pen.lineTo(x + HEIGHT, 0);
  }
  pen.stroke();
  Object.assign(pen, { fillStyle: chart.colour("line"), globalAlpha: 1 });
  pen.fillRect(left, WORDS_TOP, right - left, 27);
  const write = (text) => chart.write(text, (left + right) / 2, WORDS_TOP + 14, { size: 12, colour: "ink", align: "center", room: right - left - 4 });
  [notRead({ reason }), spaced(reason), "unread"].some(write);
  pen.restore();
}
