from functools import partial
from threading import Event

import pytest

from tests.support.databases import on_sqlite
from tests.support.servers import eventually
from v2t import housekeeping
from v2t.chores import repeat_until
from v2t_cli.processes import in_background
from v2t_cli.service import _scheduled

pytestmark = on_sqlite


@pytest.fixture
def configured():
    return {"sweep_seconds": 0.01}


def test_a_chore_that_fails_in_any_way_stops_neither_the_next_nor_the_loop(runtime, monkeypatch):
    done = []
    monkeypatch.setattr(housekeeping, "_CHORES", (lambda _: 1 / 0, done.append))
    with in_background(partial(repeat_until, housekeeping.tidy, runtime)):
        eventually(lambda: len(done) > 1, seconds=60)


def test_a_stuck_store_does_not_delay_the_recovery_of_jobs(runtime, monkeypatch):
    stuck, freed, recoveries = Event(), Event(), []
    monkeypatch.setattr(runtime.store, "delete_drafts", lambda _: (stuck.set(), freed.wait()))
    monkeypatch.setattr("v2t.jobs.leases.retry_expired", lambda *_: recoveries.append(stuck.is_set()))
    with in_background(*_scheduled(runtime)):
        try:
            eventually(lambda: sum(recoveries) > 1, seconds=60)
        finally:
            freed.set()
