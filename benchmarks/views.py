"""The tables of docs/views.md. Every view here is simulated: frontal clips, rendered at an angle.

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
from v2t_models.confidence.timed_lattices import PAUSE, UNSEEN, word_lattice
from v2t_models.decoding.beam_search import SearchOptions, decode
from v2t_models.decoding.lattice import best_path
from v2t_models.evaluation.corpus import Utterance
from v2t_models.evaluation.evaluate import read_all
from v2t_models.evaluation.scoring import score
from v2t_models.lip_model import LipModel
from v2t_models.networks import language_for, network_for
from v2t_models.results import Reading
from v2t_models.scoring import scores_of
from v2t_models.video.frames import read_frames
from v2t_models.video.source import Video
from v2t_models.views.rendering import Viewpoint, rendered_frames
from v2t_models.views.sights import view_named
from v2t_models.views.view import View, observe_view

ANGLES = (-30, 0), (45, 0), (0, -30), (30, -30)
"""Yaw and pitch, from the clip's own pose."""
GUARDED = 45, 0


def views(bench: Bench) -> None:
    model, test = bench.model, bench.corpus.test
    frontal = _error("Frontal", test, bench.plain)
    for yaw, pitch in ANGLES:
        clips = turned_copies(bench, "test", test, yaw, pitch)
        readings = read_all(model, clips, bench.grammar)
        mapped = _error(f"Simulated yaw {yaw}, pitch {pitch}", clips, readings)
        reports.confidence(clips, readings)
        off = read_all(replace(model, kit=(), paired_views=()), clips, bench.grammar)
        baselines = {"mappings off": _rate(clips, off)}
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
    viewpoint = Viewpoint(yaw, pitch, relief=1.2, mouth_depth=0.09, distance=8)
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
    network, found = network_for(model, language_for(model, bench.grammar, None)), []
    for each in clips:
        clip = scores_of(model, observe_view(view, read_frames(Video(each.path))))
        no_filler = np.full(len(clip.peaks), -1e4, np.float32)
        lattice = decode(network, np.column_stack([clip.scores(), no_filler]), SearchOptions(clip.scale))
        arcs = word_lattice(lattice, network, clip.timeline).arcs
        found.append(
            [arcs[arc].label for arc in best_path(lattice) if arcs[arc].label not in (PAUSE, UNSEEN)]
        )
    return score([clip.words for clip in clips], found).error_rate


def _unreadable(bench: Bench, model: LipModel, clips: Sequence[Utterance]) -> None:
    sets = {
        "other talkers": turned_copies(bench, "others", clips_in(bench.folder / "others"), *GUARDED),
        "reversed": bench.edited("reversed-view", clips, lambda pictures: pictures[::-1]),
    }
    for label, own in sets.items():
        reports.forced_words(f"    {label}", read_all(model, own, bench.grammar))


def _error(label: str, clips: Sequence[Utterance], readings: Sequence[Reading]) -> float:
    reports.word_error(label, clips, readings)
    return _rate(clips, readings)


def _rate(clips: Sequence[Utterance], readings: Sequence[Reading]) -> float:
    return score([clip.words for clip in clips], [each.text.split() for each in readings]).error_rate
