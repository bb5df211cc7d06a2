"""The sections of a report, in order."""

from collections import Counter
from collections.abc import Iterator, Sequence

from v2t.clips.tables import Clip
from v2t.comparisons.tables import Comparison
from v2t.exports.background import Background
from v2t.exports.bands import Band, band_of
from v2t.exports.cautions import FALLIBLE, cautions, cautions_on, general_cautions
from v2t.exports.dossier import Dossier
from v2t.exports.history import verdict_of
from v2t.exports.report import footage, method, requests, results
from v2t.exports.report.blocks import Block, Notice, Still, Table, Text, facts, heading
from v2t.exports.writing import counted, moment, shortened

_NO_STANDARD = (
    "This report was made by software. It is no expert's opinion, and claims compliance with no standard."
)
_MANY_MARKS = 200
_AUTHORITY_CHARACTERS = 400
"""More would push the cautions off the first page."""


def full_report(dossier: Dossier, background: Background, stills: Sequence[Still]) -> Iterator[Block]:
    yield _title(dossier)
    yield Notice("Read this first", [FALLIBLE, *_enrolment_warnings(dossier), _NO_STANDARD])
    yield _particulars(dossier, background)
    yield from _summary(dossier, background)
    found = [*results.findings(dossier), *results.reviews(dossier)]
    grounds = [
        *method.errors(dossier, background),
        *footage.exhibits(dossier),
        *footage.quality(dossier, stills),
        *method.method(dossier, background),
        *requests.supplied(dossier, background),
        *requests.history(dossier, background),
    ]
    if len(dossier.marks) > _MANY_MARKS:
        yield Text("The result is long, so it comes after the sections on what it rests on.")
        yield from grounds + found
    else:
        yield from found + grounds
    yield from results.word_by_word(dossier)
    yield from footage.enrolment_footage(background)


def short_report(dossier: Dossier) -> Iterator[Block]:
    yield _title(dossier)
    yield Text(dossier.origin)
    for clip_id, clip in dossier.clips.items():
        yield Text(f"{dossier.clip_names[clip_id]}: {_label(clip)}, SHA-256 {clip.file.sha256}")
    yield Notice("Read this first", cautions(dossier))
    yield from results.findings(dossier)
    if dossier.remarks:
        yield from results.reviews(dossier)


def _title(dossier: Dossier) -> Text:
    return Text(f"Machine lip-reading: {'keyword ' * (dossier.kind == 'search')}{dossier.kind}", "title")


def _label(clip: Clip) -> str:
    return clip.exhibit_reference or clip.file.name or str(clip.id)


def _enrolment_warnings(dossier: Dossier) -> list[str]:
    warned = {look.clip.id: look.enrolment_warning for look in dossier.looks if look.enrolment_warning}
    names = f"{', '.join(dossier.clip_names[each] for each in warned)}: " * (len(dossier.clips) > 1)
    return [names + warning for warning in set(warned.values())]


def _particulars(dossier: Dossier, background: Background) -> Table:
    job, (first, *more) = dossier.job, dossier.clips.values()
    return facts(
        {
            "Case": background.case.reference,
            "Legal authority": shortened(background.case.authority, _AUTHORITY_CHARACTERS),
            "Person": f"{background.subject} (as the operator states: the software identifies nobody)",
            "Footage": counted(len(dossier.clips), "clip") if more else _label(first),
            dossier.kind.capitalize(): str(job.id),
            "Asked for": f"{moment(job.created_at)}, by {background.asked_by}",
            "Exported": f"{moment(dossier.at)}, by {dossier.exporter}",
        }
    )


def _summary(dossier: Dossier, background: Background) -> Iterator[Block]:
    yield heading("In short")
    yield Text(_outcome(dossier))
    if len(dossier.looks) == 1:
        (look,) = dossier.looks
        yield from (Text(line) for line in cautions_on(dossier, look, True) if line != look.enrolment_warning)
    yield from map(Text, general_cautions(dossier))
    yield Text(
        f"Opinions from reviewers: {len(dossier.remarks) or 'none'}. "
        f"Other examinations of the same footage: {len(background.others) or 'none'}."
    )
    if len(dossier.looks) > 1:
        rows = [
            [
                f"{dossier.clip_names[look.clip.id]}\n{_label(look.clip)}",
                " ".join(cautions_on(dossier, look, True)),
            ]
            for look in dossier.looks
        ]
        yield Table({"Clip": 1, "Coverage": 3.1}, rows)


def _outcome(dossier: Dossier) -> str:
    if isinstance(dossier.job, Comparison):
        return verdict_of(dossier.job)
    noun = "hit" if dossier.kind == "search" else "word"
    if not dossier.marks:
        return f"The machine gave no {noun}s."
    counts = Counter(band_of(mark.confidence) for mark in dossier.marks)
    shares = ", ".join(f"{counts[band]:,} {band}" for band in Band)
    return f"The machine gave {counted(len(dossier.marks), noun)}: {shares}."
