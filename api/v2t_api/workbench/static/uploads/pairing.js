/** Which transcript goes with which video. Another video's words would teach the wrong lips, so none is guessed. */

const TRANSCRIPT = /\.(txt|text|md|csv|tsv|docx?|rtf|odt|pdf|srt|vtt|textgrid|eaf|ctm|align)$/i;

export const isTranscript = (path) => TRANSCRIPT.test(path);
export const isZip = (path) => /\.zip$/i.test(path);

/**
 * A Map from each video to its transcript, where each fits only the other. Both are things with a `path`.
 * `take.mp4` fits `take.txt`, `take.mp4.txt` and `take.en.srt` in its own folder.
 */
export function pair(videos, transcripts) {
  const named = Map.groupBy(videos.flatMap(namesOfVideo), ([name]) => name);
  const fits = transcripts.flatMap((transcript) => {
    const stem = stemOf(folded(transcript.path));
    const found = named.get(stem) ?? named.get(stem.replace(/\.en(-[a-z]+)?$/, "")) ?? [];
    return found.map(([, video]) => ({ video, transcript, alone: found.length === 1 }));
  });
  const only = [...Map.groupBy(fits, ({ video }) => video).values()].filter(
    (each) => each.length === 1 && each[0].alone,
  );
  return new Map(only.map(([{ video, transcript }]) => [video, transcript]));
}

function namesOfVideo(video) {
  const name = folded(video.path);
  return [...new Set([name, stemOf(name)])].map((each) => [each, video]);
}

const folded = (path) => path.normalize("NFC").toLowerCase();
const stemOf = (path) => path.replace(/\.[^./]*$/, "");
