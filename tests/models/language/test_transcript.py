import pytest

from v2t_models.errors import InputError
from v2t_models.language.text import words_of
from v2t_models.language.transcript import MAX_BYTES, read_transcript


@pytest.mark.parametrize(
    "data",
    [
        b"Lay red, now.",
        b"\xef\xbb\xbflay\r\nred\r\n\r\nnow\r\n",
        b"0 9000 sil\r\n9000 12000 lay\r\n12000 12500 sp\r\n12500 20000 red\r\n20000 26000 now\r\n",
        b"\xef\xbb\xbf\n0\t12000\tLAY \r  12000  20000 red\r20000 26000 now\r26000 30000 SIL",
    ],
)
def test_text_and_alignments_give_their_words(data):
    assert words_of(read_transcript(data)) == ("lay", "red", "now")


def test_small_numbers_are_speech_and_not_times():
    assert words_of(read_transcript(b"1 2 three")) == ("one", "two", "three")


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ("lay red".encode("utf-16"), "not UTF-8"),
        ("lay red".encode("utf-16-le"), "UTF-16"),
        ("caf\u00e9".encode("cp1252"), "not UTF-8"),
        (b"PK\x03\x04\x14\x00\x06\x00", "Word"),
        (b"1\n00:00:01,000 --> 00:00:02,000\nlay red\n", "subtitles"),
        (b"\xef\xbb\xbfWEBVTT\n", "subtitles"),
        (b'File type = "ooTextFile"\nObject class = "TextGrid"\n', "TextGrid"),
        (b";; note\ntape A 0.50 0.20 lay\n", "CTM"),
        (b"{\\rtf1 lay red}", "RTF"),
        (b'<?xml version="1.0"?><ANNOTATION_DOCUMENT/>', "XML"),
        (b"0 9000 sil\n9000 lay\n", "Line 2: '9000 lay'"),
        pytest.param(b"a" * (MAX_BYTES + 1), "over 1,000,000 bytes", id="long"),
    ],
)
def test_other_files_are_refused_by_name(data, message):
    with pytest.raises(InputError, match=message) as raised:
        read_transcript(data)
    assert raised.value.code == "bad_transcript"
