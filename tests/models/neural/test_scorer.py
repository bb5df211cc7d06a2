import jax
import numpy as np

from v2t_models.neural import scorer as scoring
from v2t_models.neural.architecture import initial_weights, logits
from v2t_models.neural.heads import Heads
from v2t_models.recognition.units import choose_units


def test_training_and_reading_compute_the_same_network():
    rng = np.random.default_rng(0)
    weights = initial_weights(6, 4, 5, rng)
    inputs = rng.standard_normal((2, 20, 6), np.float32), rng.standard_normal((2, 20, 4), np.float32)
    with jax.default_matmul_precision("highest"):
        np.testing.assert_allclose(logits(weights, *inputs), jax.jit(logits)(weights, *inputs), atol=1e-4)


def test_a_long_clip_scores_the_same_in_blocks_as_whole(drawn_model, monkeypatch):
    rng = np.random.default_rng(0)
    mouths, parameters = (
        rng.integers(0, 255, (500, 40, 52), np.uint8),
        rng.standard_normal((1499, 68), np.float32),
    )
    whole = np.concatenate(list(drawn_model.scorer.blocks(mouths, parameters)))
    monkeypatch.setattr(scoring, "_BLOCK", 170)
    np.testing.assert_allclose(
        np.concatenate(list(drawn_model.scorer.blocks(mouths, parameters))), whole, atol=0.05
    )


def test_a_phone_that_was_never_enrolled_scores_as_its_viseme():
    units = choose_units("word-phones", [("bee", ("B", "IY")), ("fee", ("F", "IY"))])
    heads, (b, m, v) = Heads(units), (units.spell("x", (phone,))[0] for phone in ("B", "M", "V"))
    outputs = np.zeros((1, heads.classes), np.float32)
    outputs[0, units.states + heads.general_class[b]] = 12
    scores = heads.scores(outputs, (units.word_of > 0) / (units.word_of > 0).sum(), outputs * 0)[0]
    assert abs(scores[m] - scores[b]) < 1e-3
    assert scores[m] > scores[v] + 4
