import numpy as np
import pytest

from tests.support.scenes import frames_of, stranger, surveyed
from v2t_models.errors import InputError
from v2t_models.tracking.key_frames import labelled_views


def test_two_faces_with_none_chosen_are_refused(footage):
    with pytest.raises(InputError) as caught:
        labelled_views(frames_of(np.concatenate([footage.frames[:5]] * 2, axis=2)), 0.1)
    assert caught.value.code == "face_not_chosen"


def test_only_the_chosen_track_is_labelled_at_the_asked_interval(footage, tmp_path):
    pictures = [*footage.frames[:30], *stranger(footage.frames[30:40])]
    own, _ = surveyed(tmp_path, pictures)
    assert len(labelled_views(frames_of(pictures)[10:], 0.199, [own.track])) == 4
