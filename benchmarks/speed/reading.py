"""Reading and surveying on one core, in turns with their yardsticks so that both meet the same machine."""

import subprocess
import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from typing import TypeVar

from benchmarks.interview import CLIP_SECONDS, joined
from benchmarks.speed.figures import Figure, on_one_core, peak_gb
from benchmarks.speed.stock import Stock
from benchmarks.speed.words import error_in, words_of
from benchmarks.speed.yardstick import decode, find_landmarks
from v2t_models.evaluation.corpus import Utterance
from v2t_models.faces.survey import survey
from v2t_models.language.jsgf import parse_jsgf
from v2t_models.model_file import load_model
from v2t_models.reading import read
from v2t_models.results import FaceTrack, Reading
from v2t_models.video.source import Video

Result = TypeVar("Result")

_SCENES = 20
"""Different clips in the 1080p footage. They repeat."""
_MIDDLE = 960
"""Pixels. In a scene, the talker is to the right of it and a bystander to the left."""


def small_clips(stock: Stock, count: int = 250) -> Iterator[Figure]:
    """Each file from its path, so that the costs of opening and indexing it count."""
    reader, clips, spent = _reader(stock), stock.clips(count), _Spent()
    readings, frames = [], 0
    with on_one_core():
        for clip in clips:
            frames += spent.on("yardstick", partial(find_landmarks, clip.path))
            readings.append(spent.on("reading", partial(reader, clip.path)))
    error = error_in([clip.words for clip in clips], [each.text for each in readings])
    yield _against_yardstick(f"{count} files of {CLIP_SECONDS} s", frames / count, spent, error)


def long_clip(stock: Stock, minutes: int = 10) -> Iterator[Figure]:
    reader, clips, spent = _reader(stock), stock.clips(minutes * 60 // CLIP_SECONDS), _Spent()
    path = joined(clips, stock.scratch).path
    with on_one_core():
        frames = spent.on("yardstick", partial(find_landmarks, path))
        reading = spent.on("reading", partial(reader, path))
        spent.on("yardstick", partial(find_landmarks, path))
    yield _against_yardstick(f"one file of {minutes} minutes", frames, spent, _joined_error(clips, reading))


def full_hd(stock: Stock, minutes: int = 10) -> Iterator[Figure]:
    """Two people talk in a 1080p picture. The survey finds them, and the talker's tracks are chosen."""
    reader, spent = _reader(stock), _Spent()
    clips = list(islice(cycle(_scenes(stock)), minutes * 60 // CLIP_SECONDS))
    path = joined(clips, stock.scratch).path
    with on_one_core():
        frames = spent.on("decoding", partial(decode, path))
        faces = spent.on("survey", partial(survey, Video(path)))
        survey_gb, chosen = peak_gb(), [face.track for face in faces if face.track.box[0] > _MIDDLE]
        spent.on("decoding", partial(decode, path))
        reading = spent.on("reading", partial(reader, path, chosen))
        spent.on("decoding", partial(decode, path))
    yield Figure(
        f"Reading a chosen face in {minutes} minutes of 1080p, against the time of bare decoding",
        spent.mean("reading") / spent.mean("decoding"),
        must=2,
        aim=1.3,
        peak_gb=peak_gb(),
        note=f"{spent.rates(frames, 'reading', 'decoding')}; {_joined_error(clips, reading)}",
    )
    yield Figure(
        "Surveying that clip for faces, against the time of bare decoding",
        spent.mean("survey") / spent.mean("decoding"),
        must=3,
        aim=1.5,
        peak_gb=survey_gb,
        note=f"{spent.rates(frames, 'survey', 'decoding')}; {len(faces)} tracks, {len(chosen)} the talker's",
    )


class _Spent:
    """CPU seconds, by the name of the work."""

    def __init__(self) -> None:
        self.seconds: dict[str, list[float]] = {}

    def on(self, name: str, work: Callable[[], Result]) -> Result:
        started = time.process_time()
        result = work()
        self.seconds.setdefault(name, []).append(time.process_time() - started)
        return result

    def mean(self, name: str) -> float:
        return sum(self.seconds[name]) / len(self.seconds[name])

    def rates(self, frames: float, *names: str) -> str:
        """`frames` are those of one turn."""
        return "frames a second: " + ", ".join(f"{name} {frames / self.mean(name):,.0f}" for name in names)


def _reader(stock: Stock) -> Callable[..., Reading]:
    """Warm: the generic models, the kernels and the grammar's network are loaded."""
    model, grammar = load_model(stock.model), parse_jsgf(stock.corpus.grammar)

    def reader(path: Path, faces: Sequence[FaceTrack] = ()) -> Reading:
        return read(model, Video(path), grammar, stock.corpus.pronunciations, faces)

    reader(stock.corpus.train[0].path)
    return reader


def _scenes(stock: Stock) -> list[Utterance]:
    clips, folder = stock.clips(_SCENES), stock.scratch / "scene"
    scenes = [Utterance(clip.name, folder / f"{clip.name}.mp4", clip.words) for clip in clips]
    if missing := [clip.path for clip, scene in zip(clips, scenes, strict=True) if not scene.path.exists()]:
        subprocess.run([stock.degrade, "scene", folder, *missing], check=True, stdout=subprocess.DEVNULL)
    return scenes


def _against_yardstick(footage: str, frames: float, spent: _Spent, error: str) -> Figure:
    return Figure(
        f"File to words and lattices, {footage}, against the yardstick",
        spent.mean("yardstick") / spent.mean("reading"),
        must=1.5,
        aim=3,
        peak_gb=peak_gb(),
        note=f"{spent.rates(frames, 'reading', 'yardstick')}; {error}",
    )


def _joined_error(clips: Sequence[Utterance], reading: Reading) -> str:
    return error_in([words_of(clips)], [reading.text])
