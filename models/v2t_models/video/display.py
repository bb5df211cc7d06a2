"""The shape and the way up that a player gives a picture."""

from dataclasses import dataclass

import av
import numpy as np
from av.video.stream import VideoStream

from v2t_models.arrays import Image
from v2t_models.video.container import check_size


@dataclass(frozen=True)
class Display:
    """A picture is scaled to `width` by `height`, then flipped top to bottom if mirrored, then turned."""

    width: int
    height: int
    mirrored: bool
    quarter_turns: int
    """Anticlockwise."""

    @property
    def size(self) -> tuple[int, int]:
        """(width, height), once turned."""
        return (self.height, self.width) if self.quarter_turns % 2 else (self.width, self.height)

    def upright(self, rgb: Image) -> Image:
        if not self.mirrored and not self.quarter_turns:
            return rgb
        return np.ascontiguousarray(np.rot90(rgb[::-1] if self.mirrored else rgb, self.quarter_turns))

    def coded(self, rows: slice, columns: slice) -> tuple[int, int, int, int]:
        """The top, bottom, left and right of the window that `upright` brings to those rows and columns."""
        width, height = self.size
        (top, bottom, _), (left, right, _) = rows.indices(height), columns.indices(width)
        bottom, right = max(top, bottom), max(left, right)
        for _ in range(self.quarter_turns):
            top, bottom, left, right = left, right, height - bottom, height - top
            width, height = height, width
        return (height - bottom, height - top, left, right) if self.mirrored else (top, bottom, left, right)


def display_of(stream: VideoStream, picture: av.VideoFrame) -> Display:
    width = max(1, round(picture.width * (stream.sample_aspect_ratio or 1)))
    check_size(width, picture.height)
    return Display(width, picture.height, _mirrored(picture), round(picture.rotation / 90) % 4)


def _mirrored(picture: av.VideoFrame) -> bool:
    """Whether the display matrix has a negative determinant. FFmpeg's angle is that of its first row."""
    matrix = picture.side_data.get("DISPLAYMATRIX")
    if matrix is None:
        return False
    a, b, _, c, d = np.frombuffer(bytes(matrix), np.int32, 5).tolist()
    return bool(a * d < b * c)
