"""Praat's TextGrid and ELAN's EAF, which have the same tiers."""

from collections.abc import Iterable
from typing import IO, NamedTuple
from urllib.parse import quote

from praatio.utilities.textgrid_io import getTextgridAsStr
from pympi import Elan

from v2t.exports.bands import ratio
from v2t.exports.cautions import cautions, not_read
from v2t.exports.dossier import Dossier
from v2t.exports.findings import Mark
from v2t.exports.writing import milliseconds, one_line


class _Interval(NamedTuple):
    start: int
    end: int
    """Milliseconds."""
    label: str


def write_textgrid(dossier: Dossier, out: IO[bytes]) -> None:
    tiers = _tiers(dossier)
    extent = {"xmin": 0.0, "xmax": max(each.end for tier in tiers.values() for each in tier) / 1000}
    grid = [
        {"class": "IntervalTier", "name": name, **extent}
        | {"entries": [(start / 1000, end / 1000, label) for start, end, label in tier]}
        for name, tier in tiers.items()
    ]
    out.write(getTextgridAsStr(extent | {"tiers": grid}, "long_textgrid", includeBlankSpaces=True).encode())


def write_eaf(dossier: Dossier, out: IO[bytes]) -> None:
    eaf = Elan.Eaf(author="v2t, by machine lip-reading")
    eaf.adocument["DATE"] = dossier.at.isoformat(timespec="seconds")
    eaf.header["TIME_UNITS"] = "milliseconds"
    eaf.remove_tier("default")
    name = quote(dossier.looks[0].clip.file.name or "clip", safe="")
    eaf.add_linked_file(f"file:///{name}", f"./{name}", "video/*")
    for tier, intervals in _tiers(dossier).items():
        eaf.add_tier(tier)
        for interval in intervals:
            eaf.add_annotation(tier, *interval)
    eaf.properties = [("lastUsedAnnotationId", eaf.maxaid)]
    out.write(b'<?xml version="1.0" encoding="UTF-8"?>\n' + Elan.to_string(eaf).encode())


def _tiers(dossier: Dossier) -> dict[str, list[_Interval]]:
    marks = dossier.marks
    labelled = {
        "notice": [(*dossier.span, " ".join([*cautions(dossier), dossier.origin]))],
        "hits" if dossier.kind == "search" else "words": [(m.start, m.end, m.shown) for m in marks],
        "confidence": [(mark.start, mark.end, _strength(mark)) for mark in marks],
        "alternatives": [(mark.start, mark.end, mark.rivals) for mark in marks if mark.alternatives],
        "gaps": [(gap.start, gap.end, f"{not_read(gap)} {gap.detail}") for gap in dossier.gaps]
        + [(gap.start, gap.end, "[not searched]") for gap in dossier.unexamined],
        "reviews": [(each.start, each.end, each.sentence) for each in dossier.remarks],
    }
    return {
        f"{name} {number}" if number > 1 else name: lane
        for name, entries in labelled.items()
        for number, lane in enumerate(_lanes(entries), 1)
    }


def _strength(mark: Mark) -> str:
    return (
        f"{mark.strength}, ratio {ratio(mark.likelihood_ratio)}" if mark.likelihood_ratio else mark.strength
    )


def _lanes(entries: Iterable[tuple[float, float, str]]) -> list[list[_Interval]]:
    """A tier's intervals may not overlap, so those that do go on further tiers."""
    lanes: list[list[_Interval]] = [[]]
    for start, end, label in sorted(entries, key=lambda entry: entry[0]):
        first = milliseconds(start)
        lane = next((lane for lane in lanes if not lane or lane[-1].end <= first), None)
        if lane is None:
            lanes.append(lane := [])
        lane.append(_Interval(first, max(milliseconds(end), first + 1), one_line(label)))
    return lanes
