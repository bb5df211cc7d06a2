"""How time and memory grow with a clip's length, and time falls with a second worker. Linux only.

python -m benchmarks.length CORPUS
"""

import time
from dataclasses import replace
from itertools import cycle, islice
from pathlib import Path

import psutil
import typer

from benchmarks.interview import CLIP_SECONDS, joined
from benchmarks.service import peak_gb, running
from tests.support.deployment import Deployment
from v2t_cli.trial import Trial
from v2t_models.evaluation.corpus import Utterance, load_corpus
from v2t_models.evaluation.scoring import score

ENROLLED = 60
"""Clips. A small model leaves the worker's memory small too, so that growth shows most."""


def main(corpus: Path) -> None:
    """The clips are the rest of the train list, joined, and repeated as need be."""
    whole = load_corpus(corpus)
    with running() as (service, scratch):
        trial = Trial(service.client, replace(whole, train=whole.train[:ENROLLED]), "quick")
        trial.enrol()
        model_id, workers = trial.train()["id"], [service.processes["worker"]]
        for minutes, count in (6, 1), (60, 1), (60, 2):
            for worker in workers:
                worker.terminate()
                worker.wait()
            workers = [service.start("worker") for _ in range(count)]
            clips = list(islice(cycle(whole.train[ENROLLED:]), minutes * 60 // CLIP_SECONDS))
            trial.read(model_id, [clip.path for clip in clips[:4]])
            print(f"{minutes} minutes, {count} workers:", end=" ")
            measure(service, trial, model_id, clips, joined(clips, scratch).path)


def measure(service: Deployment, trial: Trial, model_id: str, clips: list[Utterance], video: Path) -> None:
    """From the start of the upload to the words. The API's peak includes sending both lattices."""
    worker = psutil.Process(service.processes["worker"].pid)
    started, spent = time.perf_counter(), sum(worker.cpu_times()[:2])
    (reading,) = trial.read(model_id, [video])
    seconds, spent = time.perf_counter() - started, sum(worker.cpu_times()[:2]) - spent
    lattice = f"/v1/transcriptions/{reading['id']}/lattice"
    size = sum(
        len(trial.client.http.get(lattice, params={"level": each}).content) for each in ("word", "viseme")
    )
    error = score([[word for clip in clips for word in clip.words]], [reading["text"].split()]).error_rate
    print(
        f"{seconds:.1f} s ({spent:.1f} s of a worker's CPU); peaks of {peak_gb(worker.pid):.3f} GB (worker) "
        f"and {peak_gb(service.processes['api'].pid):.3f} GB (API); word error {error:.1%}; "
        f"lattices {size / 1e6:.0f} MB",
        flush=True,
    )


if __name__ == "__main__":
    typer.run(main)
