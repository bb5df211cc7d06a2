"""No encoder at hand codes fields apart, so the stream is written here, with its samples uncompressed."""

import av
import numpy as np
import pytest

from tests.models.video.files import assert_parts_match_the_whole, film
from v2t_models.video.fields import FieldPairs
from v2t_models.video.frames import read_frames
from v2t_models.video.source import Video


def golombs(*values):
    return "".join(f"{value + 1:b}".zfill(2 * (value + 1).bit_length() - 1) for value in values)


def packed(bits):
    size = -(-len(bits) // 8)
    return int(bits.ljust(8 * size, "0"), 2).to_bytes(size)


def field(number, bottom):
    """One macroblock, of grey level 30 + 5 `number`. Every fourth frame is a key frame."""
    key = number % 4 == 0 and not bottom
    header = golombs(0, 7, 0) + f"{number % 4:04b}1{bottom}" + (golombs(number) + "00" if key else "0")
    samples = bytes([30 + 5 * number] * 256 + [128] * 128)
    unit = bytes([0x65 if key else 0x61]) + packed(header + golombs(0, 25)) + samples + b"\x80"
    sequence = b"\x67\x4d\x00\x1e" + packed(golombs(0, 0, 2, 2) + "0" + golombs(0, 0) + "001001")
    picture = b"\x68" + packed(golombs(0, 0) + "00" + golombs(0, 0, 0) + "000" + golombs(0, 0, 0) + "0001")
    return b"".join(b"\0\0\0\1" + each for each in ([sequence, picture, unit] if key else [unit]))


@pytest.mark.parametrize("format", [None, "mpegts", "mp4"])
def test_two_fields_are_one_frame(tmp_path, format):
    path = tmp_path / "bare"
    path.write_bytes(b"".join(field(number, bottom) for number in range(30) for bottom in (0, 1)))
    if format:
        with av.open(path) as bare, av.open(str(path := tmp_path / "export"), "w", format) as export:
            stream = export.add_stream_from_template(bare.streams.video[0])
            for number, packet in enumerate(each for each in bare.demux() if each.size):
                packet.pts = packet.dts = round(number / 50 / packet.time_base)
                packet.stream, packet.duration = stream, round(1 / 50 / packet.time_base)
                export.mux(packet)
    video = Video(path)
    assert video.index.times == pytest.approx(np.arange(30) / 25)
    levels = [frame.rgb.mean() for frame in read_frames(video)]
    assert levels == pytest.approx((14 + 5 * np.arange(30)) * 255 / 219, abs=2)
    assert_parts_match_the_whole(video)


@pytest.mark.parametrize("interlaced", [0, 1])
def test_a_high_profile_says_whether_there_may_be_fields(tmp_path, interlaced):
    options = {"x264-params": f"cqm=jvt:interlaced={interlaced}"}
    content = film(tmp_path / "bare", "h264", stamps=range(2), **options).read_bytes()
    pairs = FieldPairs()
    pairs.note(content[content.index(b"\0\0\1\x67") + 3 :])
    assert (pairs.possible, pairs.number_bits) == (interlaced, 4)
