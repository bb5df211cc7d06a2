"""Removing the bytes of erased records. Any number of processes may do it at once, and again."""

import logging
from collections.abc import Sequence
from functools import cache, partial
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
        gone = _first_removed(runtime, batch)
        with runtime.transaction() as tx:
            tx.execute(delete(Remnant).where(_among(gone)))
            if len(gone) < len(batch):
                tx.execute(update(Remnant).where(_among([batch[len(gone)]])).values(due_at=now()))
                return False


def _first_removed(runtime: Runtime, batch: Sequence[Remnant]) -> list[Remnant]:
    """It stops at the first that resists. One scrubbing of the database serves the whole batch."""
    removed = cache(partial(_removed, runtime))
    return list(takewhile(lambda each: removed(each.place), batch))


def _among(remnants: Sequence[Remnant]) -> ColumnElement[bool]:
    return tuple_(Remnant.due_at, Remnant.place).in_([(each.due_at, each.place) for each in remnants])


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
