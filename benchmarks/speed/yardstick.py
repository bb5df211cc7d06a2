"""What every reader pays, and what open lip readers pay before they recognise anything."""

from collections.abc import Iterator
from pathlib import Path

import av
import cv2
import numpy as np
from av.video.reformatter import VideoReformatter

from v2t_models.faces.network import run_network
from v2t_models.faces.weights import MESH

_SIDE = 192


def decode(path: Path) -> int:
    """Bare: no picture is converted or looked at. Gives the number of frames."""
    return sum(1 for _ in _frames(path))


def find_landmarks(path: Path) -> int:
    """The generic network on every frame. It is spared finding the face, so it is at its fastest."""
    count, reformatter = 0, VideoReformatter()
    for frame in _frames(path):
        rgb = reformatter.reformat(frame, format="rgb24", threads=1).to_ndarray()
        run_network(MESH, cv2.resize(rgb, (_SIDE, _SIDE)) * np.float32(1 / 255))
        count += 1
    return count


def _frames(path: Path) -> Iterator[av.VideoFrame]:
    with av.open(str(path)) as container:
        container.streams.video[0].thread_count = 1
        yield from container.decode(video=0)
