/** A clip of evidence. It fetches none of the machine's words, so that its reader can still read blind. */

import { caseCrumbs } from "../core/crumbs.js";
import { h } from "../core/dom.js";
import { clipName } from "../core/format.js";
import { url } from "../core/http.js";
import { go } from "../core/router.js";
import { canWrite } from "../core/session.js";
import { plain } from "../core/wording.js";
import { eraseButton } from "../cases/erasure.js";
import { button, linkButton } from "../ui/buttons.js";
import { formDialog } from "../ui/dialogs.js";
import { field, input } from "../ui/forms.js";
import { notice } from "../ui/notices.js";
import { card } from "../ui/sections.js";
import { exhibitFacts } from "./exhibit.js";
import { facePicker } from "./faces.js";
import { footage } from "./footage.js";
import { anyModel, noModel, readableSubjects } from "./models.js";
import { requestForms } from "./requests.js";
import { resultsTable } from "./results_table.js";

const BLIND =
  "Opening a result shows you the machine's words. To give a reading that they cannot have swayed, record your own first.";

export default async function clipPage({ id, api }) {
  const clip = await api.get(`/clips/${id}`);
  const [record, results, subjects] = await Promise.all([
    api.get(`/cases/${clip.case_id}`),
    api.all(`/cases/${clip.case_id}/results`, { clip_id: id, order: "newest" }),
    canWrite() && readableSubjects(api, clip.case_id),
  ]);
  const player = footage(api, clip);
  const picker = facePicker(api, clip, { player });
  const reading =
    subjects &&
    (anyModel(subjects) ? requestForms(api, clip, subjects, picker.faces) : noModel(record.id, subjects));
  return {
    title: clipName(clip),
    crumbs: caseCrumbs(record, "clips"),
    actions: linkButton(
      canWrite() ? "Record your own reading" : "People's readings",
      `#/clips/${id}/reading`,
    ),
    content: [
      clip.timing?.source === "assumed_rate" &&
        notice("warning", plain(clip.timing.detail), " ", canWrite() && retimeButton(api, clip)),
      h(
        "div.split",
        h(
          "div.stack.loose",
          card({}, player.element),
          results.length > 0 && card({ title: "Results", hint: canWrite() && BLIND }, resultsTable(results)),
          card({ title: "Exhibit" }, exhibitFacts(clip), h("div.row", exhibitActions(api, record, clip))),
        ),
        h(
          "div.stack.loose",
          card({ title: canWrite() ? "Pick the face" : "Faces" }, picker.element),
          reading && card({ title: "Read this clip" }, reading),
        ),
      ),
    ],
  };
}

function exhibitActions(api, record, clip) {
  const erasure = {
    noun: "clip",
    name: clip.filename ?? clipName(clip),
    path: `/clips/${clip.id}`,
    next: `#/cases/${record.id}/clips`,
  };
  return [
    linkButton("Download the original", url(`/clips/${clip.id}/file`), { kind: "small", download: true }),
    canWrite() && retimeButton(api, clip),
    eraseButton(api, record, {
      ...erasure,
      loss: "The footage, its faces and every result that read it are destroyed, including searches of several clips.",
    }),
  ];
}

function retimeButton(api, clip) {
  async function retime() {
    const onSubmit = (values) =>
      api.post(`/clips/${clip.id}/retime`, { frame_rate: Number(values.frame_rate) });
    const rate = input("frame_rate", { type: "number", min: 1, max: 1000, step: "any", required: true });
    const made = await formDialog(
      { title: "Correct the frame rate", submit: "Make the clip", onSubmit },
      field(
        "True frames a second",
        rate,
        "This makes another clip of the same file. This one, and its results, stay as they are.",
      ),
    );
    if (made) go(`#/clips/${made.id}`);
  }
  return button("Correct the frame rate", retime, { kind: "small" });
}
