import { player } from "../player/player.js";

/** The clip in the frame-exact player, as the face picker uses it: `{element, playhead, seek, still}`. */
export function footage(api, clip) {
  const { element, playhead } = player(clip, api.signal, { mouth: false });

  function still() {
    playhead.play(false);
    if (!playhead.shown) throw new Error("Wait for the picture to appear, and try again.");
    return { picture: playhead.shown.video, time: playhead.shown.time };
  }
  return { element, playhead, seek: (time) => playhead.seek(time), still };
}
