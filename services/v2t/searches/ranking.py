"""The hits of many targets as one list."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple
from uuid import UUID

from v2t.clips.targets import Target
from v2t_models.spotting.results import Hit


class Placed(NamedTuple):
    target: Target
    face_id: UUID | None
    """Of the target's tracks, the one that the hit is on."""
    hit: Hit


def ranked(every: Iterable[Placed]) -> list[Placed]:
    """Best first. Where targets overlap and find the same thing, only the best of those hits is kept."""
    kept = []
    by_second: defaultdict[tuple[UUID, str, int], list[Placed]] = defaultdict(list)
    for placed in sorted(every, key=lambda each: (-each.hit.confidence, -each.hit.likelihood_ratio)):
        target, _, hit = placed
        seconds = [by_second[target.clip_id, hit.keyword, n] for n in range(int(hit.start), int(hit.end) + 1)]
        if not any(_is_repeat(placed, better) for second in seconds for better in second):
            kept.append(placed)
            for second in seconds:
                second.append(placed)
    return kept


def _is_repeat(one: Placed, other: Placed) -> bool:
    """Of two hits for one keyword in one clip. A target with no face has the only one that is in view."""
    faces = {one.face_id, other.face_id} - {None}
    shared = min(one.hit.end, other.hit.end) - max(one.hit.start, other.hit.start)
    shorter = min(one.hit.end - one.hit.start, other.hit.end - other.hit.start)
    return one.target != other.target and len(faces) < 2 and shared >= shorter / 2
