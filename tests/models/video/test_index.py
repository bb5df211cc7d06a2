import io

import av
import numpy as np
import pytest

from tests.models.video.files import assert_parts_match_the_whole, film, refusal, seen, write
from v2t_models.archive import load_archive, save_archive
from v2t_models.errors import InputError
from v2t_models.limits import MAX_CLIP_SECONDS
from v2t_models.video import decoding, scan
from v2t_models.video.index import Index, index_of
from v2t_models.video.probe import probe
from v2t_models.video.source import Video


def pixels(video):
    return [checksum for _, checksum in seen(video)]


def remuxed(path, format, change):
    """`change` takes the packets and gives those to write."""
    with av.open(path) as source, av.open(str(path.with_name("remuxed")), "w", format) as target:
        stream = target.add_stream_from_template(source.streams.video[0])
        for packet in change([packet for packet in source.demux() if packet.size]):
            packet.stream = stream
            target.mux(packet)
    return path.with_name("remuxed")


def test_it_is_made_without_decoding_and_can_be_kept(tmp_path, monkeypatch):
    path, file = film(tmp_path / "clip", "mp4"), io.BytesIO()
    with monkeypatch.context() as patch:
        patch.delattr(decoding, "_pictures")
        save_archive(Video(path).index, file)
    kept = load_archive(Index, io.BytesIO(file.getvalue()))
    assert seen(Video(path, known_index=kept), 2, 3) == seen(Video(path), 2, 3)


def test_pictures_that_an_edit_list_hides_are_not_frames(tmp_path):
    def cut(packets):
        for packet in packets[12:]:
            shift = round(17 / 25 / packet.time_base)
            packet.pts, packet.dts = packet.pts - shift, packet.dts - shift
        return packets[12:]

    path = film(tmp_path / "clip", "mp4")
    video = Video(remuxed(path, "mp4", cut))
    assert video.index.times == pytest.approx(np.arange(73) / 25)
    assert [each for _, each in assert_parts_match_the_whole(video)] == pixels(Video(path))[17:]


def test_b_frames_that_are_stamped_in_the_order_of_coding(tmp_path):
    def stamp(packets):
        for packet in packets:
            packet.pts = packet.dts = packet.dts + 1024
        return packets

    path = film(tmp_path / "clip", "mp4", b_strategy="0")
    whole = assert_parts_match_the_whole(Video(remuxed(path, "mp4", stamp)))
    assert whole == seen(Video(path))


def test_a_picture_of_a_bare_stream_that_cannot_be_decoded_leaves_a_gap(tmp_path):
    path = film(tmp_path / "clip", "h264", bf="0")
    before, content = seen(Video(path)), bytearray(path.read_bytes())
    at = Video(path).index.pictures.positions[35] + 5
    content[at : at + 3] = b"\x98\x00\x80"  # A parameter set that does not exist.
    path.write_bytes(content)
    assert seen(Video(path)) == before[:35] + before[36:]


@pytest.mark.parametrize("format", ["h264", "mpegts", "vob"])
@pytest.mark.parametrize("junk", [0, 1_500_000])
def test_a_file_without_its_front_starts_at_the_next_key_frame(tmp_path, format, junk):
    path = film(tmp_path / "clip", format)
    whole, content = pixels(Video(path)), path.read_bytes()
    path.write_bytes(np.random.default_rng(0).bytes(junk) + content[len(content) // 3 :])
    video = Video(path)
    rest = assert_parts_match_the_whole(video, 3)
    assert len(rest) >= 42
    assert [each for _, each in rest] == whole[-len(rest) :]
    assert video.index.times == pytest.approx(np.arange(len(rest)) / 25)
    assert probe(path).width == 64


def test_the_operators_rate_replaces_the_clock(tmp_path):
    path = write(tmp_path / "clip.mkv", [0, 1, 5, 6, 20])
    assert [time for time, _ in seen(Video(path, 10), 0.1)] == [0.1, 0.2, 0.3, 0.4]
    assert Video(path, 10).index.duration == 0.5


def test_length_is_limited_at_the_operators_rate(tmp_path):
    path = write(tmp_path / "clip.mp4", range(20))
    assert refusal(path, max_seconds=0.5) == refusal(path, max_seconds=2, frame_rate=5) == "too_long"
    assert probe(path, 0.5, 50).duration == pytest.approx(0.4)


def test_a_file_that_hides_its_length_is_refused_before_its_end(tmp_path, monkeypatch):
    read = []
    monkeypatch.setattr(scan, "checksum", lambda packet: read.append(packet) or 0)
    with pytest.raises(InputError, match="longer than the limit"):
        index_of(film(tmp_path / "clip", "h264"), None, 0.5)
    assert len(read) < 30


def test_the_waits_of_a_motion_triggered_recorder_are_kept_but_not_counted(tmp_path):
    def recording(bursts):
        stamps = [75_000 * burst + frame for burst in range(bursts) for frame in range(5)]
        return film(tmp_path / "motion", "matroska", stamps=stamps)

    index = Video(recording(8)).index
    assert index.times[::5] == pytest.approx(3000 * np.arange(8))
    assert probe(recording(8)).duration > MAX_CLIP_SECONDS
    assert refusal(recording(32)) == "too_long"
