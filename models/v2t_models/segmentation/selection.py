"""Takes that are sound in themselves, and still are not learned from."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import compress

import numpy as np

from v2t_models.limits import MAX_LEARNED_SECONDS
from v2t_models.results import LeftOut
from v2t_models.segmentation.phrases import MARGIN
from v2t_models.segmentation.takes import Take, merged


def selected(takes: Sequence[Take]) -> tuple[list[Take], list[LeftOut]]:
    """The takes that a model learns from."""
    distinct, repeats = without_repeats(takes)
    kept, spare = within_limit(distinct)
    return kept, repeats + spare


def without_repeats(takes: Sequence[Take]) -> tuple[list[Take], list[LeftOut]]:
    """A take that is held out while its twin is learned would flatter the validation."""
    earlier: dict[str, list[Take]] = defaultdict(list)
    kept, repeats = [], []
    for take in takes:
        same_file = earlier[take.recording.video.sha256]
        if twin := next((each for each in same_file if _overlap(each, take)), None):
            repeats.append(take.left_out("repeated_clip", f"It is the same footage as {twin.name}."))
        else:
            same_file.append(take)
            kept.append(take)
    return kept, merged(repeats, kept)


def within_limit(takes: Sequence[Take]) -> tuple[list[Take], list[LeftOut]]:
    """Thinned evenly, so that every sitting and every light stays in."""
    share = MAX_LEARNED_SECONDS / max(sum(take.seconds for take in takes), MAX_LEARNED_SECONDS)
    chosen, credit = np.zeros(len(takes), bool), 0.0
    for place, take in enumerate(takes):
        credit += share * take.seconds
        chosen[place] = credit >= take.seconds
        credit -= chosen[place] * take.seconds
    spare: Counter[str] = Counter()
    for take in compress(takes, ~chosen):
        spare[take.name] += round(take.seconds)
    detail = f"is not needed: a model learns from {MAX_LEARNED_SECONDS // 60} minutes, evenly spread."
    left_out = [
        LeftOut(name, "enough_footage", f"About {seconds} s of it {detail}")
        for name, seconds in spare.items()
    ]
    return list(compress(takes, chosen)), left_out


def _overlap(first: Take, second: Take) -> bool:
    """By more than the silence at their edges."""
    shared = min(first.end, second.end) - max(first.start, second.start)
    return shared > min(MARGIN, first.seconds / 2, second.seconds / 2)
