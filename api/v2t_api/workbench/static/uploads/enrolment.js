/** Videos with their typed words or transcripts, and zips of both. */

import { fill, h } from "../core/dom.js";
import { count } from "../core/format.js";
import { button } from "../ui/buttons.js";
import { field, input, suggesting, textarea } from "../ui/forms.js";
import { notice } from "../ui/notices.js";
import { card } from "../ui/sections.js";
import { rangeFields, rangeIn } from "../ui/time_range.js";
import { dropZone } from "./drop_zone.js";
import { hashField, rateField, referenceField, sourceField } from "./exhibit.js";
import { isTranscript, isZip, pair } from "./pairing.js";
import { uploadQueue } from "./queue.js";

const HINT =
  "Drag in videos of the subject speaking, with transcripts of the same name, or a zip of both. Keep the sound.";
const NAMED = 5;

/** `onSent` gets the new enrolments of each upload. */
export function enrolmentUploader(api, subject, onSent) {
  const to = `/subjects/${subject.id}/enrolments`;
  const queue = uploadQueue(api, subject.case_id, {
    shared: sourceField(),
    onSent: (reply) => onSent(reply.items ?? [reply]),
  });
  const [videos, spare, strays] = [new Set(), new Set(), h("div")];

  function add(found) {
    if (isTranscript(found.path)) return spare.add(found);
    const speaker = speakerQuestion();
    if (isZip(found.path)) {
      const fields = [
        h("p.muted", "Each video in the zip needs a transcript of the same name."),
        speaker.element,
      ];
      return queue.add({
        ...found,
        to: `${to}/zip`,
        fields,
        more: () => [referenceField(), hashField()],
        onRefused: speaker.ask,
      });
    }
    const words = wordsOf(found.path);
    videos.add(words);
    queue.add({
      ...found,
      to,
      fields: [words.element, speaker.element],
      more: () => [rangeFields(), referenceField(), hashField(), rateField()],
      values: (given) => ({ ...given, ...rangeIn(given), transcript: words.transcript }),
      onRefused: speaker.ask,
      onGone: () => videos.delete(words),
    });
  }

  function onFiles(files) {
    files.forEach(add);
    for (const [video, transcript] of pair(
      [...videos].filter((each) => each.isOpen()),
      [...spare],
    )) {
      video.use(transcript.file);
      spare.delete(transcript);
    }
    showStrays();
  }

  function forgetStrays() {
    spare.clear();
    showStrays();
  }

  function showStrays() {
    const names =
      [...spare]
        .slice(0, NAMED)
        .map(({ path }) => path)
        .join(", ") + (spare.size > NAMED ? " and more" : "");
    const advice = "Add the video of the same name, or attach the transcript to its video below.";
    const dismiss = button("Dismiss", forgetStrays, { kind: "quiet small" });
    fill(
      strays,
      spare.size > 0 &&
        notice(
          "warning",
          `No single video fits ${count(spare.size, "transcript")}: ${names}. ${advice} `,
          dismiss,
        ),
    );
  }

  return card({}, dropZone("Add enrolment footage", HINT, onFiles), strays, queue.element);
}

/** A video's words: typed, or in a file. */
function wordsOf(path) {
  const text = textarea("text", { rows: 2 });
  const typed = field(
    "Words spoken",
    text,
    "Leave it empty to have them drafted from the sound, for you to correct.",
  );
  const picker = h("input", { type: "file", hidden: true, onchange: () => use(picker.files[0]) });
  const words = { path, element: h("div.stack.tight"), isOpen: () => !words.transcript && !text.value, use };

  function use(file) {
    words.transcript = file;
    picker.value = "";
    const change = button(file ? "Detach" : "Attach a transcript", () => (file ? use() : picker.click()), {
      kind: "small",
    });
    const hadFocus = words.element.contains(document.activeElement);
    fill(
      words.element,
      !file && typed,
      h("div.row", file && h("span", `Transcript: ${file.name}`), change, picker),
    );
    if (hadFocus) change.focus();
  }

  use();
  return words;
}

/** A field that appears when the service cannot tell which of a transcript's labels is the subject's. */
function speakerQuestion() {
  const [element, speaker] = [h("div"), input("speaker", { maxlength: 200 })];

  function ask(error) {
    const fault = [error, ...(error.members ?? [])].find(({ code }) => code?.includes("speaker"));
    if (!fault) return;
    const quoted = (fault.detail ?? fault.message)
      .split(/which of|one of/)
      .at(-1)
      .matchAll(/'([^']+)'|"([^"]+)"/g);
    const labels = [...quoted].map(([, single, double]) => single ?? double);
    fill(
      element,
      suggesting(
        "Speaker",
        speaker,
        labels,
        "The subject's label in the transcript. Only their lines are learned.",
      ),
    );
  }
  return { element, ask };
}
