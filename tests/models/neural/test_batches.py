from itertools import islice

import numpy as np

from v2t_models.features.hilda import UNLABELLED
from v2t_models.neural.batches import MIXED, PICTURES, STRETCHES, batches
from v2t_models.neural.inputs import Inputs
from v2t_models.neural.splicing import Lesson
from v2t_models.recognition.composite import Alignment


def lesson(word, state, pictures):
    """A take whose middle third is one word, during which its pictures are bright. It starts with a gap."""
    during = np.arange(pictures) * 3 // pictures == 1
    mouths = np.where(during[:, None, None], np.full((40, 52), 64), -64).astype(np.int8)
    spans = 3 * np.array([[during.argmax(), during.argmax() + during.sum()]])
    alignment = Alignment(np.repeat(np.where(during, state, 1), 3), [(word, ())], spans)
    return Lesson(
        (Inputs(mouths, np.zeros((pictures, 2), np.float32)),), alignment, np.arange(3 * pictures) >= 3
    )


def test_labels_stay_with_their_pictures_however_short_the_takes():
    shown = list(
        islice(batches([lesson("long", 5, 90), lesson("short", 7, 12)], MIXED, np.random.default_rng(0)), 20)
    )
    states = np.array([batch.states for batch in shown])
    assert states.shape == (20, STRETCHES, 3 * PICTURES)
    assert set(states.ravel()) == {UNLABELLED, 1, 5, 7}
    bright = np.array([batch.pixels for batch in shown]).mean(axis=-1) > 0
    assert np.mean(bright == (states[..., 1::3] > 1)) > 0.95  # Slowed and frozen stretches are the rest.
    assert any({5, 7} <= set(stretch) for stretch in states[0])
