"""A case's results, listed with nothing of what they found or were asked to find."""

from collections import defaultdict
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any
from uuid import UUID

from sqlalchemy import Subquery, select, union

from v2t.cases.access import readable
from v2t.cases.tables import Case
from v2t.comparisons.tables import Comparison
from v2t.jobs.tables import Job
from v2t.paging import Page, Paging, page_of
from v2t.searches.tables import SearchTarget
from v2t.transaction import Transaction
from v2t.transcriptions.tables import Transcription
from v2t.users.service import Caller
from v2t.users.tables import User

KINDS = ("transcription", "search", "comparison")


@dataclass(frozen=True)
class Listed:
    id: UUID
    kind: str
    status: str
    progress: float
    error_code: str | None
    clip_ids: list[UUID]
    created_by: UUID
    created_by_name: str
    created_at: datetime
    finished_at: datetime | None


def clips_of_results() -> Subquery:
    """Rows of a result's `id` and a `clip_id`."""
    single = (select(each.__table__.c.id, each.__table__.c.clip_id) for each in (Transcription, Comparison))
    return union(*single, select(SearchTarget.search_id, SearchTarget.clip_id)).subquery()


def list_results(tx: Transaction, caller: Caller, case_id: UUID, paging: Paging) -> Page[Listed]:
    links, equal = clips_of_results(), dict(paging.equal)
    conditions = [Job.case_id == readable(tx, caller, Case, case_id).id, Job.kind.in_(KINDS)]
    if clip_id := equal.pop("clip_id", None):
        conditions.append(Job.id.in_(select(links.c.id).where(links.c.clip_id == clip_id)))
    page = page_of(tx, Job, replace(paging, equal=equal), *conditions)
    clips = defaultdict(list)
    for job_id, clip_id in tx.execute(select(links).where(links.c.id.in_([job.id for job in page.items]))):
        clips[job_id].append(clip_id)
    return Page([_listed(tx, job, clips[job.id]) for job in page.items], page.next)


def _listed(tx: Transaction, job: Job, clip_ids: list[UUID]) -> Listed:
    added: dict[str, Any] = {"clip_ids": clip_ids, "created_by_name": tx.get_one(User, job.created_by).name}
    return Listed(**{name: getattr(job, name) for name in Listed.__annotations__.keys() - added}, **added)
