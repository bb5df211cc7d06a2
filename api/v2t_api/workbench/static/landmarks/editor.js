/** The stage for one frame, with the controls around it. */

import { fill, h } from "../core/dom.js";
import { number } from "../core/format.js";
import { canWrite } from "../core/session.js";
import { button } from "../ui/buttons.js";
import { checkbox, field, select } from "../ui/forms.js";
import { Stage } from "./stage.js";

const EDITING = "Drag a point, or nudge it with the arrow keys, further with Shift. H hides or shows it. ";
const VIEWING = "N and P go to the next and previous point. Plus, minus and the wheel zoom.";

export function editor(href, clip, layout, marks) {
  const stage = new Stage(href, clip, marks, canWrite());
  const choose = ({ target }) => {
    marks.select(Number(target.value));
    stage.reveal();
  };
  const names = select(
    null,
    layout.map(({ name }, index) => [index, name]),
    { onchange: choose },
  );
  const hidden = checkbox("Hidden in this frame", {
    onchange: ({ target }) => marks.hide(target.checked, stage.centre),
  });
  const place = h("p.hint", { role: "status" });

  marks.onchange = () => {
    const { point, selected } = marks;
    stage.draw();
    names.value = selected;
    hidden.control.checked = !point;
    layout.forEach(
      ({ name }, index) => (names.options[index].text = marks.points[index] ? name : `${name} (hidden)`),
    );
    const where = point
      ? `at ${point.map((value) => number(value, 2)).join(", ")}`
      : `hidden${canWrite() ? ". Click the picture to place it" : ""}`;
    fill(place, `The ${layout[selected].name} is ${where}. Right and left are the person's own.`);
  };
  stage.fit(marks.points);
  marks.onchange();

  const lips = () => marks.points.filter((_, index) => /lip|mouth/.test(layout[index].name));
  const view = (label, action) => button(label, action, { kind: "small" });
  return [
    h(
      "div.row",
      view("Zoom in", () => stage.zoom(1.5)),
      view("Zoom out", () => stage.zoom(1 / 1.5)),
      view("Lips", () => stage.fit(lips())),
      view("Face", () => stage.fit(marks.points)),
      view("Whole picture", () => stage.fit()),
    ),
    stage.element,
    h("div.point", field("Point", names), canWrite() && hidden),
    place,
    h("p.hint", canWrite() && EDITING, VIEWING),
  ];
}
