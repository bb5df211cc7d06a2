/** The recorder's corrected time of day, as the API gives it for words. No time zone is assumed. */

const PARTS = /^(.*?)([+-]\d\d:\d\d)?$/;

export function clockAt({ recorder_start: start, clock_error_seconds: error }, seconds) {
  if (!start) return null;
  const [, wall, offset = ""] = start.match(PARTS);
  const moment = new Date(Date.parse(`${wall}Z`) + Math.round((seconds - (error ?? 0)) * 1000));
  return `${moment.toISOString().slice(0, -1).replace("T", " ")} ${offset}`.trim();
}
