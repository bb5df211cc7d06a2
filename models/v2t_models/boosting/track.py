"""What the classifiers see of the lips: a few bytes a frame, and windows of them that are a word long."""

import numpy as np

from v2t_models.arrays import Floats, Integers

MODES = 40
"""The first of the AAM's: all those of the tracked landmarks' shape, and the strongest of appearance."""
_MOVING = 16
"""The modes whose change from one moment to the next is a feature too."""
_LEVELS = 24
"""Steps of a byte in one standard deviation."""
_WITHIN = np.linspace(0, 1, 5)
_AROUND = 9
"""Frames. The lips form a word before it is heard, and leave it after."""


def track_of(parameters: Floats, frames: int) -> Integers:
    """(frames, MODES), signed bytes, from normalised `parameters`, which are empty if nothing was seen."""
    track = np.zeros((frames, MODES), np.int8)
    if len(parameters):
        kept = parameters[:frames, :MODES]
        track[: len(kept), : kept.shape[1]] = np.rint(_LEVELS * kept).clip(-127, 127)
    return track


def no_track() -> Integers:
    return np.empty((0, MODES), np.int8)


def windows(track: Integers, spans: Floats | Integers, stride: int = 1) -> Floats:
    """(spans, features): the lips at seven moments of each of (spans, 2) frames, and their motion between.

    The moments stretch with the span, so a word looks alike at any pace. `track` has every `stride`th frame.
    """
    starts, ends = spans[:, :1], spans[:, 1:]
    moments = np.hstack([starts - _AROUND, starts + (ends - starts) * _WITHIN, ends + _AROUND])
    places = (moments / stride).clip(0, len(track) - 1)
    share = (places % 1).astype(np.float32)[..., None]
    lips = (1 - share) * track[np.floor(places).astype(int)] + share * track[np.ceil(places).astype(int)]
    motion = np.diff(lips[..., :_MOVING], axis=1)
    return np.hstack([each.reshape(len(spans), each.shape[1] * each.shape[2]) for each in (lips, motion)])
