import cv2
import numpy as np
import pytest

from tests.support.scenes import frames_of, pasted, stranger, surveyed
from v2t_models.geometry import similarity, transformed
from v2t_models.tracking.follow import follow
from v2t_models.tracking.landmarks import LIP_BOTTOM, LIP_TOP


def followed(face, pictures, chosen=(), first=0):
    return list(follow(face.tracker, frames_of(pictures)[first:], [each.track for each in chosen]))


def shown(tracked):
    return [number for number, frame in enumerate(tracked) if frame.view or frame.glimpse]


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


def test_frames_are_crowded_while_a_second_face_is_in_view(drawn_face, footage):
    pictures = np.concatenate([footage.frames[:38], footage.frames[:38][::-1]])
    visitor = np.full_like(pictures, 90)
    visitor[20:45] = pictures[20:45]
    tracked = followed(drawn_face, np.concatenate([pictures, visitor], axis=2))
    assert all(frame.crowded and not frame.view for frame in tracked[20:45])
    assert all(frame.view and not frame.crowded for frame in tracked[:13] + tracked[50:])


def test_a_face_in_one_frame_is_no_crowd(drawn_face, footage):
    flicker = np.full_like(footage.frames, 90)
    flicker[[0, 24]] = footage.frames[0]
    assert all(
        frame.view for frame in followed(drawn_face, np.concatenate([footage.frames, flicker], axis=2))
    )


def test_small_faces_in_a_large_frame_are_found_counted_and_chosen(drawn_face, footage, tmp_path):
    alone = [pasted((1920, 1080), (rgb, 1500, 800, 0.4)) for rgb in footage.frames[:13]]
    assert shown(followed(drawn_face, alone)) == list(range(13))
    both = [pasted((1920, 1080), (rgb, 1500, 800, 0.4), (rgb, 90, 90, 0.4)) for rgb in footage.frames[:26]]
    assert all(frame.crowded for frame in followed(drawn_face, alone + both)[13:])
    _, right = surveyed(tmp_path, both[:13])
    assert all(frame.view.frame_shape.min() > 800 for frame in followed(drawn_face, both[:13], [right]))


@pytest.mark.parametrize("theirs", [range(11, 12), range(11, 15), range(13, 29), range(2, 4), range(22, 40)])
@pytest.mark.parametrize("first", [0, 12])
def test_another_person_in_the_chosen_place_is_never_shown(drawn_face, footage, tmp_path, theirs, first):
    pictures = footage.frames[:40].copy()
    pictures[theirs] = stranger(pictures[theirs])
    chosen = surveyed(tmp_path, pictures)[0]
    own = [number - first for number in range(first, 40) if number not in theirs]
    found = shown(followed(drawn_face, pictures, [chosen], first))
    assert set(found) <= set(own)
    assert len(found) >= len(own) - 1


def test_several_tracks_are_followed_in_turn(drawn_face, footage, tmp_path):
    pictures = [pasted((640, 240), (rgb, 320 * (n >= 18), 0, 1)) for n, rgb in enumerate(footage.frames[:40])]
    early, late = surveyed(tmp_path, pictures)
    assert shown(followed(drawn_face, pictures, [late])) == list(range(18, 40))
    assert shown(followed(drawn_face, pictures, [late, early])) == list(range(40))
