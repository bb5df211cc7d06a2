/** An enrolment's footage with its sound. Only the original has that, so it is played if the browser can. */

import { footage } from "../clips/footage.js";
import { fill, h } from "../core/dom.js";
import { url } from "../core/http.js";

/** As `footage`, with `play(start, end)`. What the browser cannot show of the original comes from the silent copy. */
export function recording(api, clip) {
  const src = url(`/clips/${clip.id}/file`);
  const video = h("video.footage", { controls: true, preload: "metadata", "aria-label": "The recording" });
  const element = h("div.stack", video);
  let [media, copy, until] = [video, null, Infinity];

  function useCopy(hasSound) {
    if (copy || api.signal.aborted) return;
    release(video);
    copy = footage(api, clip);
    media = hasSound
      ? leading(h("audio", { src, controls: true, "aria-label": "The sound" }), copy.playhead)
      : null;
    media?.addEventListener("timeupdate", stopAtEnd);
    const download = h("a", { href: src, download: true }, "download the original");
    fill(
      element,
      copy.element,
      media &&
        h("p.hint", "This browser plays only the original's sound. Play it here, and the picture follows."),
      media ?? h("p.hint", "The sound cannot be played here. To hear any that it has, ", download, "."),
    );
  }

  function stopAtEnd() {
    if (media.currentTime < until) return;
    until = Infinity;
    media.pause();
  }

  function seek(time) {
    until = Infinity;
    if (media) media.currentTime = time;
    else copy.seek(time);
  }

  function play(start, end) {
    seek(start);
    until = end;
    if (media)
      media.play().catch(() => {}); // A pause may overtake it.
    else copy.playhead.play();
  }

  function still() {
    media?.pause();
    return copy ? copy.still() : { picture: video, time: video.currentTime };
  }

  video.ontimeupdate = () => copy || stopAtEnd();
  video.onerror = () => useCopy(false);
  video.onloadedmetadata = () => video.videoWidth || useCopy(true);
  api.signal.addEventListener("abort", () => media && release(media));
  if (clip.frame_rate_override)
    useCopy(false); // The original's own times are wrong.
  else video.src = src;
  return { element, seek, play, still };
}

/** The picture follows this sound. */
function leading(audio, playhead) {
  function follow() {
    playhead.play(!audio.paused);
    playhead.seek(audio.currentTime);
  }
  for (const type of ["play", "pause", "seeked"]) audio.addEventListener(type, follow);
  return audio;
}

/** Else it keeps one of the browser's few connections. */
function release(media) {
  media.removeAttribute("src");
  media.load();
}
