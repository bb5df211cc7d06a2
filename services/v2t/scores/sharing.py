"""Spreading a long clip over workers.

The job that needs the parts offers them as jobs of their own, and takes back each that nobody has begun by
the time it gets there. So it never waits for a free worker, and one worker alone does it all.
"""

import time
from collections.abc import Generator, Iterator, Sequence
from contextlib import contextmanager

from sqlalchemy import Select, select, update

from v2t.database import now
from v2t.files.checked import Stored
from v2t.jobs.queues import Queue
from v2t.jobs.tables import UNFINISHED, Job, Status
from v2t.scores.parts import Parts
from v2t.scores.tables import Scoring
from v2t_models.progress import Progress, part, with_shares

_POLL_SECONDS = 0.1


def scored_files(parts: Parts, numbers: Sequence[int], progress: Progress) -> Generator[Stored, None, None]:
    """The file of each part in turn, as soon as it has been scored."""
    kept = parts.kept()
    missing = [number for number in numbers if number not in kept]
    with _offered(parts, missing[1:]):
        for number, share in with_shares(numbers, progress):
            if number in missing[1:]:
                yield _obtained(parts, number, missing, share)
            else:
                yield kept.get(number) or parts.score(number, share)
            share(1)


@contextmanager
def _offered(parts: Parts, numbers: Sequence[int]) -> Iterator[None]:
    if not numbers:
        yield
        return
    owner = {"case_id": parts.job.case_id, "created_by": parts.job.created_by}
    with parts.runtime.transaction() as tx:
        offered = {job.part for job in tx.scalars(_scorings(parts, numbers, UNFINISHED))}
        for number in sorted(set(numbers) - offered):
            tx.insert(Scoring(**owner, **parts.columns, part=number, face_ids=parts.face_ids))
        tx.wakes += [Queue.READING] * len(numbers)
    try:
        yield
    finally:
        while _taken_back(parts, numbers) is not None:
            pass


def _obtained(parts: Parts, number: int, wanted: Sequence[int], progress: Progress) -> Stored:
    """While another worker has this part, go on with later ones."""
    while _taken_back(parts, [number]) is None and _is_under_way(parts, number):
        progress(0)
        if (later := _taken_back(parts, wanted)) is None:
            time.sleep(_POLL_SECONDS)
        else:
            parts.score(later, part(progress, 0, 0))
    return parts.kept().get(number) or parts.score(number, progress)


def _taken_back(parts: Parts, numbers: Sequence[int]) -> int | None:
    """The first of these parts that was still on offer."""
    with parts.runtime.transaction() as tx:
        for job in tx.scalars(_scorings(parts, numbers, [Status.QUEUED])).all():
            unclaimed = update(Job).where(Job.id == job.id, Job.status == Status.QUEUED)
            if tx.connection().execute(unclaimed.values(status=Status.CANCELLED, finished_at=now())).rowcount:
                return job.part
    return None


def _is_under_way(parts: Parts, number: int) -> bool:
    with parts.runtime.transaction() as tx:
        return tx.scalar(_scorings(parts, [number], UNFINISHED)) is not None


def _scorings(parts: Parts, numbers: Sequence[int], statuses: Sequence[Status]) -> Select[Scoring]:
    chosen = select(Scoring).filter_by(**parts.columns)
    return chosen.where(Scoring.part.in_(numbers), Scoring.status.in_(statuses)).order_by(Scoring.part)
