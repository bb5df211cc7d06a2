/** The choice of the subject's face among a clip's tracks. */

import { fill, h, stylesheet } from "../core/dom.js";
import { count, number, timecode } from "../core/format.js";
import { url } from "../core/http.js";
import { canWrite } from "../core/session.js";
import { button } from "../ui/buttons.js";
import { jobView } from "../ui/jobs.js";
import { badge, notice } from "../ui/notices.js";
import { empty } from "../ui/states.js";
import { drawBox } from "./box.js";

await stylesheet("clips");

const AT_ONCE = 24;
const SEVERAL =
  "Tick the subject. Someone who leaves the picture and comes back has several tracks: tick each of theirs.";
const ONE = "One face was found. Check that it is the subject: v2t does not know who it is.";
const NO_FACE = "The face may be too small, turned away or covered.";

/**
 * `{element, faces}`, where `faces()` gives the ticked tracks' ids, and throws if there are tracks but no choice.
 * With a `player`, a track's time leads to its place in the footage, and a box can be drawn on that.
 */
export function facePicker(api, clip, { chosen = [], player } = {}) {
  const path = `/clips/${clip.id}`;
  const [ticked, tracks] = [new Set(chosen), []];
  const [survey, boxed, grid] = [h("div"), h("div"), h("ul.faces")];
  const more = button("", () => show(grid.children.length + AT_ONCE), { hidden: true });

  function show(most) {
    const shown = tracks.filter((face, index) => index < most || ticked.has(face.id));
    fill(
      grid,
      shown.map((face) => tile(face, tracks.indexOf(face) + 1, ticked, player)),
    );
    fill(more, `Show more (${count(tracks.length - shown.length, "track")} to go)`).hidden =
      shown.length === tracks.length;
  }

  async function surveyed(job) {
    const drawn = (await api.all(`${path}/surveys`)).filter((each) => each.box).flatMap((each) => each.items);
    tracks.splice(0, Infinity, ...job.items, ...drawn);
    if (tracks.length === 1 && canWrite()) ticked.add(tracks[0].id);
    show(AT_ONCE);
    if (!tracks.length)
      return empty(
        "No face was found",
        `${NO_FACE}${player && canWrite() ? " If you can see one, pause there and draw a box around it." : ""}`,
      );
    return canWrite() && h("p.muted", tracks.length > 1 ? SEVERAL : ONE);
  }

  function followSurvey() {
    const next = () => canWrite() && button("Look again", () => api.post(`${path}/faces`).then(followSurvey));
    fill(survey, jobView(api, `${path}/faces`, { doing: "Finding faces", done: surveyed, next }));
  }

  function followed({ items: [face] }) {
    ticked.clear();
    ticked.add(face.id);
    tracks.push(face);
    show(Math.max(grid.children.length, AT_ONCE));
    fill(survey);
    return notice("success", `The face in your box was followed, and is ticked as face ${tracks.length}.`);
  }

  async function box() {
    const job = await drawBox(clip, player, (body) => api.post(`${path}/surveys`, body));
    const next = () => button("Draw another box", box);
    if (job)
      fill(boxed, jobView(api, `/surveys/${job.id}`, { doing: "Following the face", done: followed, next }));
  }

  function faces() {
    if (tracks.length && !ticked.size) throw new Error("Tick the subject's face first.");
    return [...ticked];
  }

  followSurvey();
  const drawing = player && canWrite() && button("Draw a box", box, { kind: "small" });
  return { element: h("div.stack", survey, grid, boxed, h("div.row", more, drawing)), faces };
}

function tile(face, place, ticked, player) {
  const onchange = ({ target }) => (target.checked ? ticked.add(face.id) : ticked.delete(face.id));
  const span = `${timecode(face.start)} to ${timecode(face.end)}`;
  const watch = () => player.seek(face.thumbnail_time ?? face.start);
  return h(
    "li.face",
    h(
      canWrite() ? "label" : "div",
      face.thumbnail_time != null &&
        h("img", { src: url(`/faces/${face.id}/thumbnail`), alt: "", loading: "lazy" }),
      h(
        "span.choice.strong",
        canWrite() && h("input", { type: "checkbox", checked: ticked.has(face.id), onchange }),
        `Face ${place}`,
      ),
    ),
    player
      ? button(span, watch, { kind: "quiet small", "aria-label": `Show face ${place}, ${span}` })
      : h("p.hint", span),
    h("p.hint", `Lips ${number(face.lip_height_px)} px high`),
    !face.readable && [h("p", badge("Hard to read", "warning")), h("p.hint", face.reason?.detail)],
  );
}
