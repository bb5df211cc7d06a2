"""How the jobs stand, from the table, as workers share nothing else. Each query is answered from an index."""

import math
from collections import defaultdict
from datetime import timedelta

from sqlalchemy import func, select

from v2t.database import now
from v2t.jobs.tables import Job, Status
from v2t.transaction import Transaction

QUANTILES = (0.5, 0.95, 1.0)
_RECENT = timedelta(hours=1)
_MOST_TIMED = 5000


def counts(tx: Transaction) -> dict[tuple[str, str], int]:
    """By kind and status, with a zero for each pair that has none."""
    found = tx.execute(select(Job.kind, Job.status, func.count()).group_by(Job.status, Job.kind))
    zeros = {(kind, status.value): 0 for kind in Job.__mapper__.polymorphic_map for status in Status}
    return zeros | {(kind, status): count for kind, status, count in found}


def longest_wait(tx: Transaction) -> float:
    """Seconds since the oldest queued job was submitted."""
    oldest = tx.scalar(select(func.min(Job.created_at)).filter_by(status=Status.QUEUED))
    return (now() - oldest).total_seconds() if oldest else 0.0


def recent_durations(tx: Transaction) -> dict[tuple[str, float], float]:
    """Seconds of running, by kind and quantile, of the latest jobs that succeeded in the last hour."""
    recent = Job.status == Status.SUCCEEDED, Job.finished_at > now() - _RECENT
    latest = select(Job.kind, Job.started_at, Job.finished_at).where(*recent).order_by(Job.finished_at.desc())
    seconds = defaultdict(list)
    for kind, started, finished in tx.execute(latest.limit(_MOST_TIMED)):
        if started and finished:
            seconds[kind].append((finished - started).total_seconds())
    return {
        (kind, quantile): sorted(each)[math.ceil(quantile * len(each)) - 1]
        for kind, each in seconds.items()
        for quantile in QUANTILES
    }
