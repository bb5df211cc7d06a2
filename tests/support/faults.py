"""Faults to plant in RGB pictures, and what is then observed."""

import cv2
import numpy as np

from v2t_models.features.observation import observe
from v2t_models.tracking.follow import follow
from v2t_models.video.frames import Frame


def tracked(face, pictures, rate=25):
    return list(follow(face.tracker, (Frame(number / rate, rgb) for number, rgb in enumerate(pictures))))


def observed(face, pictures, rate=25):
    return observe(face, tracked(face, pictures, rate))


def reasons(observation):
    return [gap.reason for gap in observation.timeline.gaps]


def resized(pictures, factor, method=cv2.INTER_AREA):
    return np.array([cv2.resize(rgb, None, fx=factor, fy=factor, interpolation=method) for rgb in pictures])


def noisy(pictures, levels):
    noise = np.random.default_rng(0).standard_normal((*pictures.shape[:3], 1), np.float32)
    return (pictures + levels * noise).clip(0, 255).astype(np.uint8)


def padded(pictures, rate):
    """`rate` pictures a second from 25, repeated to make 25 again."""
    ticks = np.floor(np.arange(len(pictures)) * rate / 25)
    return pictures[np.searchsorted(ticks, ticks)]
