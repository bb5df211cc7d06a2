"""A file that names another file, or an address, gets neither opened."""

import os
import socket
import struct
import threading
from contextlib import suppress

import av
import pytest

from tests.models.video.files import refusal, times, write
from v2t_models.errors import InputError

PLAYLISTS = {
    "list.m3u8": "#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXTINF:1,\n{}\n#EXT-X-ENDLIST\n",
    "master.m3u8": "#EXTM3U\n#EXT-X-STREAM-INF:BANDWIDTH=1\n{}\n",
    "list.ffconcat": "ffconcat version 1.0\nfile {}\n",
    "list.mpd": (
        '<MPD profiles="urn:mpeg:dash:profile:isoff-on-demand:2011" type="static"><Period>'
        '<AdaptationSet contentType="video"><Representation id="1" bandwidth="1"><BaseURL>{}</BaseURL>'
        "</Representation></AdaptationSet></Period></MPD>"
    ),
}


class Bait:
    """A named pipe that notes when something opens it, and gives that nothing."""

    def __init__(self, path):
        self.path, self.opened, self.done = path, False, threading.Event()
        os.mkfifo(path)
        self.thread = threading.Thread(target=self.watch)
        self.thread.start()

    def watch(self):
        while not self.done.wait(0.002):
            with suppress(OSError), os.fdopen(os.open(self.path, os.O_WRONLY | os.O_NONBLOCK), "wb"):
                self.opened = True


@pytest.fixture
def bait(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    bait = Bait(tmp_path / "other1.ts")
    yield bait
    bait.done.set()
    bait.thread.join()


def assert_unread(path):
    assert refusal(path) == "not_video"
    with pytest.raises(InputError):
        times(path)


def open_unguarded(path, **options):
    with suppress(av.FFmpegError):
        av.open(str(path), options=options).close()


@pytest.mark.parametrize("name", PLAYLISTS)
@pytest.mark.parametrize("reference", ["{.name}", "{}", "file://{}"])
def test_a_playlist_opens_no_file(tmp_path, bait, name, reference):
    (tmp_path / name).write_text(PLAYLISTS[name].format(reference.format(bait.path)))
    assert_unread(tmp_path / name)
    assert not bait.opened


@pytest.mark.parametrize("name", ["list.m3u8", "master.m3u8", "list.ffconcat"])
def test_the_playlists_would_open_it_if_they_were_let(tmp_path, bait, name):
    """PyAV's FFmpeg is built without a reader for DASH."""
    (tmp_path / name).write_text(PLAYLISTS[name].format(bait.path.name))
    open_unguarded(tmp_path / name)
    assert bait.opened


@pytest.mark.parametrize("name", PLAYLISTS)
@pytest.mark.parametrize("scheme", ["http", "tcp"])
def test_a_playlist_opens_no_address(tmp_path, name, scheme):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        address = f"{scheme}://127.0.0.1:{listener.getsockname()[1]}/other.ts"
        (tmp_path / name).write_text(PLAYLISTS[name].format(address))
        assert_unread(tmp_path / name)
        listener.setblocking(False)
        with pytest.raises(BlockingIOError):
            listener.accept()


def test_an_sdp_file_is_refused_before_any_socket_is_made(tmp_path):
    with socket.socket(type=socket.SOCK_DGRAM) as own:
        own.bind(("127.0.0.1", 0))
        media = f"m=video {own.getsockname()[1]} RTP/AVP 96\na=rtpmap:96 H264/90000\n"
        (tmp_path / "live.sdp").write_text(f"v=0\nc=IN IP4 127.0.0.1\n{media}")
        level = av.logging.get_level()
        av.logging.set_level(av.logging.ERROR)
        try:
            with av.logging.Capture() as log:
                assert_unread(tmp_path / "live.sdp")
        finally:
            av.logging.set_level(level)
    assert any("'rtp' not on whitelist" in message for *_, message in log)


def test_a_name_is_never_a_pattern_for_a_sequence_of_pictures(tmp_path):
    for name in "shot1.jpg", "shot2.jpg", "shot3.jpg", "shot%d.jpg":
        write(tmp_path / "still", [0], "mjpeg", "mjpeg").rename(tmp_path / name)
    assert refusal(tmp_path / "shot%d.jpg") == "not_video"
    assert len(times(tmp_path / "shot%d.jpg")) == 1


def refer_to(movie, other):
    """Swap the movie's reference to itself for an alias of `other`, and let the boxes around it grow."""
    name = os.fsencode(other.name)
    record = bytes(130) + struct.pack(">hh16xhh", 1, 1, 2, len(name) + len(name) % 2)
    record += name + bytes(len(name) % 2) + struct.pack(">hh", -1, 0)
    alias = struct.pack(">I4s4x", 12 + len(record), b"alis") + record
    content = bytearray(movie.read_bytes())
    entry = content.rindex(b"dref") + 12
    for box in b"moov", b"trak", b"mdia", b"minf", b"dinf", b"dref":
        start = content.rindex(box, 0, entry) - 4
        struct.pack_into(">I", content, start, struct.unpack_from(">I", content, start)[0] + len(alias) - 12)
    movie.write_bytes(content[:entry] + alias + content[entry + 12 :])
    return movie


def test_a_reference_movie_opens_no_file(tmp_path, bait):
    movie = refer_to(write(tmp_path / "reference.mov", range(5)), bait.path)
    assert_unread(movie)
    assert not bait.opened
    open_unguarded(movie, enable_drefs="1", use_absolute_path="1")
    assert bait.opened
