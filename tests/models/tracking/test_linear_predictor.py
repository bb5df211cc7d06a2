import cv2
import numpy as np

from v2t_models.tracking.linear_predictor import predict, select_members, train_flock, windows


def test_a_flock_finds_its_landmark_in_other_light():
    rng = np.random.default_rng(0)
    texture = cv2.GaussianBlur(rng.normal(0, 1, (60, 60)), (0, 0), 3)
    grey = (128 + 40 * texture / texture.std()).clip(0, 255).astype(np.uint8)
    landmark = np.array([30.3, 29.6])
    values, centres = windows(grey, landmark + rng.uniform(-3, 3, (2000, 2)))
    flock = train_flock(values, landmark - centres, rng)
    for start in landmark + rng.uniform(-2, 2, (20, 2)):
        assert np.abs(predict(flock[None], grey // 2 + 30, start[None]) - landmark).max() < 0.5


def test_selection_takes_errors_that_cancel_and_rejects_the_rest():
    wobble = np.array([1.0, -1, 1, -1])
    assert sorted(select_members(np.array([np.full(4, 5.0), wobble, -1.1 * wobble, np.full(4, 3.0)]))) == [
        1,
        2,
    ]
