/** A stretch of a clip, typed as seconds or as minutes and seconds. */

import { timecode } from "../core/format.js";
import { field, input } from "./forms.js";

export function rangeFields({ start, end } = {}) {
  const time = (name, value, placeholder) =>
    input(name, { value: value == null ? "" : timecode(value, 3).replace(/\.?0+$/, ""), placeholder });
  return [
    field("From", time("start", start, "The start"), "Such as 1:05, or 65.2"),
    field("To", time("end", end, "The end")),
  ];
}

/** `{start, end}` in seconds, from those fields' values. One that was left blank is null. */
export function rangeIn(values) {
  const [start, end] = [values.start, values.end].map((text) => (text ? secondsOf(text) : null));
  if (end !== null && end <= (start ?? 0)) throw new Error('"To" must be later than "From".');
  return { start, end };
}

function secondsOf(text) {
  if (!/^\d+(:[0-5]\d){0,2}(\.\d+)?$/.test(text))
    throw new Error(`"${text}" is not a time. Write it as 1:05, or as 65.2 for seconds.`);
  return text.split(":").reduce((seconds, part) => seconds * 60 + Number(part), 0);
}
