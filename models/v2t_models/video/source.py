"""A video file, and what is worked out once about it."""

import hashlib
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from v2t_models.video.index import Index, index_of


@dataclass(frozen=True)
class Video:
    path: Path
    frame_rate: float | None = None
    """The operator's word for its true frames a second. It replaces the file's own clock."""
    known_index: Index | None = None
    """Its `index`, where that was kept from an earlier reading."""

    @cached_property
    def index(self) -> Index:
        return self.known_index or index_of(self.path, self.frame_rate)

    @cached_property
    def sha256(self) -> str:
        with self.path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
