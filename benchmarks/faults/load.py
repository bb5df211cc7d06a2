"""Many callers at once, on a database that is all but empty and on one with 100,000 results."""

import hashlib
import random
import time
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from uuid import UUID

import httpx
import numpy as np
from sqlalchemy import select

from benchmarks.faults.bench import Bench
from benchmarks.faults.crowd import copy_result
from benchmarks.faults.rig import report
from v2t.transcriptions.tables import Transcription

CALLERS = 50
RESULTS = 100_000
MOST_SLOWDOWN = 3
_PAGE = 20
"""The empty database has this many results, so that both give answers of the same size."""
_OTHER_CASES = 200
_CALLS_EACH = 40

READS = {
    "a result": "/v1/transcriptions/{job}",
    "a lattice": "/v1/transcriptions/{job}/lattice?end=1",
    "a clip": "/v1/clips/{clip}",
    "cases": "/v1/cases?limit={page}",
    "a case's clips": "/v1/cases/{case}/clips?limit={page}",
    "a case's results": "/v1/cases/{case}/transcriptions?limit={page}&order=newest",
    "a case's searches": "/v1/cases/{case}/searches",
    "failed results": "/v1/cases/{case}/transcriptions?status=failed",
    "a clip's results": "/v1/cases/{case}/transcriptions?clip_id={clip}",
    "a result by metadata": "/v1/cases/{case}/transcriptions?metadata=ticket=T{number}",
}


@dataclass(frozen=True)
class Stock:
    """The original result, and the numbers of its copies in the case that is read."""

    job_id: str
    clip_id: str
    case_id: str
    numbers: range

    def path(self, read: str, rng: random.Random) -> str:
        number = rng.choice(self.numbers)
        job, clip = (
            UUID(hashlib.md5(f"{each} {number}".encode()).hexdigest()) for each in (self.job_id, self.clip_id)
        )
        return READS[read].format(job=job, clip=clip, case=self.case_id, number=number, page=_PAGE)


def load(bench: Bench) -> bool:
    """Half of the results are in the one case that is read. The database is of no further use afterwards."""
    engine, job = (
        bench.rig.runtime.engine,
        bench.caller.ended(bench.submit(0, bench.upload(bench.trial.corpus.test[0].path))),
    )
    case = {"json": {"reference": "Load", "authority": "A test of load"}}
    big, *others = (bench.caller.send("POST", "/v1/cases", **case)["id"] for _ in range(_OTHER_CASES + 1))
    copy_result(engine, job["id"], range(_PAGE), [big])
    before = _latencies(bench, Stock(job["id"], job["clip_id"], big, range(_PAGE)))
    copy_result(engine, job["id"], range(_PAGE, RESULTS // 2), [big])
    copy_result(engine, job["id"], range(RESULTS // 2, RESULTS), others)
    with bench.rig.runtime.transaction() as tx:
        assert len(tx.scalars(select(Transcription.id)).all()) > RESULTS
    after = _latencies(bench, Stock(job["id"], job["clip_id"], big, range(RESULTS // 2)))

    print(
        f"{'Milliseconds, empty and full':24}",
        *(f"{name:>20}" for name in ("alone", "50 at once", "95th centile")),
    )
    for read in READS:
        pairs = zip(before.figures[read], after.figures[read], strict=True)
        print(f"{read:28}", *(f"{f'{empty:.1f} {full:.1f}':>20}" for empty, full in pairs))
    worst = max((after.figures[read] / before.figures[read]).max() for read in READS)
    statuses = before.statuses + after.statuses
    is_quick = report(
        worst <= MOST_SLOWDOWN, f"With {RESULTS:,} results, reads took at most {worst:.2f} times as long."
    )
    return (
        report(max(statuses) < 300, f"Replies to {CALLERS} callers at once: {dict(statuses)}.") and is_quick
    )


@dataclass(frozen=True)
class _Latencies:
    figures: dict[str, np.ndarray]
    """For each read: the median alone, and the median and 95th centile in the crowd."""
    statuses: Counter[int]


def _latencies(bench: Bench, stock: Stock) -> _Latencies:
    """A queue of callers hides one slow query among the rest, so each read is also timed alone."""
    statuses: list[int] = []

    def call(seed: int, count: int, writes: bool) -> list[tuple[str, float]]:
        rng, timed, shared = random.Random(seed), [], bench.caller.http
        with httpx.Client(
            base_url=shared.base_url, headers=shared.headers, timeout=120, trust_env=False, verify=False
        ) as http:
            for step in range(count):
                read, started = list(READS)[(seed + step) % len(READS)], time.perf_counter()
                statuses.append(http.get(stock.path(read, rng)).status_code)
                timed.append((read, 1000 * (time.perf_counter() - started)))
                if writes and step == seed % count:
                    statuses.extend(_write(bench, http))
        return timed

    call(0, 5 * len(READS), False)
    alone = _by_read([call(1, 25 * len(READS), False)])
    with ThreadPoolExecutor(CALLERS) as pool:
        crowded = _by_read(pool.map(lambda seed: call(seed, _CALLS_EACH, True), range(CALLERS)))
    bench.caller.ended(bench.submit(0))  # The workers are idle again.
    figures = {
        read: np.array([np.median(alone[read]), *np.percentile(crowded[read], [50, 95])]) for read in READS
    }
    return _Latencies(figures, Counter(statuses))


def _write(bench: Bench, http: httpx.Client) -> list[int]:
    """Upload a clip, and have it read."""
    corpus = bench.trial.corpus
    clip = http.post(
        f"/v1/cases/{bench.trial.case_id}/clips", files={"file": corpus.test[0].path.read_bytes()}
    )
    asked = {"clip_id": clip.json().get("id"), "model_id": bench.model_id, "grammar": corpus.grammar}
    return [clip.status_code, http.post("/v1/transcriptions", json=asked).status_code]


def _by_read(timings) -> dict[str, list[float]]:
    found = defaultdict(list)
    for timed in timings:
        for read, milliseconds in timed:
            found[read].append(milliseconds)
    return found
