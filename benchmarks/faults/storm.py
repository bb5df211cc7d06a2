"""Jobs under a storm of faults must each end once, with the words of a calm run."""

import random
import signal
import time
from collections import Counter
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from datetime import datetime
from functools import partial

import psutil
from sqlalchemy import func, select
from sqlalchemy.exc import OperationalError

from benchmarks.faults.bench import Bench, findings
from benchmarks.faults.rig import Rig, report
from tests.support.servers import eventually
from v2t.audit.tables import Entry
from v2t.clips.tables import Clip
from v2t.database import now
from v2t.jobs.tables import INTERNAL_KINDS, Job, Status

JOBS = 200
FAULTS = 24
RESUME_SECONDS = 30

Faults = Mapping[str, Callable[[], None]]


def deployed_faults(rig: Rig) -> Faults:
    kills = {f"{name} killed": partial(rig.kill, name) for name in rig.commands}
    return kills | {"Redis restarted empty": rig.restart_redis, "Postgres crashed": rig.crash_postgres}


def embedded_faults(rig: Rig) -> Faults:
    def kill_readers() -> None:
        for worker in psutil.Process(rig.processes["serve"].pid).children():
            if "reading" in worker.cmdline():
                worker.send_signal(signal.SIGKILL)

    def kill_api() -> None:
        rig.processes["serve"].kill()
        rig.run("serve", *rig.commands["serve"])

    return {"all killed": partial(rig.kill, "serve"), "workers killed": kill_readers, "API killed": kill_api}


def storm(bench: Bench, faults: Faults, seed: int) -> bool:
    """The jobs go in a few at a time. Each batch meets one fault, struck while a job of it is running."""
    calm = [
        findings(bench.caller.ended(path)) for path in [bench.submit(n) for n in range(len(bench.videos))]
    ]
    assert all(each.get("words") or each["hits"] for each in calm)
    started, rng, submissions = now(), random.Random(seed), []
    struck = [name for _ in range(FAULTS // len(faults)) for name in rng.sample(list(faults), len(faults))]
    with ThreadPoolExecutor(2) as callers, ExitStack() as unsent:
        unsent.callback(callers.shutdown, cancel_futures=True)
        for place, name in enumerate(struck):
            since = now()
            numbers = range(len(submissions), JOBS * (place + 1) // len(struck))
            submissions += [callers.submit(bench.submit, number) for number in numbers]
            await_running(bench.rig, since)
            time.sleep(rng.uniform(0, 0.2))
            faults[name]()
        unsent.pop_all()
    jobs = [bench.caller.ended(each.result()) for each in submissions]
    print(f"{len(struck)} faults in {(now() - started).total_seconds():.0f} s:", dict(Counter(struck)))
    print(f"Jobs by attempts: {dict(Counter(job['attempts'] for job in jobs))}.", end=" ")
    print(f"Requests sent again: {bench.caller.repeats}.")
    same = sum(
        job["status"] == "succeeded" and findings(job) == calm[n % len(calm)] for n, job in enumerate(jobs)
    )
    right = report(
        same == JOBS, f"{same} of {JOBS} jobs gave the words, times and confidences of a calm run."
    )
    return _each_once(bench.rig, started, {job["id"] for job in jobs}) and right


def resumes(bench: Bench) -> bool:
    """From the restart of a service that was killed whole, to the end of the jobs that it was running."""
    since = now()
    paths = [bench.submit(number) for number in range(4)]
    await_running(bench.rig, since)
    bench.rig.kill("serve")
    started = time.monotonic()
    jobs = [bench.caller.ended(path) for path in paths]
    seconds, was_hit = time.monotonic() - started, any(job["attempts"] > 1 for job in jobs)
    holds = was_hit and seconds < RESUME_SECONDS and all(job["status"] == "succeeded" for job in jobs)
    return report(holds, f"The jobs that a kill cut short had ended {seconds:.1f} s after the restart.")


def await_running(rig: Rig, since: datetime) -> None:
    def is_running() -> bool:
        with rig.runtime.transaction() as tx:
            return bool(tx.scalar(select(Job.id).where(Job.status == Status.RUNNING, Job.created_at > since)))

    eventually(is_running, OperationalError)


def _each_once(rig: Rig, since: datetime, accepted: set[str]) -> bool:
    with rig.runtime.transaction() as tx:
        jobs = tx.scalars(select(Job.id).where(Job.created_at > since, Job.kind.not_in(INTERNAL_KINDS))).all()
        clips = tx.scalar(select(func.count()).where(Clip.created_at > since))
        ends = tx.scalars(select(Entry.record_id).where(Entry.at > since, Entry.action == "end_job")).all()
    holds = set(map(str, jobs)) == accepted and Counter(ends) == Counter(jobs) and clips == len(accepted)
    return report(holds, f"There are {clips} clips, {len(jobs)} jobs, and {len(ends)} ends in the audit log.")
