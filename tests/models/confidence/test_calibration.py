import numpy as np
import pytest
from scipy.special import expit

from v2t_models.confidence.calibration import Logistic, fitted

START = Logistic((1.0, 0.0))


def test_planted_weights_are_recovered_beside_known_offsets():
    rng = np.random.default_rng(0)
    features, offsets = rng.normal(0, 3, (20_000, 1)), rng.normal(-2, 1, 20_000)
    right = rng.random(20_000) < expit(0.4 * features[:, 0] + 1.5 + offsets)
    assert fitted(START, features, right, offsets).weights == pytest.approx((0.4, 1.5), abs=0.06)


@pytest.mark.parametrize("count", [0, 50])
def test_with_no_errors_to_learn_from_the_weights_stay_near_their_start(count):
    weights = fitted(START, np.full((count, 1), 6.0), np.ones(count, bool)).weights
    assert weights == pytest.approx(START.weights, abs=0.1)
