/** Where files and folders are dropped, or picked with the keyboard. */

import { h } from "../core/dom.js";
import { button } from "../ui/buttons.js";

const LITTER = /^(\.|~\$|thumbs\.db$|desktop\.ini$|__MACOSX$)/i;
const BY_NAME = new Intl.Collator("en", { numeric: true });

/** `onFiles` gets `{file, path}` for each, in order of name. The path includes any folders that were dropped. */
export function dropZone(title, hint, onFiles) {
  const give = (found) => onFiles(found.sort((a, b) => BY_NAME.compare(a.path, b.path)));
  const picker = h("input", { type: "file", multiple: true, hidden: true, onchange });
  const zone = h(
    "div.drop-zone",
    {
      ondrop,
      ondragover: () => zone.classList.add("over"),
      ondragleave: () => zone.classList.remove("over"),
    },
    h("div", h("h2", title), h("p.muted", hint)),
    button("Choose files", () => picker.click()),
    picker,
  );

  function onchange() {
    give([...picker.files].map((file) => ({ file, path: file.name })));
    picker.value = "";
  }

  async function ondrop({ dataTransfer }) {
    zone.classList.remove("over");
    const items = [...dataTransfer.items].filter((item) => item.kind === "file");
    give((await Promise.all(items.map(filesOf))).flat());
  }
  return zone;
}

function filesOf(item) {
  const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
  return entry?.isDirectory ? filesUnder(entry) : { file, path: file.name };
}

async function filesUnder(entry) {
  if (LITTER.test(entry.name)) return [];
  if (entry.isFile) return [{ file: await promised(entry.file, entry), path: entry.fullPath.slice(1) }];
  const [reader, found] = [entry.createReader(), []];
  for (let batch; (batch = await promised(reader.readEntries, reader)).length;) {
    found.push(...(await Promise.all(batch.map(filesUnder))).flat());
  }
  return found;
}

function promised(method, owner) {
  return new Promise((resolve, reject) => method.call(owner, resolve, reject));
}
