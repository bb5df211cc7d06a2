import hashlib
from textwrap import wrap

import pytest

from v2t.files.hashes import read_sha256
from v2t_models.errors import InputError

HASH = hashlib.sha256(b"footage").hexdigest()


@pytest.mark.parametrize(
    "pasted",
    [
        f" {HASH.upper()}\r\n",
        f"{HASH}  cafe 2.mp4\n",
        f"{HASH} *till.dav",
        f"\\{HASH}  a\\\\b.mp4",
        " ".join(wrap(HASH, 2)),
        "\n".join(wrap(HASH, 32)),
        f"sha256:{HASH}",
        f"SHA256 (till (1).mp4) = {HASH}",
        f"SHA2-256(till.mp4)= {HASH}",
    ],
)
def test_a_hash_is_read_as_it_was_pasted(pasted):
    assert read_sha256(pasted) == HASH


@pytest.mark.parametrize(
    "pasted", [HASH[:32], HASH[:-1], HASH + "0", HASH * 2, f"{HASH[:-1]}g", f"{HASH}  a\n{HASH}  b"]
)
def test_anything_but_one_sha256_is_refused(pasted):
    with pytest.raises(InputError, match="64 hexadecimal"):
        read_sha256(pasted)
