"""Scenes made of the drawn talker, for tests of which face is whose."""

import cv2
import numpy as np

from v2t_models.faces.survey import survey
from v2t_models.synthetic.footage import RATE, write_video
from v2t_models.video.frames import Frame
from v2t_models.video.source import Video


def stranger(pictures):
    """The talker with white hair and brows, which the tracker follows all the same."""
    other = np.array(pictures)
    hair = (other.max(axis=-1) < 125) & (np.arange(other.shape[1]) < 88)[:, None]
    other[hair] = 235
    return other


def pasted(size, *parts):
    """A grey picture of (width, height), with each (picture, left, top, scale) over the last."""
    scene = np.full((size[1], size[0], 3), 120, np.uint8)
    for picture, left, top, scale in parts:
        small = cv2.resize(picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
        scene[top : top + small.shape[0], left : left + small.shape[1]] = small
    return scene


def frames_of(pictures):
    return [Frame(number / RATE, rgb) for number, rgb in enumerate(pictures)]


def filmed(folder, pictures):
    write_video(folder / "scene.mp4", pictures)
    return Video(folder / "scene.mp4")


def surveyed(folder, pictures):
    return survey(filmed(folder, pictures))


def spans(faces):
    """Each track's first and last frame."""
    return [(round(face.track.start * RATE), round(face.track.end * RATE)) for face in faces]
