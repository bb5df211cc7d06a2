import { card } from "../ui/sections.js";
import { dropZone } from "./drop_zone.js";
import { clockFields, hashField, rateField, referenceField, sourceField } from "./exhibit.js";
import { uploadQueue } from "./queue.js";

const HINT = "Drag videos or a folder here. Most formats are taken, including CCTV exports.";

export function evidenceUploader(api, caseId, onSent) {
  const queue = uploadQueue(api, caseId, { shared: sourceField(), onSent });
  const more = () => [clockFields(), hashField(), rateField()];
  const add = (found) =>
    queue.add({ ...found, to: `/cases/${caseId}/clips`, fields: referenceField(), more });
  return card(
    {},
    dropZone("Add clips", HINT, (files) => files.forEach(add)),
    queue.element,
  );
}
