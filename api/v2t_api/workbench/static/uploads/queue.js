/** Files that wait for their details, and are then sent one by one. One that is refused stays, to be put right. */

import { fill, h, stylesheet } from "../core/dom.js";
import { bytes, count, number } from "../core/format.js";
import { warnOnLeaving } from "../core/leaving.js";
import { plain } from "../core/wording.js";
import { button } from "../ui/buttons.js";
import { valuesOf } from "../ui/forms.js";
import { notice, toast } from "../ui/notices.js";
import { Transfer } from "./transfer.js";

await stylesheet("uploads");

/**
 * `shared` are the fields for every file, and `onSent` gets each reply.
 *
 * The result's `add` takes `{file, path, fields, more, to, values, onRefused, onGone}`: the file's own fields,
 * a function that makes its rarer ones, the API's path, and optional hooks. `values` may change what is sent.
 */
export function uploadQueue(api, caseId, { shared, onSent }) {
  const rows = new Set();
  const [list, tally] = [h("ul.uploads"), h("span.muted", { role: "status" })];
  const start = button("", sendAll, { kind: "primary" });
  const clear = button("Remove all", () => rows.forEach(remove), { kind: "quiet" });
  const common = h("div.columns", shared);
  const element = h(
    "div.stack",
    { hidden: true },
    common,
    list,
    h("div.row.upload-bar", start, clear, tally),
  );
  warnOnLeaving(
    api.signal,
    () => rows.size && `${count(rows.size, "file is", "files are")} not uploaded yet.`,
  );

  function add(item) {
    const row = rowFor(item, new Transfer(api.signal, caseId, item.file), () => remove(row));
    rows.add(row);
    list.append(row.element);
    update();
  }

  function remove(row) {
    if (!rows.delete(row)) return;
    row.transfer.discard();
    row.element.remove();
    row.item.onGone?.();
    update();
  }

  function update() {
    element.hidden = !rows.size;
    fill(start, `Upload ${count(rows.size, "file")}`);
    fill(tally);
  }

  async function sendAll() {
    const batch = [...rows];
    let sent = 0;
    for (const [index, row] of batch.entries()) {
      fill(tally, `Uploading ${number(index + 1)} of ${number(batch.length)}. Keep this page open.`);
      const reply = rows.has(row) && (await row.send(valuesOf(common)));
      api.signal.throwIfAborted();
      if (!reply) continue;
      sent += 1;
      remove(row);
      onSent(reply);
    }
    fill(tally);
    if (sent) toast(`${count(sent, "file")} uploaded.`);
    if (list.querySelector("[role=alert]"))
      fill(tally, "Put right or remove what was refused, and upload again.");
  }

  return { element, add };
}

function rowFor(item, transfer, remove) {
  const state = h("div.stack.tight");
  const rare = h("div.columns");
  const more = h(
    "details",
    { ontoggle: () => rare.firstChild || fill(rare, item.more()) },
    h("summary", "More details"),
    rare,
  );
  const fields = h("fieldset.stack.tight", { "aria-label": item.path }, item.fields, more);
  const removal = button("Remove", remove, { kind: "quiet small", "aria-label": `Remove ${item.path}` });
  const name = h("div", h("p.strong", item.path), h("p.hint", bytes(item.file.size)));

  async function send(common) {
    const [bar, words] = [
      h("progress", { value: 0, "aria-label": `Uploading ${item.path}` }),
      h("span.hint"),
    ];
    const onProgress = (share, note) => {
      bar.value = share;
      removal.disabled = share === 1; // It is too late to stop it being stored.
      fill(words, note ?? (share < 1 ? `${bytes(share * item.file.size)} sent` : "Checking the file"));
    };
    try {
      const given = { ...common, ...valuesOf(fields) };
      const values = item.values?.(given) ?? given;
      fill(state, h("div.row", bar, words));
      fields.disabled = true;
      return await transfer.send(item.to, values, onProgress);
    } catch (error) {
      if (error.name === "AbortError") return null;
      fill(state, refusal(error));
      item.onRefused?.(error);
    } finally {
      fields.disabled = removal.disabled = false;
    }
  }

  return { item, transfer, send, element: h("li", name, fields, removal, state) };
}

function refusal({ message, members = [] }) {
  if (!members.length) return notice("danger", message);
  const fault = ({ name, detail }) => h("li", h("span.strong", name), `: ${plain(detail)}`);
  return notice(
    "danger",
    h("p", "Nothing in the zip was enrolled. Put these right, and add it again."),
    h("ul", members.map(fault)),
  );
}
