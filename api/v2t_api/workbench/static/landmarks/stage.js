/** A picture with points on it, to drag, nudge, zoom and pan. The top left pixel's centre is at (0, 0). */

import { fill, set, svg } from "../core/dom.js";

const ASPECT = 4 / 3;
const NUDGES = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const [NUDGE_PX, SHIFTED_NUDGE_PX, NARROWEST_PX, DRAG_FROM_SCREEN_PX] = [0.25, 2, 16, 3];

const moved = (point, way, times = 1) => point.map((value, axis) => value + times * way[axis]);

export class Stage {
  /** Call `draw` when `marks` changes. With `editable` false, points are only selected. */
  constructor(href, { width, height }, marks, editable) {
    Object.assign(this, { width, height, marks, editable, dots: svg("g") });
    this.element = svg(
      "svg.stage",
      { tabindex: 0, role: "application", "aria-label": "The frame and its landmarks" },
      svg("image", { href, x: -0.5, y: -0.5, width, height }),
      this.dots,
    );
    set(this.element, {
      onpointerdown: (event) => this.#grab(event),
      onkeydown: (event) => this.#key(event),
      onwheel: (event) => this.#wheel(event),
    });
  }

  /** Fit the view around these points, or around the whole picture if there are none. */
  fit(points = []) {
    const placed = points.filter(Boolean);
    const corners = [
      [0, 0],
      [this.width, this.height],
    ];
    const [xs, ys] = [0, 1].map((axis) => (placed.length ? placed : corners).map((point) => point[axis]));
    const [left, right, top, bottom] = [Math.min(...xs), Math.max(...xs), Math.min(...ys), Math.max(...ys)];
    this.#look(
      [(left + right) / 2, (top + bottom) / 2],
      Math.max(right - left, (bottom - top) * ASPECT) * (placed.length ? 1.4 : 1),
    );
  }

  /** `anchor`, a point of the picture, stays where it is on the screen. */
  zoom(factor, anchor = this.marks.point ?? this.centre) {
    const span = this.#limited(this.span / factor);
    this.#look(moved(anchor, moved(this.centre, anchor, -1), span / this.span), span);
  }

  /** Bring the selected point into view. */
  reveal() {
    const { point } = this.marks;
    const outside = point?.some(
      (value, axis) => Math.abs(value - this.centre[axis]) > this.span / (axis ? ASPECT : 1) / 2,
    );
    if (outside) this.#look(point, this.span);
  }

  draw() {
    const dot = (point, index) => {
      const selected = index === this.marks.selected;
      return (
        point &&
        svg("circle", {
          cx: point[0],
          cy: point[1],
          r: this.span / (selected ? 90 : 150),
          class: selected && "selected",
          "data-index": index,
        })
      );
    };
    fill(this.dots, this.marks.points.map(dot));
  }

  #limited(span) {
    return Math.min(Math.max(span, NARROWEST_PX), 2 * Math.max(this.width, this.height));
  }

  #look(centre, span) {
    [this.centre, this.span] = [centre, this.#limited(span)];
    const size = [this.span, this.span / ASPECT];
    set(this.element, { viewBox: [...moved(centre, size, -0.5), ...size].join(" ") });
    this.draw();
  }

  #at({ clientX, clientY }) {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(this.element.getScreenCTM().inverse());
    return [x, y];
  }

  /** A drag moves the point under it, or else the picture. A click on the picture places a hidden point. */
  #grab(down) {
    const { index } = down.target.dataset;
    if (index) this.marks.select(Number(index));
    const [from, origin] = [this.#at(down), this.marks.point];
    let dragged = false;
    this.element.setPointerCapture(down.pointerId);
    this.element.onpointermove = (event) => {
      dragged ||=
        Math.hypot(event.clientX - down.clientX, event.clientY - down.clientY) > DRAG_FROM_SCREEN_PX;
      if (!dragged) return;
      const shift = moved(this.#at(event), from, -1);
      if (index && this.editable) this.marks.move(moved(origin, shift));
      else this.#look(moved(this.centre, shift, -1), this.span);
    };
    this.element.onlostpointercapture = () => {
      this.element.onpointermove = null;
      if (!dragged && !origin && this.editable) this.marks.place(from);
    };
  }

  #wheel(event) {
    event.preventDefault();
    this.zoom(event.deltaY < 0 ? 1.2 : 1 / 1.2, this.#at(event));
  }

  #key(event) {
    const { marks } = this;
    const step = event.shiftKey ? SHIFTED_NUDGE_PX : NUDGE_PX;
    const nudge = (way) => marks.point && marks.move(moved(marks.point, way, step));
    const viewing = {
      n: () => marks.step(1),
      p: () => marks.step(-1),
      "+": () => this.zoom(1.5),
      "=": () => this.zoom(1.5),
      "-": () => this.zoom(1 / 1.5),
    };
    const editing = { h: () => marks.hide(Boolean(marks.point), this.centre) };
    const action =
      NUDGES[event.key] && this.editable
        ? () => nudge(NUDGES[event.key])
        : { ...viewing, ...(this.editable && editing) }[event.key.toLowerCase()];
    if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    action();
    this.reveal();
  }
}
