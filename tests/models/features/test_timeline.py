import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from v2t_models.features.timeline import RATE, Fault, resampled, timeline_of
from v2t_models.results import Measurement


@pytest.mark.parametrize("rate", [12.5, 25, 29.97, 60])
def test_any_frame_rate_gives_the_same_features(rate):
    times = np.delete(np.arange(round(2 * rate)) / rate, 7)
    timeline = timeline_of(times, [None] * len(times))
    assert (len(timeline.seen), timeline.gaps) == (2 * RATE, ())
    values = resampled(times, np.sin(5 * times)[:, None], timeline)[:-6, 0]
    np.testing.assert_allclose(values, np.sin(5 * (np.arange(len(values)) + 0.5) / RATE), atol=0.02)


def test_gaps_say_why_and_long_ones_are_shortened():
    times = np.concatenate([np.arange(25), 2500 + np.arange(25)]) / 25
    timeline = timeline_of(times, [Fault("no_face")] * 5 + [None] * 45)
    assert [(gap.start, gap.end, gap.reason, gap.measured.value) for gap in timeline.gaps] == [
        (0, 0.2, "no_face", 0.2),
        (1, 100, "no_pictures", 99.04),
    ]
    assert timeline.edges[-1] == 101
    assert len(timeline.seen) == 4 * RATE
    assert timeline.seen.sum() == 1.8 * RATE


def test_a_slow_recorder_makes_one_gap_with_its_typical_rate():
    faults = [Fault("too_few_pictures", Measurement("pictures_per_second", rate, 6)) for rate in (1, 3, 2)]
    (gap,) = timeline_of(np.array([0.0, 1, 2]), faults).gaps
    assert (gap.start, gap.reason, gap.measured.value) == (0, "too_few_pictures", 2)


@settings(derandomize=True, deadline=None)
@given(
    st.lists(st.tuples(st.sampled_from([0.01, 0.04, 0.2, 0.6, 9]), st.booleans()), min_size=1, max_size=30)
)
def test_any_clip_gets_a_whole_timeline(pictures):
    times = np.cumsum([0, *(step for step, _ in pictures)])
    found = np.array([True, *(has_face for _, has_face in pictures)])
    timeline = timeline_of(times, [None if has_face else Fault("no_face") for has_face in found])
    assert (np.diff(timeline.edges) > 0).all()
    assert timeline.edges[0] == 0
    assert len(timeline.edges) == len(timeline.seen) + 1
    np.testing.assert_allclose(
        resampled(times[found], np.ones((found.sum(), 2)), timeline),
        np.ones((len(timeline.seen), 2)),
        rtol=1e-5,
    )
    for time in times[~found]:
        assert any(gap.start - 1e-3 <= time < gap.end for gap in timeline.gaps)
