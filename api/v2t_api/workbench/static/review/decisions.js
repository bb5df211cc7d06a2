/** Reviewers' decisions on a result: keeping, making and showing them. */

import { fill, h } from "../core/dom.js";
import { when } from "../core/format.js";
import { user } from "../core/session.js";
import { button } from "../ui/buttons.js";
import { form, input } from "../ui/forms.js";

export const DECISIONS = {
  accept: { verb: "Accept", done: "Accepted", mark: "✓" },
  reject: { verb: "Reject", done: "Rejected", mark: "✕" },
  unsure: { verb: "Unsure", done: "Unsure", mark: "~" },
  correct: { verb: "Correct", done: "Corrected to", mark: "→" },
};

/** A subject is `{position}`, `{start, end}`, or `{}` for the whole. A review is its own subject. */
const keyOf = ({ position, start, end }) => position ?? `${start || 0} ${end ?? Infinity}`;

/** It has the event "change". */
export class Reviews extends EventTarget {
  all = [];
  #standing = new Map();

  static async of(api, resultPath) {
    const reviews = Object.assign(new Reviews(), { api, path: `${resultPath}/reviews` });
    for (const review of await api.all(reviews.path)) reviews.#keep(review);
    return reviews;
  }

  /** Each reviewer's latest. */
  on(subject) {
    return this.#standing.get(keyOf(subject)) ?? [];
  }

  /** The `{start, end}` of each stretch that has been decided on. */
  get stretches() {
    const decided = [...this.#standing.values()].map(([review]) => review).filter(({ scope }) => scope === "stretch");
    return decided.map(({ start, end }) => ({ start: start ?? 0, end: end ?? Infinity }));
  }

  own(subject) {
    return this.on(subject).find((review) => review.created_by === user.id);
  }

  async add(subject, verdict) {
    this.#keep(await this.api.post(this.path, { ...subject, ...verdict }));
    this.dispatchEvent(new Event("change"));
  }

  #keep(review) {
    const standing = this.on(review);
    const earlier = standing.find((each) => each.created_by === review.created_by);
    if (earlier) earlier.superseded_by = review.id;
    this.#standing.set(keyOf(review), [...standing.filter((each) => each !== earlier), review]);
    this.all.push(review);
  }
}

export function verdictOf({ decision, text }) {
  const { mark, done } = DECISIONS[decision];
  return h("span.verdict", { class: decision }, h("span", { "aria-hidden": true }, `${mark} `), done, text && [" ", h("q", text)]);
}

/** Who decided what on a subject, kept up to date until `signal` aborts. */
export function standingList(reviews, subject, signal) {
  const element = h("div.stack.tight", { role: "status" });
  const item = (review) => h("div", verdictOf(review), h("span.hint", ` ${review.reviewer}, ${when(review.created_at)}`), review.note && h("p.hint.lines", review.note));
  const draw = () => fill(element, reviews.on(subject).map(item));
  reviews.addEventListener("change", draw, { signal });
  return draw();
}

/** Gives `{element, press(decision), correctTo(text)}`. */
export function decisionControls(reviews, subject, name) {
  const note = input(null, { placeholder: "Note, if any", "aria-label": `Note on ${name}`, maxlength: 10000, spellcheck: "false" });
  const words = input("text", { required: true, "aria-label": `What was said in place of ${name}`, placeholder: "What you see said", spellcheck: "false" });
  const correction = form({ submit: "Save correction", onSubmit: ({ text }) => decide("correct", text), actions: button("Cancel", close) }, words);
  const action = (decision) => (decision === "correct" ? () => correctTo(words.value) : () => decide(decision));
  const buttons = Object.fromEntries(Object.entries(DECISIONS).map(([decision, { verb }]) => [decision, button(verb, action(decision))]));

  async function decide(decision, text) {
    await reviews.add(subject, { decision, text, note: note.value });
    note.value = "";
    close();
  }

  function correctTo(text) {
    correction.hidden = false;
    words.value = text;
    words.focus();
  }

  function close() {
    if (correction.contains(document.activeElement)) buttons.correct.focus();
    correction.hidden = true;
    for (const [decision, each] of Object.entries(buttons)) each.ariaPressed = reviews.own(subject)?.decision === decision;
  }

  close();
  const choices = h("div.segments", { role: "group", "aria-label": `Your decision on ${name}` }, Object.values(buttons));
  return { element: h("div.stack.tight.deciding", note, choices, correction), press: (decision) => buttons[decision].click(), correctTo };
}
