/** An enrolment's key frames: those that are marked, and those that are suggested. */

import { subjectCrumbs } from "../core/crumbs.js";
import { fill, h, stylesheet } from "../core/dom.js";
import { clipName } from "../core/format.js";
import { url } from "../core/http.js";
import { warnOnLeaving } from "../core/leaving.js";
import { go } from "../core/router.js";
import { canWrite } from "../core/session.js";
import { button } from "../ui/buttons.js";
import { formDialog } from "../ui/dialogs.js";
import { field, form, input } from "../ui/forms.js";
import { jobView } from "../ui/jobs.js";
import { badge, toast } from "../ui/notices.js";
import { card } from "../ui/sections.js";
import { empty } from "../ui/states.js";
import { editor } from "./editor.js";
import { Marks } from "./marks.js";

await stylesheet("landmarks");

const UNSAVED = "This frame's landmarks are not saved.";
const PURPOSE =
  "Training places landmarks by itself. Mark 15 to 30 frames only for a profile, or for a face that it misses: with the mouth shut, open, rounded and spread.";

export default async function keyFramesPage({ id, query, api }) {
  const path = `/enrolments/${id}`;
  const [enrolment, marked, layout] = await Promise.all([
    api.get(path),
    api.all(`${path}/key-frames`),
    api.get("/landmarks/layout"),
  ]);
  const suggest = async () =>
    go(`#${path}/landmarks?suggestion=${(await api.post(`${path}/suggestions`)).id}`);
  const desk = (suggested) => workspace(api, enrolment, layout.items, framesOf(suggested, marked));
  const suggestion = query.get("suggestion")?.match(/^[0-9a-f-]+$/)?.[0];
  const above = await subjectCrumbs(api, await api.get(`/subjects/${enrolment.subject_id}`));
  return {
    title: "Landmarks",
    subtitle: PURPOSE,
    crumbs: [...above, [clipName(enrolment.clip), `#${path}`]],
    actions: canWrite() && button("Suggest frames", suggest),
    content: suggestion
      ? jobView(api, `/suggestions/${suggestion}`, {
          doing: "Choosing frames",
          done: (job) => desk(job.items),
        })
      : desk([]),
  };
}

/** A Map from each frame's number to its `points`, and whether they are `saved`. */
function framesOf(suggested, marked) {
  const entry =
    (saved) =>
    ({ frame, points }) => [frame, { points, saved }];
  return new Map([...suggested.map(entry(false)), ...marked.map(entry(true))]);
}

function workspace(api, { id, clip }, layout, frames) {
  const list = h("ul.key-frames");
  const advice = canWrite()
    ? "Ask for suggested frames, or add one by its number."
    : "Training places the landmarks by itself.";
  const desk = h("div", card({}, empty("No frames are marked", advice)));
  const numbers = () => [...frames.keys()].sort((a, b) => a - b);
  const mayChange = () => !marks?.changed || confirm(`${UNSAVED} Go on anyway?`);
  let marks;
  warnOnLeaving(api.signal, () => marks?.changed && UNSAVED);

  function open(frame) {
    const path = `/enrolments/${id}/frames/${frame}`;
    const { points, saved } = frames.get(frame);
    marks = new Marks(points ?? marks?.points ?? layout.map(() => null), clip);

    async function save() {
      frames.set(frame, {
        points: (await api.put(`${path}/landmarks`, { points: marks.points })).points,
        saved: true,
      });
      toast(`Frame ${frame} is saved. The next model will learn from it.`);
      open(numbers().find((each) => each > frame && !frames.get(each).saved) ?? frame);
    }

    async function withdraw() {
      await api.delete(`${path}/landmarks`);
      frames.get(frame).saved = false;
      open(frame);
    }

    const saving =
      canWrite() &&
      form({ submit: "Save frame", onSubmit: save, actions: saved && button("Withdraw", withdraw) });
    const hint =
      !saved && "Nothing is learned from this frame until you have checked every point and saved it.";
    fill(desk, card({ title: `Frame ${frame}`, hint }, editor(url(path), clip, layout, marks), saving));
    fill(
      list,
      numbers().map((each) => item(each, each === frame)),
    );
    desk.querySelector(".stage").focus({ preventScroll: true });
  }

  function item(frame, current) {
    const label = [`Frame ${frame}`, frames.get(frame).saved ? badge("Saved", "success") : badge("To check")];
    return h(
      "li",
      button(label, () => mayChange() && open(frame), { kind: "quiet", "aria-pressed": current }),
    );
  }

  async function add() {
    const number = input("frame", { type: "number", min: 0, required: true });
    const onSubmit = (values) =>
      api.get(`/enrolments/${id}/frames/${Number(values.frame)}`).then(() => values);
    const values =
      mayChange() &&
      (await formDialog(
        { title: "Add a frame", submit: "Add frame", onSubmit },
        field("Frame number", number, "The first is 0."),
      ));
    if (!values) return;
    const frame = Number(values.frame);
    if (!frames.has(frame)) frames.set(frame, {});
    open(frame);
  }

  if (frames.size) open(numbers()[0]);
  return h(
    "div.marking",
    card({ title: "Key frames" }, list, canWrite() && button("Add a frame", add)),
    desk,
  );
}
