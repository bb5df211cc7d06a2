from uuid import UUID

from v2t.cases.access import readable
from v2t.subjects import service, tables
from v2t_api.guard import Calling, guarded_router
from v2t_api.lists import LabelledListed
from v2t_api.schemas import Page
from v2t_api.subjects.schemas import NewSubject, Subject

router = guarded_router("Subjects")


@router.post("/cases/{case_id}/subjects", status_code=201)
async def add_subject(case_id: UUID, body: NewSubject, call: Calling) -> Subject:
    """A person whose lips are to be read. The operator says who they are; the service never does."""
    return await call.show(Subject, service.add_subject, case_id, body.label)


@router.get("/cases/{case_id}/subjects")
async def list_subjects(case_id: UUID, listing: LabelledListed, call: Calling) -> Page[Subject]:
    return await call.show(Page[Subject], service.list_subjects, case_id, listing.paging)


@router.get("/subjects/{subject_id}")
async def get_subject(subject_id: UUID, call: Calling) -> Subject:
    return await call.show(Subject, readable, tables.Subject, subject_id)
