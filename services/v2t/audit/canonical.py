"""The one way in which values are written to be hashed. Stored logs and seals depend on it."""

import hashlib
import json
from datetime import datetime


def _as_text(value: object) -> str:
    return f"{value:%Y-%m-%dT%H:%M:%S.%fZ}" if isinstance(value, datetime) else str(value)


_ENCODER = json.JSONEncoder(sort_keys=True, separators=(",", ":"), default=_as_text)


def canonical(value: object) -> bytes:
    """JSON in ASCII, with sorted keys and no spaces. Moments must be in UTC."""
    return _ENCODER.encode(value).encode()


def digest(value: object) -> str:
    return hashlib.sha256(canonical(value)).hexdigest()
