"""H.264 may code a frame's two fields as two packets. Section numbers are those of ITU-T H.264."""

from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

_HIGH_PROFILES = {44, 83, 86, 100, 110, 118, 122, 128, 134, 135, 138, 139, 244}


class _Field(NamedTuple):
    frame_number: int
    bottom: int


class _Bits:
    """Of a NAL unit, after its first byte. Reading past the end is a ValueError."""

    def __init__(self, unit: bytes) -> None:
        payload = unit[1:].replace(b"\x00\x00\x03", b"\x00\x00")
        self.bits, self.at = f"{int.from_bytes(payload):0{8 * len(payload)}b}", 0

    def take(self, count: int) -> int:
        self.at += count
        return int(self.bits[self.at - count : self.at], 2)

    def golomb(self) -> int:
        zeros = self.bits.index("1", self.at) - self.at
        return self.take(2 * zeros + 1) - 1

    def skip_golombs(self, count: int) -> None:
        for _ in range(count):
            self.golomb()


class FieldPairs:
    """Is shown a stream's sequence parameter sets and packets in turn."""

    def __init__(self) -> None:
        self.possible, self.number_bits = False, 0
        self.unpaired: _Field | None = None

    def note(self, sequence_set: bytes) -> None:
        with suppress(ValueError):
            self.number_bits, self.possible = _sequence(_Bits(sequence_set))

    def completed_by(self, slices: Iterable[bytes]) -> bool:
        """Whether a packet with these slices is the second field of the last packet's frame."""
        earlier, self.unpaired = self.unpaired, None
        with suppress(ValueError):
            fields = {_field(_Bits(unit[:16]), self.number_bits) for unit in slices}
            if len(fields) == 1 and (field := fields.pop()):
                if earlier == _Field(field.frame_number, 1 - field.bottom):
                    return True
                self.unpaired = field
        return False


def _field(bits: _Bits, number_bits: int) -> _Field | None:
    """From a slice header (7.3.3). None for a whole frame."""
    bits.skip_golombs(3)
    number = bits.take(number_bits)
    return _Field(number, bits.take(1)) if bits.take(1) else None


def _sequence(bits: _Bits) -> tuple[int, bool]:
    """The bits in a frame number, and whether there may be fields (7.3.2.1.1)."""
    profile = bits.take(24) >> 16
    bits.golomb()
    if profile in _HIGH_PROFILES:
        _skip_sample_format(bits)
    number_bits = bits.golomb() + 4
    _skip_picture_order(bits)
    bits.golomb()
    bits.take(1)
    bits.skip_golombs(2)
    return number_bits, not bits.take(1)


def _skip_sample_format(bits: _Bits) -> None:
    full_chroma = bits.golomb() == 3
    if full_chroma:
        bits.take(1)
    bits.skip_golombs(2)
    if bits.take(2) & 1:
        for number in range(12 if full_chroma else 8):
            if bits.take(1):
                _skip_scaling_list(bits, 16 if number < 6 else 64)


def _skip_scaling_list(bits: _Bits, size: int) -> None:
    scale = 8
    for _ in range(size):
        code = bits.golomb()
        scale = (scale + ((code + 1) // 2 if code % 2 else -code // 2)) % 256
        if not scale:
            return


def _skip_picture_order(bits: _Bits) -> None:
    kind = bits.golomb()
    if kind == 0:
        bits.golomb()
    elif kind == 1:
        bits.take(1)
        bits.skip_golombs(2)
        bits.skip_golombs(bits.golomb())
