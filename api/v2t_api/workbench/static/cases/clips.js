import { fill, h } from "../core/dom.js";
import { clipName, lengthOf, when } from "../core/format.js";
import { canWrite } from "../core/session.js";
import { linkButton } from "../ui/buttons.js";
import { card } from "../ui/sections.js";
import { empty } from "../ui/states.js";
import { pagedTable } from "../ui/tables.js";
import { evidenceUploader } from "../uploads/evidence.js";
import { casePage } from "./frame.js";

const COLUMNS = [
  ["Clip", (clip) => h("a.strong", { href: `#/clips/${clip.id}` }, clipName(clip))],
  ["Source", (clip) => h("span.clamp", clip.source)],
  ["Length", lengthOf, "number"],
  ["Picture", (clip) => `${clip.width} × ${clip.height}`, "number"],
  ["Added", (clip) => when(clip.created_at), "nowrap"],
];

export default async function clipsTab({ id, api }) {
  const path = `/cases/${id}/clips`;
  const [record, clips] = await Promise.all([api.get(`/cases/${id}`), api.all(path, { order: "newest" })]);
  const list = h("div");

  function draw() {
    const actions =
      canWrite() && clips.length > 0 && linkButton("Search clips for keywords", `#/cases/${id}/search`);
    const textOf = (clip) => `${clipName(clip)} ${clip.source ?? ""} ${clip.sha256}`;
    const advice = canWrite() ? "Add the footage that is to be read, above." : "An investigator adds them.";
    const rows = clips.length ? pagedTable("Clips", COLUMNS, clips, textOf) : empty("No clips yet", advice);
    fill(
      list,
      card(
        {
          title: "Clips",
          hint: "The evidence. Each original is hashed on arrival and never changed.",
          actions,
        },
        rows,
      ),
    );
  }

  function add(clip) {
    clips.unshift(clip);
    draw();
  }

  draw();
  return casePage(record, "Clips", canWrite() && evidenceUploader(api, id, add), list);
}
