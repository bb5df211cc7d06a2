from uuid import UUID

from v2t.cases import retention, service, tables
from v2t.cases.access import readable
from v2t_api.cases.schemas import Case, Member, NewCase, NewHold, NewMember, Retention
from v2t_api.guard import Calling, guarded_router
from v2t_api.lists import CasesListed, Listed
from v2t_api.schemas import Page

router = guarded_router("Cases")


@router.post("/cases", status_code=201)
async def open_case(body: NewCase, call: Calling) -> Case:
    """The caller becomes the case's first member."""
    return await call.show(Case, service.open_case, body.reference, body.authority, body.retain_until)


@router.get("/cases")
async def list_cases(listing: CasesListed, call: Calling) -> Page[Case]:
    """The caller's cases, or all of them for an admin."""
    return await call.show(Page[Case], service.list_cases, listing.paging)


@router.get("/cases/{case_id}")
async def get_case(case_id: UUID, call: Calling) -> Case:
    return await call.show(Case, readable, tables.Case, case_id)


@router.put("/cases/{case_id}/retention")
async def set_retention(case_id: UUID, body: Retention, call: Calling) -> Case:
    """Once the date has passed, the case is reported as due. It is never erased unasked."""
    return await call.show(Case, retention.set_retention, case_id, body.retain_until)


@router.put("/cases/{case_id}/hold")
async def place_hold(case_id: UUID, body: NewHold, call: Calling) -> Case:
    """A legal hold. Nothing in the case can be erased until an admin lifts it."""
    return await call.show(Case, retention.place_hold, case_id, body.reason)


@router.delete("/cases/{case_id}/hold", status_code=204)
async def lift_hold(case_id: UUID, call: Calling) -> None:
    """For admins only."""
    await call.run(retention.lift_hold, case_id)


@router.post("/cases/{case_id}/members", status_code=201)
async def add_member(case_id: UUID, body: NewMember, call: Calling) -> Member:
    """Open the case to a user. The role of their key decides whether they can change it."""
    return await call.show(Member, service.add_member, case_id, body.name)


@router.get("/cases/{case_id}/members")
async def list_members(case_id: UUID, listing: Listed, call: Calling) -> Page[Member]:
    return await call.show(Page[Member], service.list_members, case_id, listing.paging)


@router.delete("/cases/{case_id}/members/{member_id}", status_code=204)
async def remove_member(case_id: UUID, member_id: UUID, call: Calling) -> None:
    await call.run(service.remove_member, case_id, member_id)
