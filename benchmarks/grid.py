"""GRID's clips, their copies through other cameras, and models trained on them."""

import subprocess
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

import cv2
import numpy as np

from v2t_models.evaluation.corpus import Corpus, Utterance
from v2t_models.evaluation.evaluate import read_all
from v2t_models.language.jsgf import parse_jsgf
from v2t_models.language.word_graph import WordGraph
from v2t_models.lip_model import LipModel
from v2t_models.recipe import named_recipe
from v2t_models.results import Reading
from v2t_models.scored_clip import ScoredClip
from v2t_models.scoring import score_clip
from v2t_models.synthetic.footage import write_video
from v2t_models.training import ClipToMatch, train
from v2t_models.transcripts.reading import read_transcript
from v2t_models.video.frames import read_frames
from v2t_models.video.source import Video


@dataclass
class Bench:
    folder: Path
    corpus: Corpus
    degrade: Path
    scratch: Path
    plots: Path

    @cached_property
    def grammar(self) -> WordGraph:
        return parse_jsgf(self.corpus.grammar)

    @cached_property
    def model(self) -> LipModel:
        """Of the whole train list."""
        return trained(self.corpus.train)

    @cached_property
    def plain(self) -> list[Reading]:
        """Its readings of the test list."""
        return read_all(self.model, self.corpus.test, self.grammar)

    def filmed(self, camera: str, clips: Sequence[Utterance]) -> list[Utterance]:
        command = [self.degrade, camera, self.scratch / camera, *(clip.path for clip in clips)]
        paths = subprocess.run(command, check=True, capture_output=True, text=True).stdout.splitlines()
        return [replace(clip, path=Path(path)) for clip, path in zip(clips, paths, strict=True)]

    def edited(self, name: str, clips: Sequence[Utterance], edit: Callable[[list], list]) -> list[Utterance]:
        """`edit` changes the list of a clip's pictures."""
        copies = [
            replace(clip, path=self.scratch / f"{name}-{place}.mp4") for place, clip in enumerate(clips)
        ]
        for clip, copy in zip(clips, copies, strict=True):
            write_video(copy.path, edit([frame.rgb for frame in read_frames(Video(clip.path))]))
        return copies


def trained(
    clips: Sequence[Utterance], recipe: str = "default", match: ClipToMatch | None = None
) -> LipModel:
    started = time.perf_counter()
    model = train([clip.recording() for clip in clips], named_recipe(recipe), match=match)
    print(f"Trained on {len(clips)} clips in {time.perf_counter() - started:.0f} s", flush=True)
    return model


def scored(model: LipModel, clips: Sequence[Utterance]) -> list[ScoredClip]:
    return [score_clip(model, Video(clip.path)) for clip in clips]


def clips_in(folder: Path) -> list[Utterance]:
    videos = sorted(path for path in folder.iterdir() if path.suffix != ".align")
    return [
        Utterance(path.stem, path, read_transcript(path.with_suffix(".align").read_bytes()).words)
        for path in videos
    ]


def slots_of(clips: Sequence[Utterance]) -> list[list[str]]:
    """The words that are said at each place in a sentence."""
    return [sorted(set(words)) for words in zip(*(clip.words for clip in clips), strict=True)]


def lighting(path: Path) -> np.ndarray:
    """A coarse picture from the end of the clip, since some begin blank."""
    *_, last = read_frames(Video(path))
    return cv2.resize(last.rgb, (4, 4), interpolation=cv2.INTER_AREA).ravel().astype(float)
