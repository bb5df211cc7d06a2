from uuid import uuid4

import pytest

from v2t.clips.targets import Target
from v2t.searches.ranking import Placed, ranked
from v2t_models.spotting.results import Hit

CLIP, LEFT, RIGHT = uuid4(), (uuid4(),), (uuid4(),)
BEST = Hit("blue", 1.75, 2.25, 0.9, 100)


def hits_of(found):
    every = (
        Placed(target, next(iter(target.face_ids), None), hit) for target in found for hit in found[target]
    )
    return [placed.hit for placed in ranked(every)]


def test_hits_are_best_first_across_targets_with_ties_by_likelihood_ratio():
    tied, worst = Hit("red", 0, 1, 0.9, 50), Hit("red", 3, 4, 0.2, 900)
    assert hits_of({Target(CLIP): [tied, worst], Target(uuid4()): [BEST]}) == [BEST, tied, worst]


@pytest.mark.parametrize(
    ("target", "hit", "is_kept"),
    [
        (Target(CLIP, LEFT, start=2), Hit("blue", 2.0, 2.3, 0.5, 9), False),
        (Target(CLIP), Hit("blue", 1.75, 2.25, 0.5, 9), False),
        (Target(CLIP, RIGHT), Hit("blue", 1.75, 2.25, 0.5, 9), True),
        (Target(uuid4()), Hit("blue", 1.75, 2.25, 0.5, 9), True),
        (Target(CLIP, LEFT, start=1), Hit("Blue", 1.75, 2.25, 0.5, 9), True),
        (Target(CLIP, LEFT, start=1), Hit("blue", 2.2, 2.7, 0.5, 9), True),
    ],
    ids=["cut short", "the only face", "another face", "another clip", "another keyword", "said again"],
)
def test_what_two_targets_both_find_is_one_hit(target, hit, is_kept):
    assert hits_of({target: [hit], Target(CLIP, LEFT): [BEST]}) == ([BEST, hit] if is_kept else [BEST])


def test_nothing_is_dropped_from_a_single_target():
    overlapping = Hit("blue", 1.8, 2.3, 0.1, 2)
    assert hits_of({Target(CLIP): [BEST, overlapping]}) == [BEST, overlapping]
