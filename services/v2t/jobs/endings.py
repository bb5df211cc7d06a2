"""What is done, in the same transaction, whenever a job ends in any way."""

from uuid import UUID

from sqlalchemy import bindparam, select

from v2t.audit.deeds import Deed
from v2t.jobs.queues import queue_of
from v2t.jobs.tables import INTERNAL_KINDS, Job, Status
from v2t.seals.service import seal
from v2t.transaction import Transaction
from v2t.webhooks.outbox import queue_event

_JOB = select(Job.kind, Job.status, Job.case_id, Job.created_by, Job.error_code).where(
    Job.id == bindparam("job_id")
)
_WAITING = select(Job.kind).where(Job.waits_for_id == bindparam("job_id"), Job.status == Status.QUEUED)


def record_end(tx: Transaction, job_id: UUID) -> None:
    """Call it once the job's status and result are written."""
    job = tx.execute(_JOB, {"job_id": job_id}).one()
    if job.kind in INTERNAL_KINDS:
        return
    tx.wakes += map(queue_of, tx.scalars(_WAITING, {"job_id": job_id}))
    details = {"kind": job.kind, "status": job.status, "asked_by": str(job.created_by)}
    if job.error_code:
        details["code"] = job.error_code
    if job.status == Status.SUCCEEDED:
        details |= seal(tx, job.kind, job_id)
    tx.log(Deed("end_job", details=details, case_id=job.case_id, record_id=job_id))
    queue_event(tx, job_id, job.case_id, f"{job.kind}.{job.status}")
