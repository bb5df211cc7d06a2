import cv2
import numpy as np
import pytest

from v2t_models.errors import InputError
from v2t_models.simulation.camera import Camera, filmed, random_camera
from v2t_models.simulation.matching import match_conditions
from v2t_models.tracking.follow import follow
from v2t_models.tracking.landmarks import LIP_BOTTOM, LIP_TOP
from v2t_models.video.frames import Frame


def frames(pictures):
    return [Frame(number / 25, rgb) for number, rgb in enumerate(pictures)]


def test_a_slow_camera_keeps_its_share_of_the_pictures(drawn_face, footage):
    followed = list(follow(drawn_face.tracker, frames(footage.frames[:50])))
    kept = filmed(followed, Camera(0.5, 10, 0, 0, 20), drawn_face.tracker, np.random.default_rng(0))
    assert len(kept) in (20, 21)


@pytest.mark.parametrize("seed", range(6))
def test_the_lips_move_in_the_recording_as_they_did_before_the_camera(drawn_face, footage, seed):
    """An encoder that reorders pictures must not part them from their times."""
    rng = np.random.default_rng(seed)
    camera, followed = random_camera(rng), list(follow(drawn_face.tracker, frames(footage.frames)))
    openings = [
        {each.time: np.ptp(each.view.shape[[LIP_TOP, LIP_BOTTOM], 1]) for each in recording}
        for recording in (followed, filmed(followed, camera, drawn_face.tracker, rng))
    ]
    assert np.corrcoef([openings[0][time] for time in openings[1]], list(openings[1].values()))[0, 1] > 0.9


def test_matching_finds_the_size_rate_light_and_noise_of_a_clip(drawn_face, footage):
    rng, clean = np.random.default_rng(0), frames(footage.frames)
    small = np.array(
        [cv2.resize(rgb, None, fx=0.6, fy=0.6, interpolation=cv2.INTER_AREA) for rgb in footage.frames[::2]]
    )
    poor = (0.5 * small + rng.normal(0, 6, (*small.shape[:3], 1))).clip(0, 255).astype(np.uint8)
    matched, plain = (
        match_conditions(drawn_face, clip, None, clean, rng)
        for clip in (frames(np.repeat(poor, 2, axis=0)), clean)
    )
    assert (matched.scale / plain.scale, matched.rate, plain.rate) == pytest.approx((0.6, 12.5, 25), rel=0.1)

    def typical(conditions, setting):
        return np.median([getattr(camera, setting) for camera in conditions.cameras])

    assert typical(matched, "gain") < 0.7 * typical(plain, "gain")
    assert typical(matched, "noise") > typical(plain, "noise")


def test_a_clip_with_no_face_cannot_be_matched(drawn_face, footage):
    with pytest.raises(InputError, match="No face"):
        match_conditions(
            drawn_face,
            frames(footage.frames[:9] * 0),
            None,
            frames(footage.frames),
            np.random.default_rng(0),
        )
