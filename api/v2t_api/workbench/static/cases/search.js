/** One search of many clips. */

import { caseCrumbs } from "../core/crumbs.js";
import { fill, h } from "../core/dom.js";
import { clipName, count, number } from "../core/format.js";
import { go } from "../core/router.js";
import { canWrite } from "../core/session.js";
import { facePicker } from "../clips/faces.js";
import { keywordFields, keywordsIn } from "../clips/keywords.js";
import { anyModel, modelField, noModel, readableSubjects } from "../clips/models.js";
import { button, linkButton } from "../ui/buttons.js";
import { formDialog } from "../ui/dialogs.js";
import { checkbox, form } from "../ui/forms.js";
import { card } from "../ui/sections.js";
import { empty } from "../ui/states.js";
import { pagedTable } from "../ui/tables.js";

const HINT =
  "Where no face is chosen, whoever is alone in view is read as the subject. Choose it in any clip that shows other people.";

export default async function searchPage({ id, api }) {
  const [record, clips, subjects] = await Promise.all([
    api.get(`/cases/${id}`),
    api.all(`/cases/${id}/clips`, { order: "newest" }),
    readableSubjects(api, id),
  ]);
  const page = (content) => ({ title: "Search clips", crumbs: caseCrumbs(record, "clips"), content });
  const back = linkButton("Go to the clips", `#/cases/${id}/clips`);
  if (!canWrite())
    return page(
      empty("Only investigators can search", "Searches that they have run are in the case's results.", back),
    );
  if (!clips.length) return page(empty("No clips yet", "Add the footage that is to be searched.", back));
  if (!anyModel(subjects)) return page(noModel(id, subjects));
  const chooser = clipChooser(api, clips);

  async function onSubmit(values) {
    const search = await api.post("/searches", {
      model_id: values.model_id,
      targets: chooser.targets(),
      ...keywordsIn(values),
    });
    go(`#/searches/${search.id}`);
  }

  const request = form({ submit: "Start search", onSubmit }, modelField(subjects), keywordFields(api));
  return page(
    h(
      "div.split",
      card({ title: "Clips", hint: HINT }, chooser.element),
      card({ title: "What to look for" }, request),
    ),
  );
}

function clipChooser(api, clips) {
  const [chosen, faces] = [new Set(), new Map()];
  const [list, tally] = [h("div"), h("span.muted", { role: "status" })];
  const recount = () => fill(tally, `${number(chosen.size)} of ${count(clips.length, "clip")} chosen`);
  const faceLabel = (clip) => (faces.get(clip)?.length ? "Face chosen" : "Choose face");

  function tick(clip, on) {
    if (on) chosen.add(clip);
    else chosen.delete(clip);
    recount();
  }

  async function chooseFace(clip, control) {
    const picker = facePicker(api, clip, { chosen: faces.get(clip) });
    const ids = await formDialog(
      { title: clipName(clip), submit: "Use this face", onSubmit: picker.faces },
      picker.element,
    );
    if (!ids) return;
    faces.set(clip, ids);
    fill(control, faceLabel(clip));
    const box = control.closest("tr").querySelector("input");
    if (!box.checked) box.click();
  }

  function tickAll(on) {
    clips.forEach((clip) => tick(clip, on));
    const columns = [
      [
        "Clip",
        (clip) =>
          checkbox(clipName(clip), {
            checked: chosen.has(clip),
            onchange: ({ target }) => tick(clip, target.checked),
          }),
      ],
      [
        "Face",
        (clip) => button(faceLabel(clip), ({ target }) => chooseFace(clip, target), { kind: "quiet small" }),
        "actions",
      ],
    ];
    fill(list, pagedTable("Clips", columns, clips, clipName));
  }

  function targets() {
    if (!chosen.size) throw new Error("Tick the clips that are to be searched.");
    return [...chosen].map((clip) => ({ clip_id: clip.id, face_ids: faces.get(clip) }));
  }

  tickAll(false);
  const all = [
    button("Choose all", () => tickAll(true), { kind: "small" }),
    button("Choose none", () => tickAll(false), { kind: "small" }),
  ];
  return { element: [h("div.row", all, tally), list], targets };
}
