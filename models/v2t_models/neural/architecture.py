"""The network: a layer on each picture and its change, then dilated convolutions over time.

It is written against the array API, so JAX trains it and NumPy reads with it, with nothing to compile.
"""

from typing import Any

import numpy as np

from v2t_models.arrays import Floats
from v2t_models.features.timeline import PICTURE_STRIDE

Array = Any
"""NumPy's or JAX's."""
Weights = dict[str, Array]

WIDTH = 192
DILATIONS = 1, 2, 1
"""A fifth of a second each way. With more, the network learns the enrolment's word orders."""
_PICTURE_WIDTH = 256
_CHANGE_GAIN = 3.0


def initial_weights(components: int, modes: int, classes: int, rng: np.random.Generator) -> Weights:
    layers = {
        "picture": (2 * components, _PICTURE_WIDTH, 1.0),
        "embedding": (_PICTURE_WIDTH, WIDTH, 1.0),
        "aam": (modes, WIDTH, 0.3),
        **{f"time {place}": (3 * WIDTH, WIDTH, 1.0) for place in range(len(DILATIONS))},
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

    change = _CHANGE_GAIN * (pictures - xp.concat([pictures[:, :1], pictures[:, :-1]], axis=1))
    hidden = xp.maximum(layer("picture", xp.concat([pictures, change], axis=-1)), 0)
    hidden = normalised(layer("embedding", hidden)) + layer("aam", parameters)
    for place, reach in enumerate(DILATIONS):
        padded = xp.pad(normalised(hidden) * masks[place], ((0, 0), (reach, reach), (0, 0)))
        taps = xp.concat([padded[:, start : start + count] for start in (0, reach, 2 * reach)], axis=-1)
        hidden = hidden + xp.maximum(layer(f"time {place}", taps), 0)
    return layer("output", normalised(hidden) * masks[-1]).reshape(clips, PICTURE_STRIDE * count, -1)
