"""Work that a route does between its transactions, which an erasure may overtake."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from v2t.cases.access import readable
from v2t.cases.tables import CaseRecord
from v2t_api.calls import Call


@asynccontextmanager
async def unless_erased(call: Call, record: CaseRecord) -> AsyncIterator[None]:
    """If the block fails and the record is gone, the answer is 404, as it would be a moment later."""
    try:
        yield
    except Exception:
        await call.check(readable, type(record), record.id)
        raise
