/** The choice of whose lips are read. */

import { h } from "../core/dom.js";
import { hasEnded } from "../core/api.js";
import { when } from "../core/format.js";
import { recipeName } from "../models/recipes.js";
import { linkButton } from "../ui/buttons.js";
import { field } from "../ui/forms.js";
import { empty } from "../ui/states.js";

/** The case's subjects, each with the `models` that are trained or on their way, the newest trained one first. */
export async function readableSubjects(api, caseId) {
  const withModels = async (subject) => {
    const all = await api.all(`/subjects/${subject.id}/models`, { order: "newest" });
    return {
      ...subject,
      models: [
        ...all.filter((each) => each.status === "succeeded"),
        ...all.filter((each) => !hasEnded(each)),
      ],
    };
  };
  return Promise.all((await api.all(`/cases/${caseId}/subjects`)).map(withModels));
}

export const anyModel = (subjects) => subjects.some((subject) => subject.models.length);

/** Where the case has several subjects, none is chosen to begin with: the wrong one's model gives wrong words. */
export function modelField(subjects) {
  const option = (subject) => (model) =>
    h(
      "option",
      { value: model.id },
      `${subject.label} · ${recipeName(model)}, ${when(model.created_at)}${hasEnded(model) ? "" : " (still training)"}`,
    );
  const options = subjects.map((subject) => subject.models.map(option(subject)));
  const choice = h(
    "select",
    { name: "model_id", required: true },
    subjects.length > 1 && h("option", { value: "" }, "Choose a subject"),
    options,
  );
  return field("Subject and model", choice);
}

export function noModel(caseId, subjects) {
  const href = subjects.length === 1 ? `#/subjects/${subjects[0].id}` : `#/cases/${caseId}`;
  const advice =
    "v2t reads only people whose lips it has learned. Enrol the subject and train a model, then come back.";
  return empty("No model yet", advice, linkButton("Enrol the subject", href));
}
