"""ELAN's annotation files, read with lxml: pympi takes only a path, and its parser expands entities."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from v2t_models.transcripts.record import Passage, Record, damaged
from v2t_models.transcripts.safe_xml import Element, root_of
from v2t_models.transcripts.tiers import Tier, is_named_for_speech, speaker_in, tiers_record

_KIND = "ELAN file"

Spans = dict[str | None, tuple[float | None, float | None]]
"""The start and end of each annotation that has its own, by its id, in seconds."""


def is_elan(text: str) -> bool:
    return "<ANNOTATION_DOCUMENT" in text[:10_000]


def elan_record(text: str) -> Record:
    root = root_of(text.lstrip().encode(), _KIND)
    spans = _spans(root)
    by_parent: defaultdict[str | None, list[Tier]] = defaultdict(list)
    for tier in root.iterfind("TIER"):
        by_parent[tier.get("PARENT_REF")].append(_tier(tier, spans))
    return tiers_record(
        [tier for top in by_parent[None] for tier in _spoken(top, by_parent.pop(top.name, []))]
    )


def _spoken(top: Tier, dependents: list[Tier]) -> Iterator[Tier]:
    """Dependent tiers repeat or translate their parent, unless it only marks out the utterances."""
    is_filled = any(interval.text.strip() for interval in top.intervals)
    if is_filled and not re.match(r"(?i)(?:ref|id)(?![a-z])", top.name):
        yield top
        return
    speaker = top.participant or speaker_in(top.name.rpartition("@")[2] if "@" in top.name else "")
    for tier in filter(is_named_for_speech, dependents):
        yield replace(tier, participant=tier.participant or speaker or speaker_in(top.name))


def _spans(root: Element) -> Spans:
    try:
        seconds = {
            slot.get("TIME_SLOT_ID"): int(value) / 1000
            for slot in root.iter("TIME_SLOT")
            if (value := slot.get("TIME_VALUE"))
        }
    except (ValueError, OverflowError):
        raise damaged(_KIND) from None
    return {
        each.get("ANNOTATION_ID"): (
            seconds.get(each.get("TIME_SLOT_REF1")),
            seconds.get(each.get("TIME_SLOT_REF2")),
        )
        for each in root.iter("ALIGNABLE_ANNOTATION")
    }


def _tier(tier: Element, spans: Spans) -> Tier:
    intervals = []
    for annotation in tier.iterfind("ANNOTATION/*"):
        start, end = spans.get(
            annotation.get("ANNOTATION_REF") or annotation.get("ANNOTATION_ID"), (None, None)
        )
        intervals.append(Passage(annotation.findtext("ANNOTATION_VALUE") or "", start=start, end=end))
    return Tier(tier.get("TIER_ID", ""), tuple(intervals), tier.get("PARTICIPANT", "").strip() or None)
