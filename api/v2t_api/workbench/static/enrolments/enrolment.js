/** One enrolment: its footage beside its words. */

import { facePicker } from "../clips/faces.js";
import { exhibitFacts } from "../clips/exhibit.js";
import { subjectCrumbs } from "../core/crumbs.js";
import { fill, h } from "../core/dom.js";
import { clipName, count } from "../core/format.js";
import { refresh } from "../core/router.js";
import { canWrite } from "../core/session.js";
import { button, linkButton } from "../ui/buttons.js";
import { formDialog } from "../ui/dialogs.js";
import { notice } from "../ui/notices.js";
import { card, disclosure } from "../ui/sections.js";
import { correctionForm, understanding } from "./correction.js";
import { draftView } from "./draft.js";
import { standingBadge } from "./naming.js";
import { recording } from "./recording.js";

export default async function enrolmentPage({ id, api }) {
  const enrolment = await api.get(`/enrolments/${id}`);
  const { clip, status } = enrolment;
  const crumbs = await subjectCrumbs(api, await api.get(`/subjects/${enrolment.subject_id}`));
  const player = recording(api, clip);
  const editable = canWrite() && status !== "superseded" && !(enrolment.withdrawn_at && !enrolment.text);
  const face = faceChoice(api, enrolment, player);
  const side = card(
    {},
    player.element,
    editable && face.element,
    disclosure("Exhibit details", exhibitFacts(clip)),
  );
  return {
    title: clipName(clip),
    subtitle: ["Enrolment ", standingBadge(enrolment)],
    crumbs,
    actions: [
      linkButton("Landmarks", `#/enrolments/${id}/landmarks`),
      canWrite() && ["ready", "draft"].includes(status) && button("Withdraw", () => withdraw(api, id)),
    ],
    content: [
      standing(enrolment),
      h("div.split.even", h("div.sticky", side), wordsCard(api, enrolment, editable, player, face.changes)),
    ],
  };
}

function standing({ status, superseded_by_id: next, text }) {
  if (next)
    return notice(
      "info",
      "This is an earlier version, which earlier models trace to. ",
      h("a", { href: `#/enrolments/${next}` }, "Open its correction"),
      ".",
    );
  const back = canWrite() && text ? " Saving a correction puts it back in use." : "";
  return status === "withdrawn" && notice("info", `It is withdrawn, so no new model learns from it.${back}`);
}

function wordsCard(api, enrolment, editable, player, faceChanges) {
  if (enrolment.status === "draft")
    return card({ title: "Draft words" }, draftView(api, enrolment, player, faceChanges));
  const words = editable
    ? correctionForm(api, enrolment, faceChanges)
    : h("p.lines", enrolment.text || "No words were confirmed.");
  return card({ title: "Words" }, enrolment.text && understanding(enrolment), words);
}

/** Faces are looked for only on request, as most enrolments show one person. `changes()` is for a correction. */
function faceChoice(api, { clip, face_ids: chosen }, player) {
  let picker;
  const body = h("div.stack");
  function ontoggle() {
    picker ??= facePicker(api, clip, { chosen, player });
    fill(body, picker.element, h("p.hint", "The choice is saved together with the words."));
  }
  const summary = chosen.length
    ? `The subject's face is chosen (${count(chosen.length, "track")})`
    : "Choose the face, if others are in view";
  return {
    element: h("details", { ontoggle }, h("summary", summary), body),
    changes: () => picker && { face_ids: picker.faces() },
  };
}

async function withdraw(api, id) {
  const options = {
    title: "Withdraw this enrolment?",
    submit: "Withdraw",
    kind: "danger",
    onSubmit: () => api.post(`/enrolments/${id}/withdraw`),
  };
  if (
    await formDialog(
      options,
      h("p", "No new model will learn from it. It stays stored, and models that are trained do not change."),
    )
  )
    refresh();
}
