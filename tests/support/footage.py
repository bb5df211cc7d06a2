"""Small videos for tests of the service."""

from pathlib import Path

import av
import numpy as np

from v2t_models.synthetic.footage import write_video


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
