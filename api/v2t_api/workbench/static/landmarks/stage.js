/** A picture with points on it, to drag, nudge, zoom and pan. The top left pixel's centre is at (0, 0). */

import { fill, set, svg } from "../core/dom.js";

const ASPECT = 4 / 3;
const NUDGES = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const [NUDGE_PX, SHIFTED_NUDGE_PX, NARROWEST_PX, DRAG_FROM_SCREEN_PX] = [0.25, 2, 16, 3];

export class Stage {
  /** `marks` is a Marks, which calls `draw` when it changes. With `editable` false, points are only selected. */
  constructor(href, { width, height }, marks, editable) {
    Object.assign(this, { width, height, marks, editable, dots: svg("g") });
    this.element = svg(
      "svg.stage",
      { tabindex: 0, role: "application", "aria-label": "The frame and its landmarks" },
      svg("image", { href, x: -0.5, y: -0.5, width, height }),
      this.dots,
    );
    set(this.element, { onpointerdown: (event) => this.#grab(event), onkeydown: (event) => this.#key(event), onwheel: (event) => this.#wheel(event) });
  }

  /** Fit the view around these points, or around the whole picture if there are none. */
  fit(points = []) {
    const placed = points.filter(Boolean);
    const [xs, ys] = placed.length ? [0, 1].map((axis) => placed.map((point) => point[axis])) : [[0, this.width], [0, this.height]];
    const [left, right, top, bottom] = [Math.min(...xs), Math.max(...xs), Math.min(...ys), Math.max(...ys)];
    this.#look([(left + right) / 2, (top + bottom) / 2], Math.max(right - left, (bottom - top) * ASPECT) * (placed.length ? 1.4 : 1));
  }

  /** `anchor`, a point of the picture, stays where it is on the screen. */
  zoom(factor, anchor = this.marks.point ?? this.centre) {
    const span = this.#limited(this.span / factor);
    this.#look(this.centre.map((value, axis) => anchor[axis] + ((value - anchor[axis]) * span) / this.span), span);
  }

  /** Bring the selected point into view. */
  reveal() {
    const { point } = this.marks;
    const outside = point?.some((value, axis) => Math.abs(value - this.centre[axis]) > this.span / (axis ? ASPECT : 1) / 2);
    if (outside) this.#look(point, this.span);
  }

  draw() {
    const dot = (point, index) => {
      const selected = index === this.marks.selected;
      return point && svg("circle", { cx: point[0], cy: point[1], r: this.span / (selected ? 90 : 150), class: selected && "selected", "data-index": index });
    };
    fill(this.dots, this.marks.points.map(dot));
  }

  #limited(span) {
    return Math.min(Math.max(span, NARROWEST_PX), 2 * Math.max(this.width, this.height));
  }

  #look(centre, span) {
    [this.centre, this.span] = [centre, this.#limited(span)];
    set(this.element, { viewBox: [centre[0] - this.span / 2, centre[1] - this.span / ASPECT / 2, this.span, this.span / ASPECT].join(" ") });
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
      dragged ||= Math.hypot(event.clientX - down.clientX, event.clientY - down.clientY) > DRAG_FROM_SCREEN_PX;
      if (!dragged) return;
      const shift = this.#at(event).map((value, axis) => value - from[axis]);
      if (index && this.editable) this.marks.move(origin.map((value, axis) => value + shift[axis]));
      else this.#look(this.centre.map((value, axis) => value - shift[axis]), this.span);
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
    const nudge = (way) => marks.point && marks.move(marks.point.map((value, axis) => value + way[axis] * (event.shiftKey ? SHIFTED_NUDGE_PX : NUDGE_PX)));
    const viewing = { n: () => marks.step(1), p: () => marks.step(-1), "+": () => this.zoom(1.5), "=": () => this.zoom(1.5), "-": () => this.zoom(1 / 1.5) };
    const editing = { h: () => marks.hide(Boolean(marks.point), this.centre) };
    const action = NUDGES[event.key] && this.editable ? () => nudge(NUDGES[event.key]) : { ...viewing, ...(this.editable && editing) }[event.key.toLowerCase()];
    if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    action();
    this.reveal();
  }
}
