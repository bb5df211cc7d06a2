from contextlib import ExitStack
from uuid import UUID

from fastapi import Request
from fastapi.concurrency import run_in_threadpool

from v2t.archives import service
from v2t.archives.unpacking import unpack
from v2t.cases.access import writable
from v2t.subjects.tables import Subject
from v2t_api.archives.schemas import ARCHIVE_FORM, EnrolledArchive
from v2t_api.exhibits import exhibit_in, text_in
from v2t_api.guard import Calling, guarded_router
from v2t_api.uploads import documented, received

router = guarded_router("Enrolments")


@router.post("/subjects/{subject_id}/enrolments/zip", status_code=201, openapi_extra=documented(ARCHIVE_FORM))
async def enrol_zip(subject_id: UUID, request: Request, call: Calling) -> EnrolledArchive:
    """Many enrolments at once. If any member is at fault, none is enrolled."""
    subject = await call.check(writable, Subject, subject_id)
    async with received(request, call, ARCHIVE_FORM) as parts:
        with ExitStack() as drafts:
            unpacked = await run_in_threadpool(
                unpack,
                parts["file"],
                exhibit_in(parts),
                lambda: drafts.enter_context(call.runtime.store.draft()),
                call.runtime.settings.max_upload_bytes,
                text_in(parts, "speaker"),
                subject.label,
            )
            return await call.show(EnrolledArchive, service.enrol_archive, subject_id, unpacked)
