/** One frame's landmarks while they are being edited. A hidden point is null. */

export class Marks {
  selected = 0;
  changed = false;
  onchange = () => {};
  #lastSeen = new Map();

  constructor(points, { width, height }) {
    this.points = [...points];
    this.limits = [width - 1, height - 1];
  }

  get point() {
    return this.points[this.selected];
  }

  select(index) {
    this.selected = index;
    this.onchange();
  }

  step(by) {
    this.select((this.selected + by + this.points.length) % this.points.length);
  }

  /** Put the selected point here, or as near as the picture allows. */
  move(point) {
    this.points[this.selected] =
      point && point.map((value, axis) => Math.min(Math.max(value, 0), this.limits[axis]));
    this.changed = true;
    this.onchange();
  }

  /** The same, and then select the next that is hidden, so that a bare frame is marked click by click. */
  place(point) {
    this.move(point);
    const next = this.points.indexOf(null, this.selected);
    if (next >= 0) this.select(next);
  }

  /** A point that is shown again returns to where it was, or else goes to `elsewhere`. */
  hide(hidden, elsewhere) {
    if (hidden) this.#lastSeen.set(this.selected, this.point);
    this.move(hidden ? null : (this.#lastSeen.get(this.selected) ?? elsewhere));
  }
}
