/** A person's own reading of a clip. The page asks for nothing that would end their blindness. */

import { facePicker } from "../clips/faces.js";
import { caseCrumbs } from "../core/crumbs.js";
import { fill, h } from "../core/dom.js";
import { clipName, timecode, when } from "../core/format.js";
import { warnOnLeaving } from "../core/leaving.js";
import { canWrite, user } from "../core/session.js";
import { keyList } from "../player/keys.js";
import { player } from "../player/player.js";
import { button } from "../ui/buttons.js";
import { formDialog } from "../ui/dialogs.js";
import { field, form, input, textarea } from "../ui/forms.js";
import { notice, toast } from "../ui/notices.js";
import { card } from "../ui/sections.js";
import { rangeFields, rangeIn } from "../ui/time_range.js";
import { readingsTable } from "./opinions.js";

const BLIND = "Your reading will be recorded as blind: the audit log shows that you have been given no words for this footage.";
const ENDS_BLINDNESS = "If anyone else has recorded a reading, none that you record afterwards will be blind.";

export default async function readingPage({ id, api }) {
  const path = `/clips/${id}`;
  const clip = await api.get(path);
  const record = await api.get(`/cases/${clip.case_id}`);
  const [standing, list, range] = [h("div"), h("div.stack"), rangeFields()];
  const view = viewing(api, clip, range);
  let everyones = !canWrite();

  async function load() {
    const readings = await api.all(`${path}/readings`, { created_by: everyones ? null : user.id });
    const { blind, seen_at: seen } = await api.get(`${path}/blindness`);
    const late = () => `Your reading will be recorded as not blind: you may have been given words for this footage on ${when(seen)}.`;
    fill(standing, canWrite() && (blind ? notice("success", BLIND) : notice("warning", late())));
    const others = !everyones && button("Show other people's", () => showOthers(blind), { kind: "small" });
    const none = h("p.muted", canWrite() ? "None yet. Watch the mouth, and write what you see." : "None yet. An investigator can record one.");
    fill(list, card({ title: everyones ? "People's own readings" : "Your readings", actions: others }, readings.length ? readingsTable(readings) : none));
  }

  async function showOthers(blind) {
    everyones = !blind || (await formDialog({ title: "Show other people's readings?", submit: "Show them", onSubmit() {} }, h("p", ENDS_BLINDNESS)));
    await load();
  }

  await load();
  const side = h("div.judging", canWrite() && readingCard(api, path, range, view.faceIds, load), faceCard(api, clip, view.follow));
  return {
    title: canWrite() ? "Your own reading" : "People's own readings",
    subtitle: clipName(clip),
    crumbs: [...caseCrumbs(record, "clips"), [clipName(clip), `#${path}`]],
    wide: true,
    content: [standing, h("div.bench", view.element, side), list],
  };
}

/** `follow(faceIds)` starts the player again on those tracks. A stretch that is marked in it fills the `range` fields. */
function viewing(api, clip, range) {
  const element = h("section.card.stack.viewing", { "aria-label": "The footage" });
  let [faceIds, playhead, following] = [[], null, new AbortController()];

  function follow(chosen) {
    following.abort();
    [faceIds, following] = [chosen, new AbortController()];
    const made = player(clip, AbortSignal.any([api.signal, following.signal]), { start: playhead?.time, mouth: { faceIds }, wholePage: true });
    playhead = made.playhead;
    playhead.on("range", () => {
      const times = [playhead.range?.start, playhead.range?.end];
      range.forEach((each, side) => (each.querySelector("input").value = times[side] === undefined ? "" : timecode(times[side], 3)));
    });
    fill(element, made.element, h("h2", "Keys"), keyList(made.keys));
  }

  follow([]);
  return { element, follow, faceIds: () => faceIds };
}

function readingCard(api, path, range, faceIds, onStored) {
  const [text, note] = [textarea("text", { required: true, rows: 4 }), input("note", { spellcheck: "false" })];
  warnOnLeaving(api.signal, () => text.value.trim() && "Your reading has not been recorded.");

  async function onSubmit(values) {
    await api.post(`${path}/readings`, { text: values.text ?? "", note: values.note, face_ids: faceIds(), ...rangeIn(values) });
    text.value = note.value = "";
    toast("Your reading is recorded.");
    await onStored();
  }

  const hint = "Mark what you cannot make out. Once recorded, it can be superseded but not removed.";
  return card({}, form({ submit: "Record reading", onSubmit }, field("What you see said", text, hint), h("div.pair", range), field("Note", note)));
}

/** Finding every face in a long clip is slow, so it waits to be asked for. */
function faceCard(api, clip, follow) {
  const body = h("div.stack.tight", h("p.hint", "The only face in view is followed. If there are several, choose the subject's."), h("div.row", button("Choose the face", choose)));
  function choose() {
    const picker = facePicker(api, clip);
    fill(body, picker.element, h("div.row", button("Follow the ticked face", () => follow(picker.faces()))));
  }
  return canWrite() && card({ title: "Face" }, body);
}
