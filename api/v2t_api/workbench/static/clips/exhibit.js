/** A clip's facts, as the service recorded them. */

import { h } from "../core/dom.js";
import { bytes, number, timecode, when } from "../core/format.js";
import { plain } from "../core/wording.js";
import { facts } from "../ui/sections.js";

export function exhibitFacts(clip) {
  const rate = clip.frame_rate_override ?? clip.frame_rate;
  return facts([
    ["Exhibit", clip.exhibit_reference],
    ["Source", clip.source && h("span.lines", clip.source)],
    ["File", `${clip.filename ?? "Unnamed"}, ${bytes(clip.size_bytes)}`],
    [
      "Picture",
      `${clip.width} × ${clip.height}, ${clip.codec}${rate ? `, ${number(rate, 3)} frames a second` : ""}`,
    ],
    ["Length", clip.duration && timecode(clip.duration, 2)],
    ["Timing", clip.timing && plain(clip.timing.detail)],
    [
      "Recorder's clock",
      clip.recorder_start &&
        `${clip.recorder_start.replace("T", " ")} at the first frame; ${clockError(clip.clock_error_seconds)}`,
    ],
    ["Added", when(clip.created_at)],
    [
      "SHA-256",
      [
        h("code", clip.sha256),
        clip.expected_sha256 && h("p.hint", "It matched the hash that was given with the upload."),
      ],
    ],
  ]);
}

function clockError(seconds) {
  if (seconds == null) return "not checked";
  return seconds ? `${number(Math.abs(seconds), 3)} s ${seconds > 0 ? "fast" : "slow"}` : "checked and right";
}
