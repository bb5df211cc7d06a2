/** The fields that say where a file came from. */

import { field, input } from "../ui/forms.js";

export const referenceField = () =>
  field(
    "Exhibit reference",
    input("exhibit_reference", { maxlength: 200, placeholder: "Optional, such as JS/4" }),
  );

export const sourceField = () =>
  field(
    "Source of these files",
    input("source", { maxlength: 2000 }),
    "Optional: the place, the camera, who supplied them.",
  );

export const hashField = () =>
  field("Expected SHA-256", input("expected_sha256"), "A file with another hash is refused.");

export const rateField = (attributes) =>
  field("True frame rate", input("frame_rate", attributes), "Only if the file states none, or a wrong one.");

export const clockFields = () => [
  field(
    "Recorder's clock at the first frame",
    input("recorder_start"),
    "Such as 2027-03-14 21:05:09, with +01:00 if known.",
  ),
  field(
    "Seconds that the clock was fast",
    input("clock_error_seconds"),
    "Negative if slow; 0 if checked and right.",
  ),
];
