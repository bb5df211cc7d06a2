from fastapi import APIRouter, Request
from sqlalchemy import select

from v2t_api.calls import transact
from v2t_api.problems import DOCUMENTED

router = APIRouter(prefix="/health", tags=["Health"], responses=DOCUMENTED)


@router.get("/live")
async def live() -> dict[str, str]:
    """The process answers. No key is needed."""
    return {"status": "live"}


@router.get("/ready")
async def ready(request: Request) -> dict[str, str]:
    """The database answers too, so requests are accepted. Jobs wait out a broker that is down."""
    await transact(request.app.state.runtime, lambda tx: tx.execute(select(1)))
    return {"status": "ready"}
