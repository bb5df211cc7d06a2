import numpy as np
import pytest
from scipy.ndimage import gaussian_filter1d

from v2t_models.features.mouth import standardised
from v2t_models.features.normalisation import Normaliser
from v2t_models.features.observation import Observation
from v2t_models.features.timeline import timeline_of
from v2t_models.views.mapping import Simultaneous, train_mapping

PICTURES = 60


def seen(movement_seed, view_seed):
    """Each view is another linear picture of the same few movements."""
    movement = gaussian_filter1d(
        np.random.default_rng(movement_seed).normal(size=(3 * PICTURES, 4)), 3, axis=0
    )
    view = np.random.default_rng(view_seed)
    mouths = view.uniform(60, 200, 48) + 10 * movement[::3] @ view.normal(size=(4, 48))
    timeline = timeline_of(np.arange(PICTURES) / 25, [None] * PICTURES)
    parameters = (movement @ view.normal(size=(4, 5))).astype(np.float32)
    normaliser = Normaliser(view.normal(0, 9, 5), view.uniform(1, 5, 5))
    pictures, raw = (
        mouths.astype(np.uint8).reshape(-1, 6, 8),
        normaliser.mean + normaliser.deviation * parameters,
    )
    return Observation(timeline, parameters, pictures, None, np.empty(0, bool), raw, normaliser)


def likeness(first, second):
    return np.corrcoef(*((each - each.mean(axis=0)).ravel() for each in (first, second)))[0, 1]


def test_a_planted_transform_is_undone_in_footage_that_it_never_saw():
    mapping = train_mapping([Simultaneous(seen(take, 1), [seen(take, 2)]) for take in range(6)])
    other, truth = seen(99, 2), seen(99, 1)
    mapped = mapping(other)
    assert mapping.is_useful
    assert likeness(other.parameters, truth.parameters) < 0.6
    assert likeness(mapped.parameters, truth.parameters) > 0.9
    assert likeness(mapped.raw, truth.raw) > 0.9
    assert mapped.raw.mean(axis=0) == pytest.approx(truth.raw.mean(axis=0), abs=1)
    assert likeness(standardised(mapped.mouths), standardised(truth.mouths)) > 0.9


def test_a_mapping_between_unrelated_moments_is_measured_to_be_useless():
    assert not train_mapping(
        [Simultaneous(seen(take, 1), [seen(take + 9, 2)]) for take in range(6)]
    ).is_useful
