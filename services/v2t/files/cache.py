"""One process's copies of files that are stored elsewhere."""

import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from threading import Lock

from v2t.files.chores import repeat
from v2t.files.scratch import Scratch

IDLE_SECONDS = 120.0
"""An unused copy lasts for this long and at most half as long again, and so no longer after an erasure."""


@dataclass
class _Copy:
    path: Path | None = None
    size_bytes: int = 0
    users: int = 0
    used_at: float = 0
    fetching: Lock = field(default_factory=Lock)
    file: ExitStack = field(default_factory=ExitStack)


class Cache:
    def __init__(self, scratch: Scratch, max_bytes: int) -> None:
        self._scratch, self._max_bytes = scratch, max_bytes
        self._copies: dict[str, _Copy] = {}
        self._lock = Lock()
        repeat(self._trim, IDLE_SECONDS / 2)

    @contextmanager
    def copy(self, key: str, fetch: Callable[[Path], None]) -> Iterator[Path]:
        with self._lock:
            copy = self._copies.setdefault(key, _Copy())
            copy.users += 1
        try:
            with copy.fetching:
                copy.path = copy.path or self._fetched(copy, fetch)
            yield copy.path
        finally:
            with self._lock:
                copy.users, copy.used_at = copy.users - 1, time.monotonic()
            self._trim()

    def forget(self, key: str) -> None:
        with self._lock:
            if key in self._copies and not self._copies[key].users:
                self._copies.pop(key).file.close()

    def _fetched(self, copy: _Copy, fetch: Callable[[Path], None]) -> Path:
        with ExitStack() as file:
            path = file.enter_context(self._scratch.file())
            fetch(path)
            copy.size_bytes, copy.file = path.stat().st_size, file.pop_all()
        return path

    def _trim(self) -> None:
        """Those that are in use stay, however large."""
        with self._lock:
            total = sum(copy.size_bytes for copy in self._copies.values())
            idle = sorted((copy.used_at, key) for key, copy in self._copies.items() if not copy.users)
            for used_at, key in idle:
                if total <= self._max_bytes and used_at > time.monotonic() - IDLE_SECONDS:
                    break
                total -= self._copies[key].size_bytes
                self._copies.pop(key).file.close()
