"""A transcription's lattice, read back a passage at a time, since an hour's is too large to hold."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from sqlalchemy import select
from sqlalchemy.orm import InstrumentedAttribute

from v2t.runtime import Runtime
from v2t.transcriptions.tables import Lattice, Level

Items = list[dict[str, Any]]


@dataclass(frozen=True)
class StoredLattice:
    """The passages that reach into a time range."""

    runtime: Runtime
    transcription_id: UUID
    level: Level
    start: float
    end: float

    def nodes(self) -> Iterator[Items]:
        for place, nodes in enumerate(self._each(Lattice.nodes)):
            yield nodes[1:] if place else nodes

    def arcs(self) -> Iterator[Items]:
        return self._each(Lattice.arcs)

    def _each(self, column: InstrumentedAttribute[Items]) -> Iterator[Items]:
        """No connection is held while the caller has a passage."""
        own = Lattice.transcription_id == self.transcription_id, Lattice.level == self.level
        wanted = select(Lattice.start).where(*own, Lattice.start < self.end, Lattice.end > self.start)
        with self.runtime.transaction() as tx:
            starts = tx.scalars(wanted.order_by(Lattice.start)).all()
        for start in starts:
            with self.runtime.transaction() as tx:
                items = tx.scalars(select(column).where(*own, Lattice.start == start)).one()
            yield items
