"""Tiers of timed intervals, as Praat and ELAN keep them, to the speech of each speaker."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from v2t_models.language.text import check_length
from v2t_models.transcripts.dialogue import caption_record
from v2t_models.transcripts.record import Passage, Record

PHRASE_GAP_SECONDS = 0.3
PHRASE_SECONDS = 10.0

_PAUSES = {"sil", "sp", "<sil>", "!sil", "<eps>", "<s>", "</s>", "<p>", "<p:>"}
_SPEECH_KINDS = re.compile(
    r"(?i)(?<![a-z])(?:(?:word|phrase|utterance|sentence|turn|transcript|transcription)s?"
    r"|speech|text|txt?|utt|ipu|ort(?:-mau)?|ortho(?:graphy|graphic)?|default)(?![a-z])"
)
_OTHER_KINDS = re.compile(
    r"(?i)(?<![a-z])(?:(?:phone|phoneme|phonetic|syllable|morpheme|translation|note|comment|gesture|noise"
    r"|event|tone|topic|remark)s?|phon|ipa|(?<!ort-)mau|kan|gloss(?:es)?|pos|ft|gaze|pitch|ref)(?![a-z])"
)
_PHONE_SECONDS = 0.15


@dataclass(frozen=True)
class Tier:
    name: str
    intervals: tuple[Passage, ...]
    participant: str | None = None


def tiers_record(tiers: Sequence[Tier]) -> Record:
    """One tier is read for each speaker, since a tier of words and one of phrases hold the same speech."""
    filled = [tier for tier in map(_without_pauses, tiers) if tier.intervals]
    by_speaker: defaultdict[str, list[Tier]] = defaultdict(list)
    for tier in filter(_is_speech, filled):
        by_speaker[tier.participant or speaker_in(tier.name)].append(tier)
    chosen = {speaker: max(own, key=_fitness) for speaker, own in by_speaker.items()}
    check_length(sum(len(interval.text) + 1 for tier in chosen.values() for interval in tier.intervals))
    used = set(map(id, chosen.values()))
    ignored = tuple(f"The tier {tier.name!r}" for tier in filled if id(tier) not in used)
    passages = in_order(
        replace(passage, speaker=speaker or (tier.name if len(chosen) > 1 else None))
        for speaker, tier in chosen.items()
        for passage in phrases(tier.intervals)
    )
    if len(chosen) == 1 and any(":" in passage.text for passage in passages):
        typed_labels = caption_record([replace(passage, speaker=None) for passage in passages])
        if any(passage.speaker for passage in typed_labels.passages):
            passages = typed_labels.passages
    return Record(passages, ignored)


def speaker_in(tier_name: str) -> str:
    """Both "Smith - words" and "tx@Smith" are Smith's."""
    return _SPEECH_KINDS.sub("", tier_name).strip(' "-_@:.()[]')


def is_named_for_speech(tier: Tier) -> bool:
    return not _OTHER_KINDS.search(tier.name)


def without_pause(label: str) -> str:
    """Aligners' own marks: nothing for a pause, and a note for speech that they could not spell."""
    return "" if label.lower() in _PAUSES else "[spn]" if label.lower() == "spn" else label


def phrases(intervals: Iterable[Passage]) -> Iterator[Passage]:
    """Single words are joined, from pause to pause."""
    runs: list[list[Passage]] = []
    for interval in intervals:
        if runs and _follows(runs[-1], interval):
            runs[-1].append(interval)
        else:
            runs.append([interval])
    return (replace(run[0], text=" ".join(each.text for each in run), end=run[-1].end) for run in runs)


def in_order(passages: Iterable[Passage]) -> tuple[Passage, ...]:
    """A passage with no time stays after the one before it."""
    timed, latest = [], 0.0
    for passage in passages:
        latest = latest if passage.start is None else passage.start
        timed.append((latest, passage))
    return tuple(passage for _, passage in sorted(timed, key=lambda pair: pair[0]))


def _follows(run: list[Passage], interval: Passage) -> bool:
    first, last, start = run[0].start, run[-1].end, interval.start
    if first is None or last is None or start is None or " " in interval.text or " " in run[-1].text:
        return False
    return start - last <= PHRASE_GAP_SECONDS and start - first < PHRASE_SECONDS


def _without_pauses(tier: Tier) -> Tier:
    spoken = (
        replace(each, text=text) for each in tier.intervals if (text := without_pause(each.text.strip()))
    )
    return replace(tier, intervals=tuple(spoken))


def _is_speech(tier: Tier) -> bool:
    """Phones are known by their tier's name, or as brief intervals of a letter or two."""
    phones = sum(
        len(each.text.rstrip("012:")) <= 2 and (each.end or 0) - (each.start or 0) < _PHONE_SECONDS
        for each in tier.intervals
    )
    return is_named_for_speech(tier) and (phones < 4 or phones < 0.6 * len(tier.intervals))


def _fitness(tier: Tier) -> tuple[bool, bool, int, int]:
    """A second line in an interval is often a remark on the first. Then the fullest and finest tier wins."""
    texts = [interval.text for interval in tier.intervals]
    is_named_so = _SPEECH_KINDS.search(tier.name) is not None or tier.name == tier.participant
    words = sum(len(text.split()) for text in texts)
    return is_named_so, not any("\n" in text for text in texts), words, len(texts)
