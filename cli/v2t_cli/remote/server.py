"""What the commands need to speak of a connection, without loading httpx."""

import hashlib
import json
from typing import TYPE_CHECKING, Any

Json = dict[str, Any]

SLOW_ANSWER_SECONDS = 3600
"""The server hashes and stores a whole upload, or makes a whole report, before it answers."""

if TYPE_CHECKING:
    from v2t_cli.remote.connection import Connection

    Server = Connection
else:
    Server = Any


def keyed(*facts: object) -> dict[str, str]:
    """A key that the same command makes again, so that a second run joins the work of the first."""
    return {"Idempotency-Key": hashlib.sha256(json.dumps(facts, sort_keys=True).encode()).hexdigest()}
