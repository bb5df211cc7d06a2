"""SRT and WebVTT, read by the `srt` and `webvtt` libraries."""

import html
import re
from collections.abc import Iterator
from dataclasses import replace

import srt
import webvtt
from webvtt.errors import MalformedCaptionError

from v2t_models.language.text import check_length
from v2t_models.transcripts.dialogue import caption_record
from v2t_models.transcripts.labels import NOTE
from v2t_models.transcripts.record import Passage, Record, bad_transcript, damaged

MAX_CUES = 100_000

_SRT_TIME = r"\d{1,3}:\d{1,3}:\d{1,3}(?:[,.:]\d{0,6})?"
_SRT_TIMING = re.compile(rf"{_SRT_TIME}\s*-->\s*{_SRT_TIME}(?:\s+\w+:\S+)*")
_VTT_TIME = r"(?:\d{1,4}:)?\d\d?:\d\d?\.\d{1,3}"
_VTT_TIMING = re.compile(rf"{_VTT_TIME}\s*-->\s*{_VTT_TIME}.*")
_CUT_CUE = re.compile(r"(?:\d+\n)?\d[\d:,. -]*")
_VOICE = re.compile(r"<v(?:\.[^\s<>]{1,80})? ([^<>]{1,80})>")
_STYLE = re.compile(
    r"<rt>[^<]{0,80}|</?(?:[ibusvc]|font|span|lang|ruby|rt)(?:[ .][^<>]{0,200})?>|<\d[\d:.]{0,15}>"
    r"|\{ ?\\[^{}]{0,200}\}",
    re.IGNORECASE,
)
_ESCAPED = re.compile(r"&lt;([\w ]{1,80})&gt;")
_BREAK = re.compile(r"(?i)<br ?/?>|\\N")
_LONG_NUMBER = re.compile(r"\d{20,}")
"""`srt` takes cubic time on a run of digits."""


def is_webvtt(lines: list[str]) -> bool:
    return any(line.startswith("WEBVTT") for line in lines[:20])


def is_srt(lines: list[str]) -> bool:
    return any(map(_SRT_TIMING.fullmatch, lines[:100]))


def webvtt_record(lines: list[str]) -> Record:
    _check_timings(lines, _VTT_TIMING, "00:01:02.500 --> 00:01:04.000")
    first = next(at for at, line in enumerate(lines) if line.startswith("WEBVTT"))
    try:
        cues = [
            Passage(
                cue.raw_text,
                None,
                cue.start_time.in_milliseconds() / 1000,
                cue.end_time.in_milliseconds() / 1000,
            )
            for cue in webvtt.from_string("\n".join(_tidy(lines[first:]))).captions
        ]
    except MalformedCaptionError:
        raise damaged("WebVTT file") from None
    return _record(cues, lines[:first])


def srt_record(lines: list[str]) -> Record:
    """The cues are laid out afresh, since `srt` takes an empty cue's neighbour for its text."""
    _check_timings(lines, _SRT_TIMING, "00:01:02,500 --> 00:01:04,000")
    filled = [line for line in _tidy(lines) if line]
    timings = {at for at, line in enumerate(filled) if _SRT_TIMING.fullmatch(line)}
    counters = {at - 1 for at in timings if at and filled[at - 1].isdigit()}
    first = min(timings | counters)
    blocks: list[list[str]] = []
    for at, line in enumerate(filled[first:], first):
        if at in timings:
            blocks.append([line])
        elif at not in counters:
            blocks[-1].append(line)
    text = "\n\n".join("\n".join(block) for block in blocks if len(block) > 1)
    try:
        cues = [
            Passage(cue.content, None, cue.start.total_seconds(), cue.end.total_seconds())
            for cue in srt.parse(_LONG_NUMBER.sub("[number]", text))
        ]
    except (srt.SRTParseError, srt.TimestampParseError, OverflowError):
        raise damaged("SRT file") from None
    return _record(cues, filled[:first])


def _check_timings(lines: list[str], timing: re.Pattern[str], example: str) -> None:
    """Both libraries would pass over a cue with a mistyped time, or take its number or time for speech."""
    above, _, last = "\n".join(lines).strip().rpartition("\n\n")
    if _CUT_CUE.fullmatch(last) and "-->" not in above.rstrip().rpartition("\n")[2]:
        raise bad_transcript("The subtitles are cut short, in a cue's number or times. Send the whole file.")
    arrows = [(number, line) for number, line in enumerate(lines, 1) if "-->" in line]
    if len(arrows) > MAX_CUES:
        raise bad_transcript(f"The subtitles have over {MAX_CUES:,} cues. Split them up.")
    for number, line in arrows:
        if not timing.fullmatch(line):
            raise bad_transcript(
                f"Line {number}: {line[:60]!r} is not a cue's times. Write them as {example}."
            )


def _tidy(lines: list[str]) -> Iterator[str]:
    return (" ".join(line.split()) for line in lines)


def _record(cues: list[Passage], title: list[str]) -> Record:
    passages = [passage for cue in cues for passage in _voices(cue)]
    check_length(sum(len(passage.text) + 1 for passage in passages))
    record = caption_record(passages)
    return replace(record, ignored=(*filter(None, title), *record.ignored))


def _voices(cue: Passage) -> Iterator[Passage]:
    parts = [None, *_VOICE.split(cue.text)]
    for voice, text in zip(parts[::2], parts[1::2], strict=True):
        unstyled = _STYLE.sub("", _BREAK.sub("\n", text or ""))
        shown = _ESCAPED.sub(lambda found: found[0] if NOTE.search(found[1]) else found[1], unstyled)
        if plain := html.unescape(shown).strip():
            yield replace(cue, text=plain, speaker=voice and html.unescape(voice).strip())
