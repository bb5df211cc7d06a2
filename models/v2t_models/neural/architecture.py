"""The network: a layer on each picture and its changes, then gated, dilated convolutions over time.

It is written against the array API, so JAX trains it and NumPy reads with it, with nothing to compile.
"""

from typing import Any

import numpy as np

from v2t_models.arrays import Floats
from v2t_models.features.timeline import PICTURE_STRIDE

Array = Any
"""NumPy's or JAX's."""
Weights = dict[str, Array]

COMPONENTS = WIDTH = 192
DILATIONS = 1, 2, 1
"""A fifth of a second each way. With more, the network learns the enrolment's word orders."""
_PICTURE_WIDTH = 256
_CHANGE_GAIN = 3.0


def initial_weights(components: int, modes: int, classes: int, rng: np.random.Generator) -> Weights:
    layers = {
        "picture": (3 * components, 2 * _PICTURE_WIDTH, 1.0),
        "embedding": (_PICTURE_WIDTH, WIDTH, 1.0),
        "aam": (modes, WIDTH, 0.3),
        **{f"time {place}": (3 * WIDTH, 2 * WIDTH, 1.0) for place in range(len(DILATIONS))},
        "output": (WIDTH, PICTURE_STRIDE * classes, 0.3),
    }
    weights: dict[str, Floats] = {}
    for name, (inputs, outputs, gain) in layers.items():
        weights[name] = rng.normal(0, gain * np.sqrt(2 / inputs), (inputs, outputs)).astype(np.float32)
        weights[f"{name} bias"] = np.zeros(outputs, np.float32)
    return weights


def logits(weights: Weights, pictures: Array, parameters: Array, dropout: Array = None) -> Array:
    """(clips, pictures, components) and (clips, pictures, modes) to (clips, feature frames, classes).

    `dropout` holds a mask for each convolution and one for the output.
    """
    xp = pictures.__array_namespace__()
    clips, count, _ = pictures.shape
    masks = [1.0] * (len(DILATIONS) + 1) if dropout is None else dropout

    def layer(name: str, values: Array) -> Array:
        flat = values.reshape(clips * count, -1) @ weights[name] + weights[f"{name} bias"]
        return flat.reshape(clips, count, -1)

    def normalised(values: Array) -> Array:
        return values / xp.sqrt(xp.mean(values * values, axis=-1, keepdims=True) + 1e-5)

    def gated(values: Array) -> Array:
        """A gated linear unit (Dauphin et al. 2017). The gate is a sigmoid that cannot overflow."""
        half = values.shape[-1] // 2
        return values[..., :half] * (0.5 + 0.5 * xp.tanh(0.5 * values[..., half:]))

    changes = _CHANGE_GAIN * xp.diff(pictures, axis=1, prepend=pictures[:, :1], append=pictures[:, -1:])
    hidden = gated(layer("picture", xp.concat([pictures, changes[:, :-1], changes[:, 1:]], axis=-1)))
    hidden = normalised(layer("embedding", hidden)) + layer("aam", parameters)
    for place, reach in enumerate(DILATIONS):
        padded = xp.pad(normalised(hidden) * masks[place], ((0, 0), (reach, reach), (0, 0)))
        taps = xp.concat([padded[:, start : start + count] for start in (0, reach, 2 * reach)], axis=-1)
        hidden = hidden + gated(layer(f"time {place}", taps))
    return layer("output", normalised(hidden) * masks[-1]).reshape(clips, PICTURE_STRIDE * count, -1)
