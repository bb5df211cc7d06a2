"""A transcription's lattice, read back a passage at a time, since an hour's is too large to hold."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeVar
from uuid import UUID

from sqlalchemy import Select, select
from sqlalchemy.orm import InstrumentedAttribute

from v2t.runtime import Runtime
from v2t.transcriptions.tables import Lattice, Level

Items = list[dict[str, Any]]
Value = TypeVar("Value")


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
        """No connection is held while the caller has a passage. One that is erased meanwhile raises."""
        for start in self._starts:
            with self.runtime.transaction() as tx:
                items = tx.scalars(self._own(column).where(Lattice.start == start)).one()
            yield items

    @cached_property
    def _starts(self) -> Sequence[float]:
        wanted = self._own(Lattice.start).where(Lattice.start < self.end, Lattice.end > self.start)
        with self.runtime.transaction() as tx:
            return tx.scalars(wanted.order_by(Lattice.start)).all()

    def _own(self, column: InstrumentedAttribute[Value]) -> Select[Value]:
        return select(column).filter_by(transcription_id=self.transcription_id, level=self.level)
