import logging
from uuid import UUID

from fastapi import APIRouter, Request
from fastapi.concurrency import run_in_threadpool
from sqlalchemy import text
from sqlalchemy.exc import SQLAlchemyError

from v2t.errors import UnavailableError
from v2t.files.store import Store
from v2t.runtime import Runtime
from v2t_api.problems import DOCUMENTED

_NO_CASE = UUID(int=0)

log = logging.getLogger(__name__)
router = APIRouter(prefix="/health", tags=["Health"], responses=DOCUMENTED)


@router.get("/live")
async def live() -> dict[str, str]:
    """The process answers. No key is needed."""
    return {"status": "live"}


@router.get("/ready")
async def ready(request: Request) -> dict[str, str]:
    """The database, its schema and the file store can be used. Jobs wait out a broker that is down."""
    state = request.app.state
    if state.is_stopping():
        raise UnavailableError("shutting_down", "The service is shutting down.")
    if faults := await run_in_threadpool(_faults, state.runtime):
        raise UnavailableError("unavailable", " ".join(faults))
    return {"status": "ready"}


def _faults(runtime: Runtime) -> list[str]:
    return [fault for fault in (_database_fault(runtime), _store_fault(runtime.store)) if fault]


def _database_fault(runtime: Runtime) -> str | None:
    try:
        with runtime.transaction() as tx:
            revision = tx.scalar(text("SELECT version_num FROM alembic_version"))
    except SQLAlchemyError as error:
        log.error("The database is not available: %s", error)
        return "The database is not available."
    if runtime.revision not in (revision, None):
        return "The database's schema is no longer this release's."
    return None


def _store_fault(store: Store) -> str | None:
    """A draft tries the disk that uploads arrive on, and an empty listing the place where they are kept."""
    try:
        with store.draft():
            next(store.keys(_NO_CASE), None)
    except Exception as error:  # Each kind of store has errors of its own.
        log.error("The file store is not available: %s", error)
        return "The file store is not available."
    return None
