/** Numbers and times as people read them. */

const MOMENT = new Intl.DateTimeFormat("en-GB", {
  day: "numeric",
  month: "short",
  year: "numeric",
  hour: "2-digit",
  minute: "2-digit",
  timeZoneName: "short",
});

export const when = (iso) => MOMENT.format(new Date(iso));
export const day = (iso) => new Date(iso).toLocaleDateString("en-GB", { dateStyle: "long", timeZone: "UTC" });
export const number = (value, digits = 0) => value.toLocaleString("en-GB", { maximumFractionDigits: digits });
export const percent = (share) => `${Math.round(share * 100)}%`;
export const count = (n, one, many = `${one}s`) => `${number(n)} ${n === 1 ? one : many}`;

/** `1:05`, `1:02:05`, or with `digits` of 2, `1:05.25`. */
export function timecode(seconds, digits = 0) {
  const total = Number(seconds.toFixed(digits));
  const rest = (total % 60).toFixed(digits).padStart(digits ? digits + 3 : 2, "0");
  const [hours, minutes] = [Math.floor(total / 3600), Math.floor(total / 60) % 60];
  return hours ? `${hours}:${String(minutes).padStart(2, "0")}:${rest}` : `${minutes}:${rest}`;
}

export function bytes(size) {
  const power = Math.min(Math.floor(Math.log10(size || 1) / 3), 4);
  return `${number(size / 1000 ** power, 1)} ${["bytes", "kB", "MB", "GB", "TB"][power]}`;
}

export const lengthOf = ({ duration }) =>
  duration ? timecode(duration, duration < 60 ? 1 : 0) : "Not stated";

/** What a clip is called on every page. */
export function clipName(clip) {
  return [clip.exhibit_reference, clip.filename].filter(Boolean).join(" · ") || "Unnamed clip";
}
