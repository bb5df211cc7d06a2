"""The sections that give what was found, and what people made of it."""

from collections.abc import Iterator, Sequence
from uuid import UUID

from v2t.clips.clock import Clock
from v2t.comparisons.tables import Comparison
from v2t.exports.bands import percent, ratio
from v2t.exports.cautions import not_read
from v2t.exports.dossier import Dossier
from v2t.exports.findings import Mark
from v2t.exports.history import verdict_of
from v2t.exports.phrases import phrases_of
from v2t.exports.report.blocks import Block, Table, Text, heading
from v2t.exports.writing import elapsed, moment, quoted, short_id, stretch
from v2t.reviews.tables import Reading
from v2t_models.results import Gap

_PAUSE_SECONDS, _PARAGRAPH_CHARACTERS = 1.0, 400
"""What ends a paragraph of the transcript."""


def findings(dossier: Dossier) -> Iterator[Block]:
    if isinstance(dossier.job, Comparison):
        yield from _comparison(dossier, dossier.job)
    elif dossier.kind == "search":
        yield from _hits(dossier)
    else:
        yield from _transcript(dossier)
    yield from _gaps(dossier)


def word_by_word(dossier: Dossier) -> Iterator[Block]:
    if dossier.kind != "transcription" or not dossier.marks:
        return
    yield heading("Appendix: word by word")
    yield Text("The alternatives are the other words that competed at that moment, with their own chances.")
    clock = dossier.looks[0].clip.clock
    columns = {"From": 6, "To": 6, "Clock": 6.5, "Word": 9, "Confidence": 6.2, "Alternatives": 14}
    rows = [
        [elapsed(word.start), elapsed(word.end), word.shown, percent(word.confidence), word.rivals]
        for word in dossier.marks
    ]
    if clock:
        yield Text(f"The first word's full clock time is {clock.at(dossier.marks[0].start)}.", "small")
        for row, word in zip(rows, dossier.marks, strict=True):
            row.insert(2, _clock_time(clock, word.start).split()[1])
    yield Table({name: share for name, share in columns.items() if clock or name != "Clock"}, rows)


def reviews(dossier: Dossier) -> Iterator[Block]:
    yield heading("What reviewers made of it")
    readings = [each for each in dossier.remarks if isinstance(each.opinion, Reading)]
    if len(readings) == len(dossier.remarks):
        yield Text("No person has recorded a decision on this result.")
    if not readings:
        yield Text("No person has recorded a reading of their own.")
    else:
        yield Text(
            "A reading is called blind if the service's log shows that its author had been given no other "
            "reading of the footage in this case. The log cannot show what they saw or heard elsewhere."
        )
    rows = [
        [
            _when(dossier, each.clip_id, each.start, each.end),
            f"{each.opinion.reviewer}\n{moment(each.opinion.created_at)}",
            each.account,
        ]
        for each in dossier.remarks
    ]
    yield Table({"Time": 1.15, "Reviewer": 1.1, "Decision or reading": 2}, rows)


def _when(dossier: Dossier, clip_id: UUID, start: float, end: float) -> str:
    clock, name = dossier.clips[clip_id].clock, len(dossier.clips) > 1 and dossier.clip_names[clip_id]
    return "\n".join(
        line for line in (name, stretch(start, end), clock and _clock_time(clock, start)) if line
    )


def _transcript(dossier: Dossier) -> Iterator[Block]:
    yield heading("What the machine read")
    (look,) = dossier.looks
    if reason := look.reach.reason:
        yield Text(f"Nothing: the footage is unreadable. {reason.detail} {reason.remedy}")
        return
    clock = look.clip.clock
    rows = [
        [f"{elapsed(start)}\n{_clock_time(clock, start)}" if clock else elapsed(start), text]
        for start, text in _paragraphs(dossier.marks, look.reach.gaps)
    ]
    yield Table({"Time": 1.15, "Machine reading": 3}, rows, is_prominent=True)


def _paragraphs(words: Sequence[Mark], gaps: Sequence[Gap]) -> list[tuple[float, str]]:
    """Each with its start. A gap stands alone."""
    said = [
        (each.start, each.text) for each in phrases_of(words, gaps, _PAUSE_SECONDS, _PARAGRAPH_CHARACTERS)
    ]
    return sorted(said + [(gap.start, not_read(gap)) for gap in gaps])


def _hits(dossier: Dossier) -> Iterator[Block]:
    yield heading("Where the keywords may have been said")
    if not dossier.marks:
        yield Text("There is no hit. That does not show that the keywords were not said.")
        return
    yield Text(
        "These are all the hits, best first. The ratio says how many times likelier these lip movements are "
        "if the keyword was said than if an average other word was. It does not rule out a look-alike."
    )
    rows = [
        [
            str(hit.position + 1),
            hit.shown,
            _when(dossier, hit.clip_id, hit.start, hit.end)
            + (f"\nFace {short_id(hit.face_id)}" if hit.face_id else ""),
            hit.strength,
            ratio(hit.likelihood_ratio or 0),
        ]
        for hit in dossier.marks
    ]
    yield Table({"No.": 0.8, "Keyword": 3, "Time": 2.7, "Confidence": 1.9, "Ratio": 0.9}, rows)


def _comparison(dossier: Dossier, job: Comparison) -> Iterator[Block]:
    yield heading("How the phrases compare")
    yield Text(f"{verdict_of(job)} {job.detail}")
    if job.candidates:
        yield Text(
            "Each ratio says how many times likelier these lip movements are if one thing was said than if "
            "the other was. A ratio of 1 favours neither. None is the chance that a phrase was said."
        )
    fits = [
        [
            quoted(each["phrase"]),
            _when(dossier, job.clip_id, each["start"], each["end"]),
            ratio(each["against_neither"]),
        ]
        for each in job.candidates
    ]
    yield Table({"Phrase": 1, "Where it fits best": 1, "Ratio to other speech": 1}, fits)
    pairs = [
        [
            quoted(each["phrase"]),
            quoted(each["against"]),
            ratio(each["likelihood_ratio"]) + ", and they look the same on the lips" * each["same_visemes"],
        ]
        for each in job.ratios
    ]
    yield Table({"Phrase": 1, "Against": 1, "Ratio": 1}, pairs)


def _gaps(dossier: Dossier) -> Iterator[Block]:
    gaps = [(look.clip.id, gap) for look in dossier.looks for gap in look.reach.unread]
    if not gaps:
        return
    yield heading("What could not be read")
    yield Text("Anything, or nothing, may have been said in these stretches.")
    rows = [[_when(dossier, clip_id, gap.start, gap.end), gap.detail] for clip_id, gap in gaps]
    yield Table({"Time": 1.15, "Why": 3}, rows)


def _clock_time(clock: Clock, seconds: float) -> str:
    """With no offset from UTC, which the exhibit gives."""
    return clock.at(seconds)[:23].replace("T", " ")
