"""The reading of zips, with no database."""

import stat
import struct
import tracemalloc
from itertools import count
from zipfile import ZIP_BZIP2, ZIP_STORED, ZipInfo

import pytest

from tests.support.zips import zipped
from v2t.archives import unpacking, zips
from v2t.clips.footage import Exhibit
from v2t.files.service import Draft
from v2t_models.errors import InputError
from v2t_models.transcripts import formats

FLAGS, SIZE = 8, 24
"""Offsets in an entry of a zip's index."""


@pytest.fixture
def video(faceless_video):
    return faceless_video.read_bytes()


@pytest.fixture
def drafts(tmp_path):
    (folder := tmp_path / "drafts").mkdir()
    return folder


@pytest.fixture
def unpack(tmp_path, drafts):
    def unpack(data, max_bytes=2**30, **choice):
        (path := tmp_path / "upload").write_bytes(data)
        numbers = count()
        return unpacking.unpack(
            Draft.of(path), Exhibit(), lambda: drafts / str(next(numbers)), max_bytes, **choice
        )

    return unpack


@pytest.fixture
def refusal(unpack):
    def refusal(data, **options):
        with pytest.raises(InputError) as caught:
            unpack(data, **options)
        return caught.value

    return refusal


def said_in(unpacked):
    return {take.footage.video.name: " ".join(take.speech.read.words) for take in unpacked.takes}


def codes_in(error):
    return {fault.name: fault.code for fault in error.faults}


def with_first_entry(data, offset, value):
    changed = bytearray(data)
    struct.pack_into("<I", changed, data.index(b"PK\1\2") + offset, value)
    return bytes(changed)


def test_a_zip_is_read_as_people_make_it(unpack, video):
    clutter = ["__MACOSX/a/._take.mp4", "a/._take.txt", "a/.DS_Store", "b/Thumbs.db", "b/~$take.txt"]
    members = {
        "a/": "",
        "a/take.mp4": video,
        "a/take.txt": "one",
        "b\\": "",
        "b\\TAKE.MP4": video,
        "b\\Take.TXT": "Two.\r\n".encode("utf-8-sig"),
        "./cam.1.dav": video,
        "cam.1.align": "0 1000 sil\n1000 2000 three\n",
        "Zoe\N{COMBINING DIAERESIS} 面談.mov": video,
        "Zoë 面談.txt": "four",
        "x.avi": video,
        "x.avi.txt": "five",
        "x.mp4": video,
        "x.mp4.txt": "six",
        "bare": video,
        "bare.txt": "seven",
    }
    unpacked = unpack(zipped(members | dict.fromkeys(clutter, b"\0\5")))
    assert said_in(unpacked) == {
        "a/take.mp4": "one",
        "b/TAKE.MP4": "two",
        "cam.1.dav": "three",
        "Zoë 面談.mov": "four",
        "x.avi": "five",
        "x.mp4": "six",
        "bare": "seven",
    }
    assert unpacked.ignored == clutter
    assert {take.footage.video.path.read_bytes() for take in unpacked.takes} == {video}


def test_stray_files_are_listed_and_fail_nothing(unpack, video):
    strays = {
        "README.txt": "Takes for the case.",
        "read me.md": "# Takes",
        "takes.xlsx": zipped({"xl/workbook.xml": ""}),
        "takes.csv": "take,words\n",
        "Warrant.docx": "",
        "a.json": "{}",
        ".keep": "",
        "a.pdf": "%PDF-1.7",
        "b.fr.srt": "deux",
    }
    subtitles = "1\n00:00:01,000 --> 00:00:02,000\ntwo\n"
    unpacked = unpack(
        zipped({"a.mp4": video, "a.txt": "one", "b.mp4": video, "b.en-GB.srt": subtitles} | strays)
    )
    assert (said_in(unpacked), unpacked.ignored) == ({"a.mp4": "one", "b.mp4": "two"}, list(strays))


@pytest.mark.parametrize(
    "places",
    [
        {"videos/x.mp4": "transcripts/x.txt", "videos/y.mp4": "transcripts/y.txt"},
        {"s1/x.mpg": "alignments/s1/x.txt", "s2/x.mpg": "alignments/s2/x.txt"},
        {"day 1/video/x.mp4": "day 1/text/x.txt", "day 2/video/x.mp4": "day 2/x.txt"},
        {"s1/x.mpg": "align/x.txt", "y.mpg": "typed up/y.txt"},
    ],
)
def test_transcripts_in_a_parallel_folder_are_paired(unpack, video, places):
    words = dict(zip(places, ["one", "two"], strict=True))
    members = dict.fromkeys(places, video) | {said: words[name] for name, said in places.items()}
    assert said_in(unpack(zipped(members))) == words


def test_a_transcript_that_fits_two_folders_is_paired_with_neither(refusal, video):
    error = refusal(zipped({"s1/x.mpg": video, "s2/x.mpg": video, "align/x.txt": "one"}))
    assert list(codes_in(error).values()) == ["ambiguous_pair"] * 3


def test_the_choice_of_speaker_reaches_each_transcript(unpack, refusal, video):
    data = zipped({"a.mp4": video, "a.txt": "Al: one\nJo: two", "b.mp4": video, "b.txt": "three"})
    assert codes_in(refusal(data)) == {"a.txt": "speaker_not_chosen"}
    assert said_in(unpack(data, speaker="al")) == {"a.mp4": "one", "b.mp4": "three"}
    assert said_in(unpack(data, subject_label="Jo Smith")) == {"a.mp4": "two", "b.mp4": "three"}


def test_the_text_of_all_the_transcripts_is_limited(refusal, video, monkeypatch):
    monkeypatch.setattr(unpacking, "MAX_TRANSCRIPTS_CHARACTERS", 5)
    error = refusal(zipped({"a.mp4": video, "a.txt": "one", "b.mp4": video, "b.txt": "two"}))
    assert error.code == "archive_too_large"


