"""The tables of docs/reference/views.md. Every view here is simulated: frontal clips, rendered at an angle.

The renderer is the one that teaches the mappings, which flatters them. To flatter them less, the test views
are made otherwise than the lessons: from the whole colour frame and its own meshes, at angles off the grid,
with a relief and a mouth deeper than any lesson's, in perspective, and through H.264 and the normal path.
"""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from statistics import mode

import av
import numpy as np

from benchmarks import reports
from benchmarks.grid import Bench, clips_in
from v2t_models.decoding.best_words import best_words
from v2t_models.evaluation.corpus import Utterance
from v2t_models.evaluation.evaluate import read_all
from v2t_models.evaluation.scoring import score
from v2t_models.lip_model import LipModel
from v2t_models.networks import language_for, network_for
from v2t_models.scoring import scores_of
from v2t_models.studies.views import unlike_the_lessons
from v2t_models.video.frames import read_frames
from v2t_models.video.source import Video
from v2t_models.views.rendering import rendered_frames
from v2t_models.views.sights import view_named
from v2t_models.views.view import View, observe_view

ANGLES = (-30, 0), (45, 0), (0, -30), (30, -30)
"""Yaw and pitch, from the clip's own pose."""
GUARDED = 45, 0


def views(bench: Bench) -> None:
    model, test = bench.model, bench.corpus.test
    frontal = reports.word_error("Frontal", test, bench.plain)
    for yaw, pitch in ANGLES:
        clips = turned_copies(bench, "test", test, yaw, pitch)
        readings = read_all(model, clips, bench.grammar)
        mapped = reports.word_error(f"Simulated yaw {yaw}, pitch {pitch}", clips, readings)
        reports.confidence(clips, readings)
        off = read_all(replace(model, kit=(), paired_views=()), clips, bench.grammar)
        baselines = {"mappings off": reports.score_of(clips, off).error_rate}
        used = [each for reading in readings if reading.conditions for each in reading.conditions.mappings]
        if used and (view := view_named(model, mode(used))):
            print(
                f"    {used.count(view.name)} clips by {view.name}, explaining {view.mapping.explained:.0%}"
            )
            baselines["its own tracker, not mapped"] = _unmapped(bench, model, view, clips)
        for label, unmapped in baselines.items():
            recovered = (unmapped - mapped) / (unmapped - frontal) if unmapped > frontal else np.nan
            print(f"    {label}: {unmapped:.1%}, so mapping recovers {recovered:.0%}", flush=True)
        if (yaw, pitch) == GUARDED:
            _unreadable(bench, model, clips)


def turned_copies(
    bench: Bench, name: str, clips: Sequence[Utterance], yaw: int, pitch: int
) -> list[Utterance]:
    viewpoint = unlike_the_lessons(yaw, pitch)
    copies = [replace(clip, path=bench.scratch / f"{name}-{yaw}-{pitch}-{clip.name}.mp4") for clip in clips]
    for clip, copy in zip(clips, copies, strict=True):
        if not copy.path.exists():
            _write(
                copy.path, [each.rgb for each in rendered_frames(read_frames(Video(clip.path)), viewpoint)]
            )
    return copies


def _write(path: Path, pictures: list) -> None:
    with av.open(str(path), "w") as container:
        stream = container.add_stream(
            "libx264", 25, options={"crf": "23", "preset": "veryfast", "threads": "1"}
        )
        stream.height, stream.width = pictures[0].shape[:2]
        for picture in pictures:
            container.mux(stream.encode(av.VideoFrame.from_ndarray(picture, format="rgb24")))
        container.mux(stream.encode())


def _unmapped(bench: Bench, model: LipModel, view: View, clips: Sequence[Utterance]) -> float:
    """The paper's baseline: the view's own features are scored, and the grammar's best sentence is kept."""
    network = network_for(model, language_for(model, bench.grammar, None))
    seen = (observe_view(view, read_frames(Video(clip.path))) for clip in clips)
    found = [best_words(network, scores_of(model, each)).words for each in seen]
    return score([clip.words for clip in clips], found).error_rate


def _unreadable(bench: Bench, model: LipModel, clips: Sequence[Utterance]) -> None:
    sets = {
        "other talkers": turned_copies(bench, "others", clips_in(bench.folder / "others"), *GUARDED),
        "reversed": bench.edited("reversed-view", clips, lambda pictures: pictures[::-1]),
    }
    for label, own in sets.items():
        reports.forced_words(f"    {label}", read_all(model, own, bench.grammar))
