"""One run of one job, as the work sees it."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Event, Thread

from sqlalchemy.exc import SQLAlchemyError

from v2t.jobs import leases
from v2t.jobs.endings import record_end
from v2t.jobs.leases import Lease
from v2t.runtime import Runtime
from v2t.transaction import Transaction

HEARTBEAT_SECONDS = 0.5

log = logging.getLogger(__name__)


class InterruptedJobError(Exception):
    """The job was cancelled or given to another worker, or this worker is stopping."""


class Attempt:
    afresh = False

    def __init__(self, runtime: Runtime, lease: Lease, stopping: Event) -> None:
        self.runtime = runtime
        self.job_id = lease.job_id
        self._lease = lease
        self.stopping = stopping
        self._share = 0.0
        self._held = True

    def progress(self, share: float) -> None:
        """The lip reader's callback. It only notes the share; the heartbeat stores it."""
        if not self._held or self.stopping.is_set():
            raise InterruptedJobError
        self._share = max(self._share, min(float(share), 1.0))

    @contextmanager
    def succeeding(self) -> Iterator[Transaction]:
        """The transaction that stores the result and ends the job, so that a job has one result at most."""
        with self.runtime.transaction() as tx:
            if not leases.succeed(tx, self._lease):
                raise InterruptedJobError
            yield tx
            record_end(tx, self.job_id)

    @contextmanager
    def heartbeat(self) -> Iterator[None]:
        """Keep the lease while the block runs."""
        done = Event()
        thread = Thread(target=self._beat, args=(done,), name="heartbeat", daemon=True)
        thread.start()
        try:
            yield
        finally:
            done.set()
            thread.join()

    def _beat(self, done: Event) -> None:
        while self._held and not done.wait(HEARTBEAT_SECONDS):
            try:
                with self.runtime.transaction() as tx:
                    self._held = leases.renew(
                        tx, self._lease, self.runtime.settings.lease_seconds, self._share
                    )
            except SQLAlchemyError as error:
                log.warning("Job %s missed a heartbeat: %s", self.job_id, error)
