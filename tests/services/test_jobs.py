"""The queue's rules, with work that the tests supply."""

import os
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest
from sqlalchemy import text

from tests.support.databases import on_sqlite
from tests.support.servers import eventually
from v2t.cases.service import open_case
from v2t.clips.service import add_clip
from v2t.errors import ConflictError
from v2t.files.service import Draft, keep
from v2t.housekeeping import tidy
from v2t.jobs import leases
from v2t.jobs.queues import Queue
from v2t.jobs.runner import run_jobs
from v2t.jobs.service import cancel, submit
from v2t.jobs.sweeper import sweep
from v2t.models.tables import Model
from v2t.playback.tables import Playback
from v2t.subjects.service import add_subject
from v2t.surveys.tables import Survey
from v2t.users.roles import Role
from v2t.users.service import authenticate, create_key
from v2t_models.errors import InputError


class Jobs:
    def __init__(self, runtime, video):
        self.runtime = runtime
        self.stopping = Event()
        with runtime.transaction() as tx, runtime.store.draft() as path:
            path.write_bytes(video.read_bytes())
            self.caller = authenticate(tx, create_key(tx, "owner", Role.INVESTIGATOR))
            self.clip = add_clip(tx, self.caller, open_case(tx, self.caller, "A", "B").id, Draft.of(path))

    def new_job(self, **fields):
        return Survey(case_id=self.clip.case_id, created_by=self.caller.id, clip_id=self.clip.id, **fields)

    def add(self, **fields):
        with self.runtime.transaction() as tx:
            return submit(tx, self.new_job(**fields)).id

    def get(self, job_id):
        with self.runtime.transaction() as tx:
            return tx.get_one(Survey, job_id)

    def cancel(self, job_id):
        with self.runtime.transaction() as tx:
            cancel(tx, self.caller, Survey, job_id)

    def claim(self, seconds):
        with self.runtime.transaction() as tx:
            return leases.claim(tx, seconds)

    def run(self, work):
        run_jobs(self.runtime, {"survey": work}, self.stopping)

    def messages(self):
        return list(self.runtime.settings.folder("broker").glob("*.msg"))

    def files(self):
        return [path for path in self.runtime.settings.folder("files").rglob("*") if path.is_file()]


@pytest.fixture
def queue(runtime, faceless_video):
    return Jobs(runtime, faceless_video)


def succeed(attempt):
    with attempt.succeeding():
        pass


def recording(done):
    def work(attempt):
        done.append(attempt.job_id)
        succeed(attempt)

    return work


def test_jobs_run_oldest_first(queue):
    jobs, done = [queue.add() for _ in range(3)], []
    queue.run(recording(done))
    job = queue.get(jobs[0])
    assert done == jobs
    assert (job.status, job.progress, job.attempts, job.error) == ("succeeded", 1, 1, None)
    assert job.created_at <= job.started_at <= job.finished_at


def test_a_job_that_someone_is_watching_goes_first(queue):
    older = queue.add()
    with queue.runtime.transaction() as tx:
        owner = {"case_id": queue.clip.case_id, "created_by": queue.caller.id}
        watched = submit(tx, Playback(**owner, clip_id=queue.clip.id, part=0)).id
    assert [queue.claim(60).job_id for _ in "ab"] == [watched, older]


def test_competing_workers_run_each_job_once(queue):
    jobs, done = [queue.add() for _ in range(40)], []
    with ThreadPoolExecutor(6) as pool:
        list(pool.map(queue.run, [recording(done)] * 6))
    assert sorted(done) == sorted(jobs)


def test_a_job_that_waits_for_another_holds_up_nothing(queue):
    first = queue.add()
    waiting, free, done = queue.add(waits_for_id=first), queue.add(), []
    lease = queue.claim(600)
    queue.run(recording(done))
    assert done == [free]
    with queue.runtime.transaction() as tx:
        leases.succeed(tx, lease)
    queue.run(recording(done))
    assert done == [free, waiting]


def test_each_queue_has_its_own_jobs_and_a_models_end_wakes_its_readers(queue):
    with queue.runtime.transaction() as tx:
        subject = add_subject(tx, queue.caller, queue.clip.case_id, "A")
        owner = {"case_id": subject.case_id, "created_by": subject.created_by}
        model = submit(tx, Model(**owner, subject_id=subject.id, recipe={}, pronunciations={})).id
    waiting, free, done = [queue.add(waits_for_id=model) for _ in "ab"], queue.add(), []
    work = dict.fromkeys(["model", "survey"], recording(done))
    run_jobs(queue.runtime, work, queue.stopping, (Queue.READING,))
    assert done == [free]
    earlier = set(queue.messages())
    run_jobs(queue.runtime, work, queue.stopping, (Queue.TRAINING,))
    assert done == [free, model]
    assert [each.name.split(".")[1] for each in set(queue.messages()) - earlier] == ["v2t-reading"] * 2
    run_jobs(queue.runtime, work, queue.stopping, (Queue.READING,))
    assert done == [free, model, *waiting]


@pytest.mark.parametrize("database_url", ["postgres"], indirect=True)
def test_a_lost_connection_costs_no_attempt(queue):
    job_id, losses = queue.add(), [1] * 7

    def work(attempt):
        with attempt.succeeding() as tx:
            if losses and losses.pop():
                tx.execute(text("SELECT pg_terminate_backend(pg_backend_pid())"))

    queue.run(work)
    assert (queue.get(job_id).status, queue.get(job_id).attempts, losses) == ("succeeded", 1, [])


