"""The SHA-256 that an uploader expects a file to have."""

import re

from v2t.files.service import Draft
from v2t_models.errors import InputError

_PASTED = re.compile(
    r"""
    (?: sha2?-?256 (?: \s* \(.*\) )? \s* [=:] \s* )?  # "sha256:", or "SHA256 (name) = " from BSD and OpenSSL
    \\?                                               # sha256sum's mark of a name with escapes
    (?P<digits> [0-9a-f] (?: \s* [0-9a-f] ){63} )
    (?: [ \t]+ \S.* )?                                # the file's name
    """,
    re.IGNORECASE | re.VERBOSE,
)


def read_sha256(pasted: str) -> str:
    """The 64 lower-case digits of a hash, as a person or a hashing program wrote it."""
    found = _PASTED.fullmatch(pasted.strip())
    if found is None:
        raise InputError(
            "invalid_request",
            f"`expected_sha256`: {pasted[:200]!r} is not one SHA-256, which has 64 hexadecimal digits. "
            "An MD5 has 32 and a SHA-1 has 40.",
        )
    return "".join(found["digits"].split()).lower()


def check_sha256(draft: Draft, expected: str | None) -> None:
    if expected is not None and expected != draft.sha256:
        raise InputError(
            "hash_mismatch",
            f"The file that arrived has the SHA-256 {draft.sha256}, but {expected} was expected. "
            "Nothing was stored. Check that it is the right file, and that it was copied whole.",
        )
