import cv2
import numpy as np
import pytest

from tests.support.scenes import filmed, pasted
from tests.support.talkers import in_company
from v2t_models.faces.survey import survey
from v2t_models.playback.mouth_track import mouth_track
from v2t_models.synthetic.footage import SIZE, draw_frames
from v2t_models.video.source import Video


def in_view(mouth):
    """The outer lips, in the stabilised view."""
    a, b, x, y = mouth.transform
    return (np.array(mouth.outer_lips) - (x, y)) @ np.linalg.inv([[a, -b], [b, a]]).T


@pytest.mark.parametrize("own", [True, False])
def test_a_moving_head_is_held_still(tmp_path, drawn_model, own):
    still = pasted((SIZE[0] + 80, SIZE[1]), (draw_frames(["set"], 0).frames[0], 0, 0, 1))
    moves = [
        cv2.getRotationMatrix2D((SIZE[0] / 2, 100), 0.4 * n, 1) + np.array([[0, 0, 2 * n], [0, 0, 0]])
        for n in range(25)
    ]
    pictures = [
        cv2.warpAffine(still, move, still.shape[1::-1], borderMode=cv2.BORDER_REPLICATE) for move in moves
    ]
    mouths = mouth_track(filmed(tmp_path, [*pictures, *[0 * still] * 3]), 0, drawn_model if own else None)
    assert [(each.frame, each.by_model) for each in mouths] == [(n, own) for n in range(25)]
    expected = np.array(mouths[0].outer_lips) @ moves[-1][:, :2].T + moves[-1][:, 2]
    assert np.abs(mouths[-1].outer_lips - expected).max() < 3
    held = np.array([in_view(each) for each in mouths])
    assert held.std(axis=0).max() < 1
    assert held.mean(axis=(0, 1)) == pytest.approx((40, 30), abs=4)


@pytest.mark.parametrize("own", [True, False])
def test_one_of_two_faces_is_followed_only_if_it_was_chosen(tmp_path, drawn_model, own):
    video, model = Video(in_company(tmp_path / "two.mp4")), drawn_model if own else None
    assert mouth_track(video, 0, model) == []
    left = min((face.track for face in survey(video)), key=lambda track: track.box[0])
    mouths = mouth_track(video, 0, model, [left])
    assert len(mouths) == len(video.index.times)
    assert max(x for each in mouths for x, _ in each.outer_lips) < SIZE[0]
