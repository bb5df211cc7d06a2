"""SubRip and WebVTT. Players hide comments, so the notice is the last line of every cue."""

from datetime import timedelta
from html import escape
from typing import IO

import srt
import webvtt

from v2t.exports.captions import cues_of
from v2t.exports.cautions import cautions, standing_notice
from v2t.exports.dossier import Dossier
from v2t.exports.writing import timecode

_INERT = {ord(character): ord(character) + 0xFEE0 for character in "<>{}\\&"}
"""SubRip has no escapes, so what players take for markup becomes its full-width twin."""


def write_srt(dossier: Dossier, out: IO[bytes]) -> None:
    notice = f"({standing_notice(dossier)})"
    subtitles = (
        srt.Subtitle(
            None,
            timedelta(milliseconds=cue.start),
            timedelta(milliseconds=cue.end),
            "\n".join([*cue.lines, notice]).translate(_INERT),
        )
        for cue in cues_of(dossier)
    )
    out.write(srt.compose(subtitles).encode())


def write_vtt(dossier: Dossier, out: IO[bytes]) -> None:
    notice = f"({standing_notice(dossier)})"
    captions = [
        webvtt.Caption(
            timecode(cue.start / 1000),
            timecode(cue.end / 1000),
            [escape(line, quote=False) for line in (*cue.lines, notice)],
        )
        for cue in cues_of(dossier)
    ]
    notes = [line.replace("-->", "--&gt;") for line in (dossier.origin, *cautions(dossier))]
    out.write(webvtt.WebVTT(captions=captions, header_comments=notes).content.encode())
