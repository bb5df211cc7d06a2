"""The embedded broker: Kombu's file transport, made safe to poll quickly.

Kombu creates a message's file and then fills it, so a reader can take it empty and crash. Here a message
gets its name only when it is whole.
"""

import time
from pathlib import Path
from typing import Any
from uuid import uuid4

from kombu.transport import filesystem
from kombu.utils.json import dumps


class AtomicChannel(filesystem.Channel):
    def _put(self, queue: str, payload: Any, **options: Any) -> None:  # type: ignore[override]
        draft = Path(self.data_folder_out, f"{time.time_ns()}_{uuid4()}")
        draft.write_text(dumps(payload))  # type: ignore[no-untyped-call]
        draft.rename(f"{draft}.{queue}.msg")


class Transport(filesystem.Transport):
    Channel = AtomicChannel
