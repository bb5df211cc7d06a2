"""NIST's time-marked conversation format. Scorers take any token for a word, so gaps are comments."""

from typing import IO

from v2t.exports.bands import fraction
from v2t.exports.cautions import comments
from v2t.exports.dossier import Dossier
from v2t.exports.writing import milliseconds

_KEY = "Columns: clip, channel, start, duration, word, and the estimated chance that the word is right."


def write_ctm(dossier: Dossier, out: IO[bytes]) -> None:
    out.writelines(f";; {comment}\n".encode() for comment in (*comments(dossier), _KEY))
    for word in dossier.marks:
        start, end = milliseconds(word.start), milliseconds(word.end)
        times = f"{start / 1000:.3f} {(end - start) / 1000:.3f}"
        out.write(f"{word.clip_id} 1 {times} {word.text} {fraction(word.confidence)}\n".encode())
