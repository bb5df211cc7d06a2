from typing import Annotated
from uuid import UUID

from fastapi import Query

from v2t.audit import service
from v2t_api.audit.schemas import Entry, EntryListing, Head, WholeLogListing
from v2t_api.guard import Calling, guarded_router
from v2t_api.schemas import Page

router = guarded_router("Audit")


@router.get("/cases/{case_id}/audit")
async def list_case_audit(
    case_id: UUID, listing: Annotated[EntryListing, Query()], call: Calling
) -> Page[Entry]:
    """All that was done in the case, or tried and refused."""
    return await call.show(Page[Entry], service.case_entries, case_id, listing.query)


@router.get("/audit")
async def list_audit(listing: Annotated[WholeLogListing, Query()], call: Calling) -> Page[Entry]:
    """The whole log, for an admin."""
    return await call.show(Page[Entry], service.all_entries, listing.query)


@router.get("/audit/head")
async def get_audit_head(call: Calling) -> Head:
    """The last entry, for an admin. Kept elsewhere, it later shows that the log up to here is unchanged."""
    return await call.show(Head, service.head_for)
