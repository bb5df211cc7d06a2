"""Word error, reading and search speed, and training memory, over HTTP on Postgres and Redis. Linux only.

python -m benchmarks.service CORPUS [--train LIST] [--test LIST] [--clips N]
"""

import os
import re
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil
import typer

from tests.support.deployment import Deployment, deployed
from tests.support.footage import without_audio
from tests.support.servers import postgres_server, redis_server
from v2t_cli.display import progress_bar, word_error
from v2t_cli.trial import Trial
from v2t_models.evaluation.corpus import load_corpus

KEYWORDS = 10


def main(corpus: Path, train: Path | None = None, test: Path | None = None, clips: int | None = None) -> None:
    whole = load_corpus(corpus, train, test)
    with running() as (service, scratch):
        trial = Trial(service.client, replace(whole, train=whole.train[:clips]))
        model_id = measure_training(trial, service.processes["worker"].pid)
        # The reader gets neither the sound nor the name, which in some corpora spells the words.
        silent = [
            without_audio(each.path, Path(scratch, f"{n}{each.path.suffix}"))
            for n, each in enumerate(whole.test)
        ]
        pin_children_to_one_core()
        measure_reading(trial, model_id, silent)
        measure_searching(trial, model_id, silent)


@contextmanager
def running() -> Iterator[tuple[Deployment, Path]]:
    """The service, and its folder."""
    with (
        TemporaryDirectory(prefix="v2t-benchmark-") as scratch,
        postgres_server() as postgres,
        redis_server() as redis,
        Path(scratch, "log").open("wb") as log,
        deployed(log, home=scratch, database_url=postgres.new_database(), broker_url=redis.url) as service,
    ):
        yield service, Path(scratch)


def measure_training(trial: Trial, worker_pid: int) -> str:
    with progress_bar("Enrolling") as progress:
        trial.enrol(progress)
    started = time.perf_counter()
    with progress_bar("Training") as progress:
        model = trial.train(progress)
    seconds = time.perf_counter() - started
    print(
        f"Trained on {len(trial.corpus.train)} clips ({len(model['manifest']['left_out'])} left out)", end=" "
    )
    print(f"in {seconds:.0f} s on {len(os.sched_getaffinity(0))} cores.")
    print(f"The worker's peak memory: {peak_gb(worker_pid):.2f} GB")
    return model["id"]


def measure_reading(trial: Trial, model_id: str, videos: list[Path]) -> None:
    """One clip at a time, from the start of its upload to its words."""
    started = time.perf_counter()
    readings = trial.read(model_id, videos)
    seconds = time.perf_counter() - started
    footage = sum(each["duration"] for each in readings)
    print(word_error(trial.score(readings), trial.corpus.synthetic))
    print(f"Refused: {sum(each['outcome'] != 'read' for each in readings)} of {len(readings)} clips")
    print(f"Read {footage:.0f} s in {seconds:.1f} s on one core: {footage / seconds:.1f} times real time")


def measure_searching(trial: Trial, model_id: str, videos: list[Path]) -> None:
    """One job for all the clips. They are uploaded afresh, so the first search has no kept scores."""
    clip_ids = [trial.upload(video) for video in videos]
    counts = Counter(word for clip in trial.corpus.test for word in clip.words)
    words = [word for word, _ in counts.most_common(2 * KEYWORDS)]
    for name, keywords in (("First", words[::2]), ("Second", words[1::2])):
        started = time.perf_counter()
        search = trial.search(model_id, clip_ids, keywords)
        seconds = time.perf_counter() - started
        footage = sum(each["end"] - each["start"] for each in search["coverage"])
        print(f"{name} search, for {len(keywords)} keywords: {footage:.0f} s in {seconds:.1f} s", end=" ")
        print(f"on one core: {footage / seconds:.1f} times real time")


def peak_gb(pid: int) -> float:
    return int(re.search(r"VmHWM:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())[1]) * 1024 / 1e9


def pin_children_to_one_core() -> None:
    """Every thread of the API, worker, scheduler, Postgres and Redis. What they start later inherits it."""
    core = {max(os.sched_getaffinity(0))}
    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.NoSuchProcess):
            for thread in process.threads():
                with suppress(ProcessLookupError):
                    os.sched_setaffinity(thread.id, core)


if __name__ == "__main__":
    typer.run(main)
