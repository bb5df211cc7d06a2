import math

import pytest

from tests.support.scenes import filmed, pasted, spans, stranger
from v2t_models.errors import InputError
from v2t_models.faces.drawn import drawn_face


@pytest.fixture(scope="module")
def video(footage, tmp_path_factory):
    """On the left, a face throughout. On the right, a tiny one from frame 10, and a stranger from 30."""
    own = footage.frames[:40]
    tiny = [own[0, :10, :10]] * 10 + [*own[10:30], *stranger(own[30:])]
    scenes = [pasted((720, 400), (a, 0, 0, 1), (b, 500, 250, 0.22)) for a, b in zip(own, tiny, strict=True)]
    return filmed(tmp_path_factory.mktemp("drawn"), scenes)


@pytest.mark.parametrize("box", [(524, 262, 24, 30), (380, 60, 330, 330), (480, 200, 300, 300)])
def test_a_tight_or_loose_box_gives_its_face_until_it_is_lost(video, box):
    face = drawn_face(video, box)
    assert spans([face]) == [(10, 29)]
    assert 500 < face.track.box[0] < 550


def test_the_track_keeps_to_the_time_range(video):
    assert spans([drawn_face(video, (100, 50, 120, 150), 0.39, 1.01)]) == [(10, 25)]


@pytest.mark.parametrize(
    ("box", "start", "code"),
    [
        ((720, 0, 50, 50), 0, "bad_box"),
        ((100, 50, 0, 50), 0, "bad_box"),
        ((100, 50, 50, math.nan), 0, "bad_box"),
        ((0, 300, 90, 90), 0, "no_face"),
        ((100, 50, 120, 150), 9, "no_face"),
        ((0, 0, 720, 400), 0.6, "face_not_chosen"),
    ],
)
def test_a_box_that_means_no_one_face_is_refused(video, box, start, code):
    with pytest.raises(InputError) as caught:
        drawn_face(video, box, start)
    assert caught.value.code == code
