"""The service over HTTP, against the clock. The CPU times leave out the caller's own."""

import os
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import mkdtemp
from uuid import UUID

from benchmarks.interview import CLIP_SECONDS, joined
from benchmarks.speed.figures import Figure, cpu_seconds, on_one_core
from benchmarks.speed.rig import bare, warm
from benchmarks.speed.spending import Spent, peaks_gb, pin_to, spending
from benchmarks.speed.stock import Stock
from benchmarks.speed.words import common_words, word_error, words_of
from benchmarks.speed.yardstick import find_landmarks
from tests.support.deployment import v2t
from v2t.models.tables import Model
from v2t_models.video.source import Video

KEYWORDS = 10
_FORMS = {False: "on Postgres and Redis", True: "embedded"}
_TURN = 50
"""Clips. The service and the yardstick take turns, so that both meet the same machine."""


def training(stock: Stock, recipe: str = "default") -> Iterator[Figure]:
    """From the request to the validated model, which it leaves as the stock's."""
    with bare(stock) as rig:
        rig.add_worker()
        rig.trial.recipe = recipe
        rig.trial.enrol()
        with spending() as spent:
            model = rig.trial.train()
        with rig.runtime.transaction() as tx:
            key = tx.get_one(Model, UUID(model["id"])).file.key
        with rig.runtime.store.local_copy(key) as path:
            stock.model.write_bytes(path.read_bytes())
        footage = sum(Video(clip.path).index.duration for clip in stock.corpus.train)
        yield Figure(
            f"Training on {footage / 60:.0f} minutes, {_cores()} cores, as a share of their length",
            spent.seconds / footage,
            must=0.5,
            aim=0.15,
            peak_gb=peaks_gb()["worker"],
            note=f"{spent}; {len(model['manifest']['left_out'])} clips left out",
        )


def over_http(stock: Stock, count: int = 250) -> Iterator[Figure]:
    """Each clip is uploaded and queued without waiting for the one before, as a batch is."""
    clips = stock.clips(count)
    find_landmarks(clips[0].path)
    for embedded, form in _FORMS.items():
        readings, total, yardstick = [], Spent(), 0.0
        with warm(stock, embedded) as rig:
            pin_to(1)
            for first in range(0, count, _TURN):
                videos = [clip.path for clip in clips[first : first + _TURN]]
                with on_one_core():
                    yardstick += sum(cpu_seconds(partial(find_landmarks, video)) for video in videos)
                with spending(total):
                    readings += rig.read_together(videos)
            yield Figure(
                f"Upload to result, {count} clips, all on one core, {form}, against the yardstick",
                yardstick / total.seconds,
                must=1.2,
                aim=2.5,
                peak_gb=sum(peaks_gb().values()),
                note=f"{total.each_of(count)}; yardstick {yardstick / count * 1e3:.1f}; "
                + word_error([clip.words for clip in clips], readings),
            )


def one_clip(stock: Stock, count: int = 40) -> Iterator[Figure]:
    clips = stock.clips(count)
    for embedded, form in _FORMS.items():
        times, readings = [], []
        with warm(stock, embedded) as rig:
            for clip in clips:
                with spending() as spent:
                    readings += rig.trial.read(rig.model_id, [clip.path])
                times.append(spent.seconds)
            yield Figure(
                f"One clip on an idle, warm service, {form}, as a share of its length",
                median(time / reading["duration"] for time, reading in zip(times, readings, strict=True)),
                must=0.2,
                aim=0.07,
                peak_gb=sum(peaks_gb().values()),
                note=f"median of {count}: {median(times) * 1e3:.0f} ms; slowest {max(times) * 1e3:.0f} ms; "
                + word_error([clip.words for clip in clips], readings),
            )


def two_workers(stock: Stock, count: int = 150, minutes: int = 12) -> Iterator[Figure]:
    """On the same two cores, a lone worker leaves one to the API and the database, which caps the gain."""
    clips, long = stock.clips(count), stock.clips(minutes * 60 // CLIP_SECONDS)
    batches = {
        f"{count} clips": ([clip.path for clip in clips], [clip.words for clip in clips]),
        f"one clip of {minutes} minutes": ([joined(long, stock.scratch).path], [words_of(long)]),
    }
    spent, errors = {}, {}
    for workers, cores in (1, 1), (1, 2), (2, 2):
        with warm(stock, workers=workers) as rig:
            pin_to(cores)
            for name, (videos, said) in batches.items():
                with spending() as spent[name, workers, cores]:
                    readings = rig.read_together(videos)
                errors[name] = word_error(said, readings)
            peak = peaks_gb()["worker"]
    for name in batches:
        two = spent[name, 2, 2]
        for cores, how in (2, "on the same two cores"), (1, "with a core for each"):
            one = spent[name, 1, cores]
            title, note = f"Two workers against one, {how}, {name}", f"one {one}; two {two}; {errors[name]}"
            yield Figure(title, one.seconds / two.seconds, must=1.7, aim=1.9, peak_gb=peak, note=note)


def second_search(stock: Stock, minutes: int = 60) -> Iterator[Figure]:
    """The two searches share no keyword, so only the clip's scores can be used again."""
    clips = stock.clips(minutes * 60 // CLIP_SECONDS)
    words = common_words(clips, 2 * KEYWORDS)
    with warm(stock) as rig:
        clip_id = rig.trial.upload(joined(clips, stock.scratch).path)
        search = partial(rig.trial.search, rig.model_id, [clip_id])
        pin_to(1)
        with spending() as first:
            search(words[::2])
        with spending() as second:
            hits = search(words[1::2])["hits"]
        yield Figure(
            f"A second search of {minutes} minutes over HTTP, for {KEYWORDS} other words, against the first",
            first.seconds / second.seconds,
            must=50,
            aim=500,
            peak_gb=peaks_gb()["worker"],
            note=f"first {first}; second {second}, with {len(hits):,} hits",
        )


def commands(stock: Stock, count: int = 50) -> Iterator[Figure]:
    """Each from the start of its process. The model is the stock's, whatever is enrolled meanwhile."""
    clips, folder = stock.clips(count + 1), Path(mkdtemp(dir=stock.scratch))
    for take in stock.corpus.train[1 : count + 1]:
        (folder / take.path.name).symlink_to(take.path.resolve())
        (folder / take.path.name).with_suffix(".txt").write_text(" ".join(take.words))
    (grammar := stock.scratch / "grammar.jsgf").write_text(stock.corpus.grammar)
    reading = "transcribe", "--grammar", grammar
    runs = {
        "`v2t transcribe` of one clip": (1, [*reading, clips[0].path]),
        f"`v2t transcribe` of {count} clips": (count, [*reading, *(clip.path for clip in clips[1:])]),
        f"`v2t enrol` of {count} clips": (count, ["enrol", "--subject", "The talker", folder]),
    }
    with warm(stock) as rig:
        http = rig.trial.client.http
        server = {"V2T_URL": str(http.base_url), "V2T_KEY": http.headers["authorization"].split()[1]}
        for name, (number, arguments) in runs.items():
            with spending() as spent:
                v2t(*arguments, env=rig.service.env | server)
            share = spent.seconds / (number * CLIP_SECONDS)
            yield Figure(f"{name}, as a share of the footage's length", share, note=spent.each_of(number))


def _cores() -> int:
    return len(os.sched_getaffinity(0))
