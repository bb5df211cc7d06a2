"""A stored clip as the lip reader takes it."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import asdict
from io import BytesIO
from typing import Any
from uuid import UUID

from sqlalchemy import bindparam, select, update

from v2t.clips.tables import Clip
from v2t.files.checked import checked_copy
from v2t.runtime import Runtime
from v2t_models.archive import load_archive, save_archive
from v2t_models.video.index import Index
from v2t_models.video.source import Video

_WITH_INDEX = select(Clip, Clip.frame_index).where(Clip.id == bindparam("clip_id"))
_UPDATE = update(Clip).where(Clip.id == bindparam("clip_id"))


@contextmanager
def opened(runtime: Runtime, clip: Clip, index: Index | None = None) -> Iterator[Video]:
    with checked_copy(runtime.store, clip.file) as path:
        yield Video(path, clip.frame_rate_override, index)


def fresh_index(runtime: Runtime, clip_id: UUID) -> Index:
    with runtime.transaction() as tx:
        clip = tx.get_one(Clip, clip_id)
    return _index_of(runtime, clip)


def kept_index(runtime: Runtime, clip_id: UUID) -> Index:
    with runtime.transaction() as tx:
        clip, kept = tx.execute(_WITH_INDEX, {"clip_id": clip_id}).one()
    if kept:
        return load_archive(Index, BytesIO(kept))
    index = _index_of(runtime, clip)
    save_archive(index, archive := BytesIO())
    with runtime.transaction() as tx:
        tx.connection().execute(_UPDATE, {"clip_id": clip_id, "frame_index": archive.getvalue()})
    return index


def indexed(runtime: Runtime, clip: Clip, afresh: bool = False) -> AbstractContextManager[Video]:
    """Opened with its kept index, unless that is to be made `afresh`."""
    return opened(runtime, clip, None if afresh else kept_index(runtime, clip.id))


def numbered(stretch: Any, index: Index) -> dict[str, Any]:
    """A dataclass with a `start` and an `end` as JSON values, with its frames' numbers and its gaps'."""
    first, last = index.frames_of(stretch.start, stretch.end)
    fields = asdict(stretch) | {"first_frame": first, "last_frame": last}
    return fields | {"gaps": [numbered(gap, index) for gap in stretch.gaps]} if "gaps" in fields else fields


def _index_of(runtime: Runtime, clip: Clip) -> Index:
    with opened(runtime, clip) as video:
        return video.index
