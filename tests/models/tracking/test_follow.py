import cv2
import numpy as np
import pytest

from v2t_models.errors import InputError
from v2t_models.geometry import similarity, transformed
from v2t_models.tracking.follow import follow
from v2t_models.tracking.landmarks import LIP_BOTTOM, LIP_TOP
from v2t_models.video.frames import Frame


def followed(face, pictures):
    return list(follow(face.tracker, (Frame(number / 25, rgb) for number, rgb in enumerate(pictures))))


def lip_errors(tracked, lips):
    found = np.array([frame.view.frame_shape[[LIP_TOP, LIP_BOTTOM]] for frame in tracked])
    return np.linalg.norm(found - lips[:, [2, 5]], axis=-1)


def test_the_predictors_alone_follow_known_motion(drawn_face, footage):
    centre, size = footage.lips[0, 0], footage.frames.shape[2:0:-1]
    waves = np.sin(np.arange(len(footage.frames)) / 6)
    moves = [similarity(1 + 0.1 * wave, 0.15 * wave, centre, centre + 10 * wave) for wave in waves]
    pictures = [cv2.warpAffine(rgb, move, size) for rgb, move in zip(footage.frames, moves, strict=True)]
    tracked = followed(drawn_face, pictures)
    assert not any(frame.restarted for frame in tracked)
    truth = np.array([transformed(move, lips) for move, lips in zip(moves, footage.lips, strict=True)])
    assert lip_errors(tracked, truth).mean() < 2


def test_the_generic_model_recovers_from_a_jump(drawn_face, footage):
    pictures, lips = footage.frames.copy(), footage.lips.copy()
    pictures[20:], lips[20:, :, 0] = np.roll(pictures[20:], 70, axis=2), lips[20:, :, 0] + 70
    tracked = followed(drawn_face, pictures)
    assert lip_errors(tracked, lips).max() < 5
    assert tracked[20].restarted
    assert not tracked[-1].restarted


@pytest.mark.parametrize("blank", [range(7), range(17, 18), range(9, 41)])
def test_exactly_the_blank_frames_have_no_view(drawn_face, footage, blank):
    pictures = footage.frames.copy()
    pictures[blank] = 128
    tracked = followed(drawn_face, pictures)
    assert [number for number, frame in enumerate(tracked) if frame.view is None] == list(blank)


def test_a_second_face_that_arrives_later_stops_the_tracking(drawn_face, footage):
    late = footage.frames.copy()
    late[:20] = 90
    with pytest.raises(InputError) as caught:
        followed(drawn_face, np.concatenate([footage.frames, late], axis=2))
    assert caught.value.code == "face_not_chosen"
