"""Small videos for tests of the service."""

from collections.abc import Iterable, Sequence
from pathlib import Path

import av
import numpy as np


def write_video(
    path: Path, pictures: Iterable[np.ndarray], rate: int = 25, numbers: Sequence[int] = ()
) -> Path:
    """Encode RGB pictures of one size. `numbers` are their times in frames, if they do not just follow on."""
    with av.open(str(path), "w") as container:
        stream = container.add_stream("mpeg4", rate=rate, options={"qmax": "3"})
        for index, picture in enumerate(pictures):
            if index == 0:
                stream.height, stream.width = picture.shape[:2]
            frame = av.VideoFrame.from_ndarray(picture, "rgb24")
            frame.pts = numbers[index] if numbers else index
            container.mux(stream.encode(frame))
        container.mux(stream.encode())
    return path


def faceless(path: Path, frames: int = 10, rate: int = 25) -> Path:
    return write_video(
        path, (np.full((48, 64, 3), 100 + index % 50, np.uint8) for index in range(frames)), rate
    )


def pictures_of(path: Path) -> list[np.ndarray]:
    with av.open(str(path)) as container:
        return [frame.to_ndarray(format="rgb24") for frame in container.decode(video=0)]


def without_audio(source: Path, target: Path) -> Path:
    """Copy the video's packets, and nothing else."""
    with av.open(str(source)) as reader, av.open(str(target), "w") as writer:
        stream = writer.add_stream_from_template(reader.streams.video[0])
        for packet in reader.demux(video=0):
            if packet.size:
                packet.stream = stream
                writer.mux(packet)
    return target
