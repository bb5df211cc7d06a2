import numpy as np
import pytest

from tests.support.faults import padded, resized, tracked
from v2t_models.simulation.camera import Camera
from v2t_models.simulation.copies import observe_with_copies


def filmed(face, pictures, camera):
    real, copies = observe_with_copies(
        face, tracked(face, pictures), lambda _: [camera], np.random.default_rng(0)
    )
    return real, copies[0]


def test_a_copy_past_the_limits_is_kept_with_its_own_conditions(drawn_face, footage):
    real, copy = filmed(drawn_face, footage.frames, Camera(0.28, 5, 0, 0, 18))
    assert copy.timeline is real.timeline
    assert (copy.mouths.shape, copy.parameters.shape) == (real.mouths.shape, real.parameters.shape)
    assert copy.conditions.true_lip_height_px == pytest.approx(0.28 * 12.4, rel=0.12)
    assert copy.conditions.pictures_per_second == pytest.approx(5, abs=0.3)


def test_a_copy_is_no_better_than_its_take(drawn_face, footage):
    real, copy = filmed(drawn_face, padded(resized(footage.frames, 0.4), 12.5), Camera(1, 30, 0, 3, 18))
    assert copy.conditions.true_lip_height_px <= real.conditions.true_lip_height_px
    assert copy.conditions.pictures_per_second == real.conditions.pictures_per_second == 12.5