@pytest.mark.parametrize("database_url", ["postgres"], indirect=True)
def test_a_connection_that_died_in_the_pool_fails_nothing(queue, postgres):
    job_id = queue.add()
    with postgres.connect() as other:
        ending = "SELECT pg_terminate_backend(pid, 60000) FROM pg_stat_activity WHERE datname = %s"
        assert other.execute(ending, [queue.runtime.engine.url.database]).fetchall()
    assert queue.get(job_id).status == "queued"


def test_the_first_sweep_after_an_outage_spares_leases(queue):
    job_id = queue.add()
    queue.claim(-1)
    sweep(queue.runtime, after_outage=True)
    assert queue.get(job_id).status == "running"


def test_a_message_is_sent_only_after_the_commit(queue):
    with queue.runtime.transaction() as tx:
        submit(tx, queue.new_job())
        assert not queue.messages()
    assert len(queue.messages()) == 1


def test_a_failed_transaction_leaves_no_job_message_or_file(queue):
    before = queue.files()

    def store_and_fail():
        with queue.runtime.transaction() as tx, queue.runtime.store.draft() as path:
            tx.add(keep(tx, Draft.of(path), queue.clip.case_id, queue.caller.id))
            submit(tx, queue.new_job())
            raise RuntimeError

    with pytest.raises(RuntimeError):
        store_and_fail()
    assert (queue.claim(1), queue.messages(), queue.files()) == (None, [], before)


def test_unusable_input_fails_at_once(queue):
    def refuse(_):
        raise InputError("face_not_chosen", "Choose a face.")

    job_id = queue.add()
    queue.run(refuse)
    job = queue.get(job_id)
    assert (job.status, job.attempts) == ("failed", 1)
    assert job.error == {"code": "face_not_chosen", "detail": "Choose a face."}
    with pytest.raises(ConflictError, match="already failed"):
        queue.cancel(job_id)


def test_a_crashing_job_fails_after_its_attempts_and_blocks_nothing(queue):
    bad, good = queue.add(), queue.add()

    def work(attempt):
        if attempt.job_id == bad:
            raise RuntimeError("/secret/path")
        succeed(attempt)

    queue.run(work)
    job = queue.get(bad)
    assert (job.status, job.attempts, job.error_code) == ("failed", 5, "internal_error")
    assert "secret" not in job.error_detail
    assert queue.get(good).status == "succeeded"


def test_a_job_whose_workers_keep_dying_fails_after_its_attempts(queue):
    job_id, states = queue.add(), []
    while queue.claim(-1):
        sweep(queue.runtime)
        states.append(queue.get(job_id).status)
    assert states == ["queued"] * 4 + ["failed"]
    assert queue.get(job_id).error_code == "worker_lost"


def test_a_worker_that_lost_its_lease_cannot_end_the_job(queue):
    job_id = queue.add()
    stale = queue.claim(-1)
    sweep(queue.runtime)
    current = queue.claim(600)
    sweep(queue.runtime)
    with queue.runtime.transaction() as tx:
        assert not leases.renew(tx, stale, 600, 0.5)
        assert not leases.succeed(tx, stale)
        leases.fail(tx, stale, "late", "Too late.")
        assert leases.succeed(tx, current)
    assert (queue.get(job_id).status, queue.get(job_id).attempts) == ("succeeded", 2)


def test_the_heartbeat_stores_progress_and_extends_the_lease(queue):
    job_id, seen = queue.add(), []

    def work(attempt):
        seen.append(queue.get(job_id))
        attempt.progress(0.4)
        eventually(lambda: queue.get(job_id).progress == 0.4)
        seen.append(queue.get(job_id))
        succeed(attempt)

    queue.run(work)
    assert [job.status for job in seen] == ["running", "running"]
    assert seen[1].lease_expires_at > seen[0].lease_expires_at


def test_cancelling_stops_running_work(queue):
    job_id, raised = queue.add(), []

    def work(attempt):
        queue.cancel(job_id)
        try:
            eventually(lambda: attempt.progress(0.1))
        except Exception as error:
            raised.append(type(error).__name__)
            raise

    queue.run(work)
    assert raised == ["InterruptedJobError"]
    assert queue.get(job_id).status == "cancelled"


def test_work_that_ends_just_after_a_cancel_stores_nothing(queue):
    job_id, stored = queue.add(), []

    def work(attempt):
        queue.cancel(job_id)
        with attempt.succeeding():
            stored.append(job_id)

    queue.run(work)
    assert (queue.get(job_id).status, stored) == ("cancelled", [])


def test_a_stopping_worker_hands_its_job_back_uncounted(queue):
    def work(attempt):
        queue.stopping.set()
        attempt.progress(0.5)

    job_id = queue.add()
    queue.run(work)
    job = queue.get(job_id)
    assert (job.status, job.attempts, job.progress) == ("queued", 0, 0)


def test_the_sweeper_sends_again_only_while_a_job_can_start(queue):
    queue.add()
    queue.messages()[0].unlink()
    sweep(queue.runtime)
    assert len(queue.messages()) == 1
    queue.run(succeed)
    sweep(queue.runtime)
    assert len(queue.messages()) == 1


@on_sqlite
def test_the_sweeper_removes_only_abandoned_drafts(queue):
    with queue.runtime.store.draft() as abandoned, queue.runtime.store.draft() as active:
        os.utime(abandoned, (0, 0))
        tidy(queue.runtime)
        assert (abandoned.exists(), active.exists()) == (False, True)
