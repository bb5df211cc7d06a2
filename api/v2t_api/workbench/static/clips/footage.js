import { h } from "../core/dom.js";
import { url } from "../core/http.js";

export function footage(api, clip) {
  const video = h("video.footage", { src: url(`/clips/${clip.id}/file`), controls: true, "aria-label": "The footage" });
  const seek = (time) => (video.currentTime = time);
  return { element: video, seek, play: (start) => (seek(start), video.play()), still: () => ({ picture: video, time: video.currentTime }) };
}
