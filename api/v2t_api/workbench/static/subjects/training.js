/** The check before training, the request for a model, and the models so far. */

import { fill, h } from "../core/dom.js";
import { when } from "../core/format.js";
import { go } from "../core/router.js";
import { canWrite } from "../core/session.js";
import { linker } from "../enrolments/naming.js";
import { recipeName, TRAININGS } from "../models/recipes.js";
import { button, linkButton } from "../ui/buttons.js";
import { field, form, linesOf, select, valuesOf } from "../ui/forms.js";
import { jobView, statusBadge } from "../ui/jobs.js";
import { notice, toast } from "../ui/notices.js";
import { pronunciationsField, pronunciationsIn } from "../ui/pronunciations.js";
import { card } from "../ui/sections.js";
import { empty } from "../ui/states.js";
import { pagedTable } from "../ui/tables.js";
import { findings } from "./findings.js";
import { subjectPage } from "./frame.js";

const MODEL_COLUMNS = [
  ["Model", (model) => h("a.strong", { href: `#/models/${model.id}` }, `Model of ${when(model.created_at)}`)],
  ["Training", recipeName],
  ["Status", statusBadge, "nowrap"],
];

export default async function trainingTab({ id, api }) {
  const path = `/subjects/${id}`;
  const [subject, enrolments, models, checks] = await Promise.all([
    api.get(path),
    api.all(`${path}/enrolments`),
    api.all(`${path}/models`, { order: "newest" }),
    api.get(`${path}/checks`, { order: "newest", limit: 1 }),
  ]);
  const list = models.length > 0 && card({ title: "Models" }, pagedTable("Models", MODEL_COLUMNS, models));
  const content = enrolments.some((each) => each.status === "ready")
    ? await preparation(api, path, enrolments, models[0], checks.items[0])
    : empty(
        "There is nothing to train on yet",
        "Enrol footage with its words, or confirm a draft.",
        linkButton("Go to the enrolment", `#${path}`),
      );
  return subjectPage(api, subject, "Training", list, content);
}

async function preparation(api, path, enrolments, lastModel, lastCheck) {
  const link = linker(enrolments);
  const spoken = pronunciationsField(await lastPronunciations(api, lastModel, lastCheck));
  const report = h(
    "div",
    empty("Not checked yet", "The check shows what training would leave out, and what the enrolment lacks."),
  );

  function useGuess(word, phones) {
    const box = spoken.querySelector("textarea");
    box.value = [...new Set([...linesOf(box.value), `${word} = ${phones}`])].join("\n");
    box.dispatchEvent(new Event("input", { bubbles: true }));
    toast(`The guess for "${word}" is under Pronunciations. Correct it if the subject says it differently.`);
  }

  function show({ id }) {
    const done = (check) => [
      changedSince(check, enrolments) &&
        notice("info", "The enrolment has changed since this check. Check it again."),
      findings(check, link, canWrite() && useGuess),
    ];
    fill(report, jobView(api, `/checks/${id}`, { doing: "Checking", done, explain: link }));
  }

  const check = async () =>
    show(await api.post(`${path}/checks`, { pronunciations: pronunciationsIn(valuesOf(spoken)) }));

  async function train(values) {
    try {
      const model = await api.post(`${path}/models`, {
        recipe: values.recipe,
        pronunciations: pronunciationsIn(values),
      });
      go(`#/models/${model.id}`);
    } catch (error) {
      if (error.code === "unknown_word") await check(); // It guesses how each such word is said.
      throw error;
    }
  }

  if (lastCheck) show(lastCheck);
  const checking = card(
    { title: "What the enrolment lacks", actions: canWrite() && button("Check the enrolment", check) },
    report,
  );
  if (!canWrite()) return checking;
  const recipe = field(
    "Training",
    select("recipe", Object.entries(TRAININGS)),
    "Quick takes less time, and is less accurate.",
  );
  const request = form({ submit: "Train", onSubmit: train, explain: link }, recipe, spoken);
  return h(
    "div.split",
    checking,
    card({ title: "Train a model", hint: "It learns from every enrolment that is ready." }, request),
  );
}

/** Those last used, so that they need not be typed again. */
async function lastPronunciations(api, model, check) {
  const path =
    model && !(check?.created_at > model.created_at) ? `/models/${model.id}` : check && `/checks/${check.id}`;
  return path && (await api.get(path)).pronunciations;
}

function changedSince(check, enrolments) {
  const later = (moment) => moment && new Date(moment) > new Date(check.created_at);
  return enrolments.some((each) => [each.created_at, each.confirmed_at, each.withdrawn_at].some(later));
}
