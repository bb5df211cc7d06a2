import json

import pytest

from v2t.audit.heads import KeptHead, read_heads
from v2t_models.errors import InputError

HEAD, LATER = KeptHead(1204, "0f" * 32), KeptHead(1500, "a1" * 32)


@pytest.mark.parametrize(
    "text",
    [
        f"{HEAD.text}\n",
        f"\ufeff{HEAD.text}\r\n\r\n",
        f' "{HEAD.text.upper()}". ',
        f"Reçu le 2 janvier à 14:05\r{HEAD.text[:50]}\r\n  {HEAD.text[50:]}\nA. Smith",
        json.dumps({"sequence": 1204, "sha256": HEAD.sha256, "text": HEAD.text}, indent=2),
        HEAD.text.replace("-", "\u2013").replace(":", ":\u00a0"),
    ],
)
def test_a_head_is_read_as_people_keep_it(tmp_path, text):
    assert read_heads(text) == [HEAD]
    (file := tmp_path / "v2t-head.txt").write_bytes(text.encode())
    assert read_heads(str(file)) == [HEAD]


def test_every_head_in_a_file_is_read(tmp_path):
    (file := tmp_path / "heads").write_text(f"{HEAD.text}\nReçu: {LATER.text}\n", "cp1252")
    assert read_heads(str(file)) == [HEAD, LATER]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (HEAD.text.encode("utf-16"), "UTF-16"),
        (f"{HEAD.text}\n".encode() + LATER.text.encode("utf-16-le"), "UTF-16"),
        (f"{HEAD.text}\n{LATER.text[:-1]}\n".encode(), "line 2 is cut short"),
        (f"{HEAD.text}0".encode(), "line 1"),
        (b"", "no head"),
    ],
)
def test_a_damaged_file_is_refused_with_the_cause(tmp_path, content, message):
    (file := tmp_path / "head").write_bytes(content)
    with pytest.raises(InputError, match=message):
        read_heads(str(file))


@pytest.mark.parametrize("given", ["", "missing.txt", "v2t-head.txt", HEAD.sha256])
def test_what_is_neither_a_file_nor_a_head_is_refused(given):
    with pytest.raises(InputError, match="neither a head nor a file"):
        read_heads(given)
