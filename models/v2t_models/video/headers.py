"""What the headers inside H.264 and H.265 packets say, and FFmpeg's demuxers do not pass on."""

import re
from collections.abc import Iterator
from itertools import takewhile

from av.video.stream import VideoStream

from v2t_models.video.fields import FieldPairs
from v2t_models.video.packets import Packet

_START_CODE = re.compile(b"\x00\x00\x01")
_LONGEST = 512
"""Bytes of a NAL unit that are looked at."""
_SLICES = {"h264": range(1, 6), "hevc": range(32)}
_PARAMETER_SETS = {"h264": (7, 8), "hevc": (33, 34)}
"""The NAL unit types of the sequence's and the picture's."""
_LENGTH_SIZE_AT = {"h264": 4, "hevc": 21}
"""Bytes into MP4's form of the extradata, which starts with a 1."""


class Headers:
    """Is shown a stream's packets in turn."""

    def __init__(self, stream: VideoStream) -> None:
        self.codec, extradata = stream.codec_context.name, stream.codec_context.extradata or b""
        self.first_sets: list[bytes] | None = None
        self.changed, self.fields = False, FieldPairs()
        at = _LENGTH_SIZE_AT.get(self.codec, len(extradata))
        self.length_size = (extradata[at] & 3) + 1 if at < len(extradata) and extradata[0] == 1 else 0
        self._note([extradata[8:]] if self.length_size else self._sets(memoryview(extradata)))

    def is_entry(self, key_frame: Packet) -> bool:
        """Whether decoding can start there, knowing only the first parameter sets of the file."""
        sets = self._sets(memoryview(key_frame))
        self._note(sets)
        if self.first_sets is None:
            self.first_sets = sets
        elif key_frame.has_sidedata("new_extradata") or sets not in ([], self.first_sets):
            self.changed = True
        return len({self._type(unit) for unit in sets}) == 2 or not self.changed

    def is_second_field(self, packet: Packet) -> bool:
        if not self.fields.possible:
            return False
        units = self._units(memoryview(packet))
        return self.fields.completed_by(unit for unit in units if self._type(unit) in _SLICES["h264"])

    def _note(self, sets: list[bytes]) -> None:
        for unit in sets:
            if self.codec == "h264" and unit and self._type(unit) == _PARAMETER_SETS["h264"][0]:
                self.fields.note(unit)

    def _sets(self, data: memoryview) -> list[bytes]:
        if self.codec not in _SLICES:
            return []
        before = takewhile(lambda unit: self._type(unit) not in _SLICES[self.codec], self._units(data))
        return [unit for unit in before if self._type(unit) in _PARAMETER_SETS[self.codec]]

    def _type(self, unit: bytes) -> int:
        return unit[0] & 31 if self.codec == "h264" else unit[0] >> 1 & 63

    def _units(self, data: memoryview) -> Iterator[bytes]:
        """The start of each NAL unit."""
        return filter(None, _sized(data, self.length_size) if self.length_size else _delimited(data))


def _delimited(data: memoryview) -> Iterator[bytes]:
    for code in _START_CODE.finditer(data):
        yield bytes(data[code.end() : code.end() + _LONGEST]).partition(code[0])[0].rstrip(b"\0")


def _sized(data: memoryview, length_size: int) -> Iterator[bytes]:
    while length := int.from_bytes(data[:length_size]):
        yield bytes(data[length_size : length_size + min(length, _LONGEST)])
        data = data[length_size + length :]
