"""How the service's time and memory grow at ten times the work, and how long it takes to start."""

import subprocess
import time
from collections.abc import Iterator
from statistics import median

from benchmarks.interview import CLIP_SECONDS, joined
from benchmarks.speed.figures import Figure
from benchmarks.speed.rig import Rig, bare, warm
from benchmarks.speed.spending import Spent, peaks_gb, spending
from benchmarks.speed.stock import Stock
from benchmarks.speed.words import common_words, word_error, words_of
from tests.support.deployment import V2T

_REPEATS = 20


def longer_clip(stock: Stock, minutes: int = 6) -> Iterator[Figure]:
    """From the start of the upload to the words. The API's peak includes sending both lattices."""
    spent, peaks, errors = [], [], []
    with warm(stock) as rig:
        for length in minutes, 10 * minutes:
            clips = stock.clips(length * 60 // CLIP_SECONDS)
            video = joined(clips, stock.scratch).path
            with spending() as each:
                (reading,) = rig.read_together([video])
            for level in "word", "viseme":
                lattice = f"/v1/transcriptions/{reading['id']}/lattice"
                rig.trial.client.http.get(lattice, params={"level": level}).raise_for_status()
            spent.append(each)
            peaks.append(peaks_gb())
            errors.append(word_error([words_of(clips)], [reading]))
    sizes = f"{10 * minutes} minutes against {minutes}"
    yield _time(f"reading {sizes}", *spent, *errors)
    yield from _memory(sizes, *peaks)


def larger_case(stock: Stock, count: int = 100) -> Iterator[Figure]:
    """A list and an upload should cost the same in both, and a search of every clip ten times as much."""
    clips, ids, spent, peaks = stock.clips(10 * count), [], [], []
    with warm(stock) as rig:
        for size in count, 10 * count:
            ids += [rig.trial.upload(clip.path) for clip in clips[len(ids) : size]]
            spent.append(_in_case(rig, stock, ids, common_words(clips, 2)))
            peaks.append(peaks_gb())
    sizes = f"a case of {10 * count:,} clips against {count:,}"
    for name in spent[0]:
        yield _time(f"{name} in {sizes}", spent[0][name], spent[1][name])
    yield from _memory(sizes, *peaks)


def starts(stock: Stock) -> Iterator[Figure]:
    yield Figure("Seconds for `v2t --help`", median(_help_seconds() for _ in range(5)))
    with bare(stock) as rig:
        api = rig.service.processes["api"]
        api.terminate()
        api.wait()
        with spending() as start:
            api = rig.service.start("api", "--port", str(rig.service.port))
            rig.trial.client.await_ready(lambda: api.poll() is None)
        peak, uploads = peaks_gb()["api"], [Spent(), Spent()]
        for each in uploads:
            with spending(each):
                rig.trial.upload(stock.corpus.train[0].path)
    note = f"{start}; its first upload {uploads[0]}, and its second {uploads[1]}"
    yield Figure("Seconds until the API is ready", start.seconds, peak_gb=peak, note=note)


def _in_case(rig: Rig, stock: Stock, ids: list[str], words: list[str]) -> dict[str, Spent]:
    trial, spent = rig.trial, {}
    with spending() as spent[f"{_REPEATS} uploads"]:
        for clip in stock.clips(_REPEATS):
            trial.upload(clip.path)
    with spending() as spent[f"{_REPEATS} pages of clips"]:
        for _ in range(_REPEATS):
            trial.client.get(f"/v1/cases/{trial.case_id}/clips", limit=_REPEATS)
    trial.search(rig.model_id, ids, words[:1])
    with spending() as spent["a second search of every clip"]:
        trial.search(rig.model_id, ids, words[1:])
    return spent


def _time(name: str, small: Spent, large: Spent, *notes: str) -> Figure:
    note = "; ".join([f"{small}, then {large}", *notes])
    return Figure(f"Time of {name}", large.seconds / small.seconds, note=note)


def _memory(sizes: str, small: dict[str, float], large: dict[str, float]) -> Iterator[Figure]:
    for role, name in ("worker", "worker"), ("api", "API"):
        yield Figure(f"The {name}'s memory, {sizes}", large[role] / small[role], peak_gb=large[role])


def _help_seconds() -> float:
    started = time.perf_counter()
    subprocess.run([V2T, "--help"], check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - started
