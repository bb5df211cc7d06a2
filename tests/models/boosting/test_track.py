import numpy as np
import pytest

from tests.support.planted import planted
from v2t_models.archive import load_archive, save_archive
from v2t_models.boosting.track import MODES, track_of, windows
from v2t_models.scored_clip import joined_clip
from v2t_models.scoring import Part


def test_a_word_looks_alike_at_any_pace_and_in_a_track_of_fewer_frames():
    def track(frames):
        return np.interp(np.arange(100), [30, 30 + frames], [0, 120])[:, None].repeat(MODES, 1)

    quick = windows(track(12), np.array([[30, 42]]))
    assert windows(track(36), np.array([[30, 66]])) == pytest.approx(quick)
    assert windows(track(36)[::3], np.array([[30, 66]]), 3) == pytest.approx(quick)


def test_extreme_parameters_do_not_wrap_round_and_none_give_a_still_track():
    assert track_of(np.array([[9.0], [-9.0]]), 2)[:, 0].tolist() == [127, -127]
    assert track_of(np.empty(0), 5).tolist() == [[0] * MODES] * 5


def test_a_track_is_cut_kept_and_joined_with_its_scores(tmp_path):
    clip = planted(". move five .")
    clip = clip.with_track(np.random.default_rng(0).normal(size=(len(clip.peaks), 68)))
    save_archive(Part((clip.between(0, 1), clip.between(1, 9))), tmp_path / "part")
    slices = load_archive(Part, tmp_path / "part").slices
    assert [len(each.track) for each in slices] == [len(each.peaks) for each in slices]
    assert np.array_equal(joined_clip(slices).track, clip.track)
