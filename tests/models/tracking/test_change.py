import numpy as np
import pytest

from v2t_models.tracking.change import mouth_change
from v2t_models.tracking.landmarks import TRACKED, FaceView


def test_change_is_a_share_of_the_contrast_around_the_mouth():
    view = FaceView(np.empty(0), np.full((TRACKED, 2), 50.0), np.eye(2, 3))
    after = np.full((100, 100), 80, np.uint8)
    after[50:] = 120
    assert mouth_change(after + 10, after, view) == pytest.approx(10 / 20)
    elsewhere = after.copy()
    elsewhere[:25] = 0
    assert mouth_change(elsewhere, after, view) == 0