@pytest.mark.parametrize("encoding", ["utf-8", "cp437"])
def test_a_name_that_states_no_encoding_is_read(unpack, video, encoding):
    name = "Müller".encode(encoding)
    blank = "Q" * len(name)
    data = zipped({f"{blank}.mp4": video, f"{blank}.txt": "one"}).replace(blank.encode(), name)
    assert said_in(unpack(data)) == {"Müller.mp4": "one"}


def test_a_name_is_never_a_path(unpack, video, tmp_path, drafts):
    stems = ["../escaped", str(tmp_path / "absolute")]
    members = {stem + ending: data for stem in stems for ending, data in ((".mp4", video), (".txt", "one"))}
    assert set(said_in(unpack(zipped(members)))) == {f"{stem}.mp4" for stem in stems}
    assert {path.name for path in tmp_path.rglob("*")} == {"upload", drafts.name, "0", "1", "2", "3"}


def test_every_member_at_fault_is_named(refusal, video, monkeypatch):
    monkeypatch.setattr(formats, "MAX_BYTES", 1000)
    link, bzipped, long = ZipInfo("link.txt"), ZipInfo("bzip.mp4"), "n" * zips.MAX_NAME_LENGTH
    link.external_attr, bzipped.compress_type = stat.S_IFLNK << 16, ZIP_BZIP2
    sound = dict.fromkeys(["good.mp4", "timed.mp4", "link.mp4", "big.mp4"], video)
    sound |= dict.fromkeys(["good.txt", "bzip.txt"], "one")
    faulty = [
        ("day1/take.mp4", video, "no_transcript"),
        ("day2/take.txt", "one", "no_video"),
        ("both.mp4", "Not a video. " * 100, "not_video"),
        ("both.txt", "...", "no_words"),
        ("twice.mp4", video, "ambiguous_pair"),
        ("twice.avi", video, "ambiguous_pair"),
        ("twice.txt", "one", "ambiguous_pair"),
        ("timed.srt", "%PDF-1.7", "bad_transcript"),
        ("big.txt", "a" * (formats.MAX_BYTES + 1), "bad_transcript"),
        (link, "other", "bad_member"),
        (bzipped, video, "bad_member"),
        (f"{long}.mp4", video, "bad_member"),
        (f"{long}.txt", "one", "bad_member"),
    ]
    error = refusal(zipped(sound | {name: data for name, data, _ in faulty}))
    assert codes_in(error) == {getattr(name, "filename", name): code for name, _, code in faulty}
    assert all(repr(name) in error.detail for name in codes_in(error))


def test_a_zip_that_cannot_be_used_is_refused_before_anything_is_unpacked(
    refusal, video, drafts, monkeypatch
):
    monkeypatch.setattr(unpacking, "MAX_TRANSCRIPTS_BYTES", 1000)
    pair = zipped({"a.mp4": video, "a.txt": "one"})
    wordy = {f"{n}.txt": "a" * 100 for n in range(11)}
    for data, code, cause in [
        (b"", "bad_archive", "not a zip"),
        (video, "bad_archive", "not a zip"),
        (pair[:-30], "bad_archive", "cut short"),
        (pair[100:], "bad_archive", "damaged"),
        (with_first_entry(pair, FLAGS, 1), "encrypted_archive", "password"),
        (zipped({"a/": "", "a/.DS_Store": ""}), "empty_archive", "no videos"),
        (zipped(dict.fromkeys(map(str, range(zips.MAX_MEMBERS + 1)), "")), "archive_too_large", "10,000"),
        (zipped({f"{n:060000}": "" for n in range(80)}), "archive_too_large", "list of members"),
        (with_first_entry(pair, SIZE, 2**31), "archive_too_large", f"{2**30:,}"),
        (with_first_entry(pair, SIZE, 2**27), "archive_too_large", "100 times"),
        (zipped(wordy), "archive_too_large", "transcripts"),
    ]:
        error = refusal(data)
        assert (error.code, cause in error.detail) == (code, True), error.detail
    assert not list(drafts.iterdir())


@pytest.mark.parametrize("stated", [1000, 2**23])
def test_a_member_is_read_no_further_than_the_size_that_it_states(refusal, drafts, stated):
    error = refusal(with_first_entry(zipped({"a.mp4": bytes(2**22), "a.txt": "one"}), SIZE, stated))
    assert codes_in(error) == {"a.mp4": "damaged_member"}
    assert (drafts / "0").stat().st_size <= stated


def test_damage_to_any_byte_is_refused_or_harmless(tmp_path):
    content = b"set blue now " * 5
    whole, outcomes = zipped({"é.txt": content}), set()
    for place in range(len(whole)):
        for mask in (0x01, 0x20, 0x80, 0xFF):
            (path := tmp_path / "upload").write_bytes(
                whole[:place] + bytes([whole[place] ^ mask]) + whole[place + 1 :]
            )
            try:
                with zips.members_of(Draft.of(path), 2**30) as members:
                    outcomes |= {member.unpacked(tmp_path / "out").path.read_bytes() for member in members}
            except InputError as error:
                outcomes.add(error.code)
    assert outcomes == {
        *(content, "bad_archive", "encrypted_archive", "archive_too_large", "bad_member", "damaged_member")
    }


def test_a_large_member_is_streamed(unpack, video):
    data = zipped({"a.mp4": video + bytes(2**25), "a.txt": "one"}, ZIP_STORED)
    tracemalloc.start()
    try:
        (take,) = unpack(data).takes
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert take.footage.video.size_bytes == len(video) + 2**25
    assert peak < 2**23
