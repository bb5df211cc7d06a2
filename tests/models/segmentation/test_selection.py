from types import SimpleNamespace

import numpy as np

from v2t_models.limits import MAX_LEARNED_SECONDS
from v2t_models.segmentation.selection import within_limit, without_repeats
from v2t_models.segmentation.takes import Recording, Take


def takes(name, file, starts, seconds=3):
    recording = Recording(SimpleNamespace(sha256=file), (), name)
    return [Take(recording, ("word",), start, start + seconds) for start in starts]


def test_only_the_overlap_of_two_ranges_of_one_file_is_a_repeat():
    first, second = takes("first", "a", range(0, 30, 3)), takes("second", "a", np.arange(21.1, 45, 3))
    other = takes("other", "b", [0])
    kept, (repeat,) = without_repeats([*first, *second, *other])
    assert kept == [*first, *second[3:], *other]
    assert (repeat.name, repeat.code, repeat.start, repeat.end) == ("second", "repeated_clip", 21.1, 30.1)


def test_hours_of_enrolment_are_thinned_evenly():
    kept, (spare,) = within_limit(takes("long", "a", range(0, 4 * MAX_LEARNED_SECONDS, 3)))
    assert sum(take.seconds for take in kept) == MAX_LEARNED_SECONDS
    assert set(np.diff([take.start for take in kept])) == {12}
    assert (spare.code, f"{3 * MAX_LEARNED_SECONDS} s" in spare.detail) == ("enough_footage", True)


def test_an_enrolment_within_the_limit_is_kept_whole():
    short = takes("short", "a", range(600), 2.96)
    assert within_limit(short) == (short, [])
