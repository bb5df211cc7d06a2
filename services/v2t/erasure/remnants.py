"""Removing the bytes of erased records. Any number of processes may do it at once, and again."""

import logging
from collections.abc import Sequence
from itertools import takewhile
from uuid import UUID

from sqlalchemy import ColumnElement, delete, select, tuple_, update

from v2t.database import now
from v2t.erasure.scrubbing import scrub
from v2t.erasure.tables import DATABASE, Remnant
from v2t.runtime import Runtime

_BATCH = 500

log = logging.getLogger(__name__)


def remove_remnants(runtime: Runtime) -> bool:
    """Whether all that were due are gone. One that resists goes to the back, so it blocks no other."""
    due = select(Remnant).where(Remnant.due_at <= now()).order_by(Remnant.due_at, Remnant.place).limit(_BATCH)
    while True:
        with runtime.transaction() as tx:
            batch = tx.scalars(due).all()
        if not batch:
            return True
        gone = list(takewhile(lambda each: _removed(runtime, each.place), batch))
        with runtime.transaction() as tx:
            tx.execute(delete(Remnant).where(_among(gone)))
            if resisting := batch[len(gone) :][:1]:
                tx.execute(update(Remnant).where(_among(resisting)).values(due_at=now()))
                return False


def _among(remnants: Sequence[Remnant]) -> ColumnElement[bool]:
    pairs = [(each.due_at, each.place) for each in remnants]
    return tuple_(Remnant.due_at, Remnant.place).in_(pairs)


def _removed(runtime: Runtime, place: str) -> bool:
    try:
        if place == DATABASE:
            scrub(runtime.engine)
        else:
            for key in runtime.store.keys(UUID(place[:-1])) if place.endswith("/") else [place]:
                runtime.store.delete(key)
    except Exception as error:  # Each store has errors of its own.
        log.warning("An erasure is unfinished, and the sweeper will try again. %s: %s", place, error)
        return False
    return True
