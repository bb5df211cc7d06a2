/** Drawing a box around a face, on the frame at which the player stands. */

import { h, set } from "../core/dom.js";
import { timecode } from "../core/format.js";
import { formDialog } from "../ui/dialogs.js";
import { field, input } from "../ui/forms.js";

const SIDES = ["Left", "Top", "Width", "Height"];

/** Resolves to what `send({box, start})` gave, or to null. The box is in the clip's displayed pixels. */
export function drawBox(clip, player, send) {
  const { picture, time } = player.still();
  const size = [clip.width, clip.height];
  const canvas = h("canvas", {
    width: clip.width,
    height: clip.height,
    role: "img",
    "aria-label": "The frame",
    onpointerdown,
  });
  canvas.getContext("2d").drawImage(picture, 0, 0, ...size);
  const outline = h("div.outline", { hidden: true });
  const sides = SIDES.map((_, index) =>
    input(null, { type: "number", min: index < 2 ? 0 : 1, required: true, oninput: draw }),
  );
  const box = () => sides.map((side) => Number(side.value));

  function draw() {
    const shares = box().map((value, index) => [
      SIDES[index].toLowerCase(),
      `${(100 * value) / size[index % 2]}%`,
    ]);
    set(outline, { hidden: false, style: Object.fromEntries(shares) });
  }

  function pixelAt({ offsetX, offsetY }) {
    const shares = [offsetX / canvas.clientWidth, offsetY / canvas.clientHeight];
    return shares.map((share, axis) => Math.round(Math.min(Math.max(share, 0), 1) * size[axis]));
  }

  function onpointerdown(down) {
    const [x, y] = pixelAt(down);
    canvas.setPointerCapture(down.pointerId);
    canvas.onlostpointercapture = () => (canvas.onpointermove = null);
    canvas.onpointermove = (event) => {
      const [toX, toY] = pixelAt(event);
      [Math.min(x, toX), Math.min(y, toY), Math.abs(toX - x), Math.abs(toY - y)].forEach(
        (value, index) => (sides[index].value = value),
      );
      draw();
    };
  }

  return formDialog(
    {
      title: "Draw a box around the face",
      submit: "Follow this face",
      onSubmit: () => send({ box: box(), start: time }),
    },
    h(
      "p.muted",
      `Drag from forehead to chin, or type the box in pixels. The face is followed from ${timecode(time, 2)} until it is lost.`,
    ),
    h("div.box-drawing", { style: { "--aspect": clip.width / clip.height } }, canvas, outline),
    h(
      "div.columns.narrow",
      SIDES.map((name, index) => field(name, sides[index])),
    ),
  );
}
