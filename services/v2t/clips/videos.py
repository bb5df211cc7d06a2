"""A stored clip as the lip reader takes it."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from io import BytesIO
from typing import Any
from uuid import UUID

from pydantic_core import to_jsonable_python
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


def with_index(runtime: Runtime, clip_id: UUID, afresh: bool = False) -> tuple[Clip, Index]:
    """An index that is made `afresh` is neither taken from the clip's row nor kept in it."""
    with runtime.transaction() as tx:
        clip, kept = tx.execute(_WITH_INDEX, {"clip_id": clip_id}).one()
    if kept and not afresh:
        return clip, load_archive(Index, BytesIO(kept))
    with opened(runtime, clip) as video:
        index = video.index
    if not afresh:
        save_archive(index, archive := BytesIO())
        with runtime.transaction() as tx:
            tx.connection().execute(_UPDATE, {"clip_id": clip_id, "frame_index": archive.getvalue()})
    return clip, index


def kept_index(runtime: Runtime, clip_id: UUID) -> Index:
    return with_index(runtime, clip_id)[1]


def indexed(runtime: Runtime, clip: Clip, afresh: bool = False) -> AbstractContextManager[Video]:
    """Opened with its kept index, unless that is to be made `afresh`."""
    return opened(runtime, clip, None if afresh else kept_index(runtime, clip.id))


def numbered(stretch: Any, index: Index) -> dict[str, Any]:
    """A dataclass with a `start` and an `end` as JSON values, with its frames' numbers and its gaps'."""
    first, last = index.frames_of(stretch.start, stretch.end)
    fields: dict[str, Any] = to_jsonable_python(stretch)
    fields |= {"first_frame": first, "last_frame": last}
    return fields | {"gaps": [numbered(gap, index) for gap in stretch.gaps]} if "gaps" in fields else fields
