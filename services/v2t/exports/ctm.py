"""NIST's time-marked conversation format. Scorers take any token for a word, so gaps are comments."""

from typing import IO

from v2t.exports.bands import fraction
from v2t.exports.cautions import FALLIBLE, cautions_on, not_read
from v2t.exports.dossier import Dossier
from v2t.exports.writing import milliseconds, one_line


def write_ctm(dossier: Dossier, out: IO[bytes]) -> None:
    (look,) = dossier.looks
    comments = [
        dossier.origin,
        FALLIBLE,
        *cautions_on(dossier, look),
        *(f"{gap.start:.3f} to {gap.end:.3f} s {not_read(gap)}" for gap in dossier.gaps),
        "Columns: clip, channel, start, duration, word, and the estimated chance that the word is right.",
    ]
    out.writelines(f";; {one_line(comment)}\n".encode() for comment in comments)
    for word in dossier.marks:
        start, end = milliseconds(word.start), milliseconds(word.end)
        times = f"{start / 1000:.3f} {(end - start) / 1000:.3f}"
        out.write(f"{look.clip.id} 1 {times} {word.text} {fraction(word.confidence)}\n".encode())
