import numpy as np
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

from v2t_models.features.hilda import UNLABELLED, discriminants, train_hilda
from v2t_models.features.normalisation import deltas, train_normaliser


def test_discriminants_agree_with_scikit_learn():
    rng = np.random.default_rng(0)
    labels = np.tile(np.arange(4), 300)
    frames = rng.normal(0, 1, (1200, 6)) * [1, 1, 2, 2, 1, 1] + rng.normal(0, 1, (4, 6))[labels]
    junk, unlabelled = rng.normal(9, 9, (50, 6)), np.full(50, UNLABELLED)
    ours = frames @ discriminants(
        [frames[:500], junk, frames[500:]], [labels[:500], unlabelled, labels[500:]], 2
    )
    theirs = LinearDiscriminantAnalysis(n_components=2).fit_transform(frames, labels)
    assert np.abs(np.corrcoef(ours.T, theirs.T).diagonal(2)).min() > 0.999


def test_hilda_separates_what_only_motion_can():
    phase = np.arange(3000) * 0.15
    frames = np.column_stack([np.sin(phase), np.zeros(3000)]) + np.random.default_rng(0).normal(
        0, 0.1, (3000, 2)
    )
    opening = (np.cos(phase) > 0).astype(int)
    assert abs(np.corrcoef(train_hilda([frames], [opening])(frames)[:, 0], opening)[0, 1]) > 0.85


def test_deltas_are_the_slope():
    np.testing.assert_allclose(deltas(np.arange(20.0)[:, None] * [2, -1])[3:-3], [[2, -1]] * 14, rtol=1e-5)


def test_normalisation_takes_out_most_of_a_change_of_light():
    frames = np.random.default_rng(0).normal(5, 3, (900, 2)).astype(np.float32)
    normaliser = train_normaliser(frames)
    np.testing.assert_allclose(normaliser(frames).std(axis=0), 1, atol=0.02)
    assert np.abs(normaliser(frames + 3) - normaliser(frames)).max() < 0.1
