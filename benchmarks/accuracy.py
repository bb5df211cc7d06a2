"""The tables of docs/accuracy.md, from GRID.

python -m benchmarks.accuracy CORPUS [PART...] [--degrade PROGRAM]
"""

import subprocess
import time
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import cv2
import numpy as np
import typer
from sklearn.cluster import KMeans
from sklearn.metrics import roc_auc_score

from v2t_models.evaluation.corpus import Corpus, Utterance, load_corpus
from v2t_models.evaluation.evaluate import read_all
from v2t_models.evaluation.scoring import score
from v2t_models.language.bigram import Bigram, bigram_graph, mixture_graph
from v2t_models.language.jsgf import parse_jsgf
from v2t_models.language.text import words_of
from v2t_models.language.transcript import read_transcript
from v2t_models.language.word_graph import WordGraph
from v2t_models.lip_model import LipModel
from v2t_models.recipe import named_recipe
from v2t_models.results import Reading
from v2t_models.training import ClipToMatch, Take, train
from v2t_models.video.frames import read_frames

CAMERAS = "hand-held", "distant", "night", "cctv"
REMOVED = {"three", "seven", "soon", "f", "r"}
FOLDS = 5
SITTINGS = 3


@dataclass
class Bench:
    folder: Path
    corpus: Corpus
    degrade: Path
    scratch: Path

    @cached_property
    def grammar(self) -> WordGraph:
        return parse_jsgf(self.corpus.grammar)

    def report(self, label: str, model: LipModel, clips: Sequence[Utterance] | None = None) -> list[Reading]:
        clips = clips or self.corpus.test
        readings = read_all(model, clips, self.grammar)
        print_row(label, clips, readings)
        return readings

    def filmed(self, camera: str, clips: Sequence[Utterance]) -> list[Utterance]:
        command = [self.degrade, camera, self.scratch / camera, *(clip.path for clip in clips)]
        paths = subprocess.run(command, check=True, capture_output=True, text=True).stdout.splitlines()
        return [replace(clip, path=Path(path)) for clip, path in zip(clips, paths, strict=True)]


def full(bench: Bench) -> None:
    """One model, on every camera and under every kind of language model."""
    model, test = trained(bench.corpus.train), bench.corpus.test
    print_confidence(test, bench.report("600 clips, plain", model))
    for camera in CAMERAS:
        print_confidence(test, bench.report(f"600 clips, {camera}", model, bench.filmed(camera, test)))
    words = bench.grammar.vocabulary
    languages = {
        "enrolment bigram": bigram_graph(model.sentences),
        "open English": None,
        "word loop": mixture_graph([(1, Bigram(dict.fromkeys(words, 1 / len(words)), 1 / len(words), {}))]),
    }
    for name, graph in languages.items():
        print_row(f"600 clips, plain, {name}", test, read_all(model, test, graph))


def short(bench: Bench) -> None:
    for count in 100, 40:
        print_confidence(
            bench.corpus.test, bench.report(f"{count} clips, plain", trained(bench.corpus.train[:count]))
        )


def matched(bench: Bench) -> None:
    """The clip that is matched is a train clip which neither model enrols."""
    enrolment, test = bench.corpus.train[:100], bench.filmed("cctv", bench.corpus.test)
    (example,) = bench.filmed("cctv", bench.corpus.train[-1:])
    bench.report("100 clips, cctv", trained(enrolment), test)
    bench.report("100 clips, cctv, matched", trained(enrolment, match=ClipToMatch(example.path)), test)


def second_talker(bench: Bench) -> None:
    clips, copies = clips_in(bench.folder / "s4"), clips_in(bench.folder / "s4-other-copies")
    tested, readings, copy_readings = [], [], []
    for fold in range(FOLDS):
        model = trained([clip for place, clip in enumerate(clips) if place % FOLDS != fold])
        tested += clips[fold::FOLDS]
        readings += read_all(model, clips[fold::FOLDS], bench.grammar)
        copy_readings += read_all(model, copies[fold::FOLDS], bench.grammar)
    print_row("s4, five folds", tested, readings)
    print_row(
        "s4-other-copies", [clip for fold in range(FOLDS) for clip in copies[fold::FOLDS]], copy_readings
    )


def sitting(bench: Bench) -> None:
    """The train list, grouped by the light in its frames. The second largest group is held out."""
    clips = bench.corpus.train
    groups = KMeans(SITTINGS, n_init=10, random_state=0).fit_predict([lighting(clip.path) for clip in clips])
    held_out = groups == np.bincount(groups).argsort()[-2]
    model = trained([clip for clip, out in zip(clips, held_out, strict=True) if not out])
    bench.report(
        "a sitting held out", model, [clip for clip, out in zip(clips, held_out, strict=True) if out]
    )


def unseen_words(bench: Bench) -> None:
    enrolment = [clip for clip in bench.corpus.train if not REMOVED & set(clip.words)][:200]
    readings = bench.report("200 clips without five words", trained(enrolment))
    for word in sorted(REMOVED):
        found = [
            word in each.text.split()
            for clip, each in zip(bench.corpus.test, readings, strict=True)
            if word in clip.words
        ]
        print(f"    {word}: read {sum(found)} of {len(found)}")


def mixtures(bench: Bench) -> None:
    for recipe in "word-phones", "phones", "visemes":
        bench.report(f"600 clips, plain, recipe {recipe}", trained(bench.corpus.train, recipe))


PARTS = {
    part.__name__: part for part in (full, short, second_talker, sitting, unseen_words, matched, mixtures)
}


def trained(
    clips: Sequence[Utterance], recipe: str = "default", match: ClipToMatch | None = None
) -> LipModel:
    started = time.perf_counter()
    model = train(
        [Take(clip.path, clip.words, clip.name) for clip in clips], named_recipe(recipe), match=match
    )
    print(f"Trained on {len(clips)} clips in {time.perf_counter() - started:.0f} s", flush=True)
    return model


def clips_in(folder: Path) -> list[Utterance]:
    videos = sorted(path for path in folder.iterdir() if path.suffix != ".align")
    return [
        Utterance(path.stem, path, words_of(read_transcript(path.with_suffix(".align").read_bytes())))
        for path in videos
    ]


def lighting(path: Path) -> np.ndarray:
    """A coarse picture from the end of the clip, since some begin blank."""
    *_, last = read_frames(path)
    return cv2.resize(last.rgb, (4, 4), interpolation=cv2.INTER_AREA).ravel().astype(float)


def print_row(label: str, clips: Sequence[Utterance], readings: Sequence[Reading]) -> None:
    result = score([clip.words for clip in clips], [reading.text.split() for reading in readings])
    (low, high), refused = result.interval, sum(reading.reason is not None for reading in readings)
    error = f"{result.error_rate:.1%} ({low:.1%} to {high:.1%}) of {result.total} words"
    print(f"{label}: {error}, {refused} clips refused", flush=True)


def print_confidence(clips: Sequence[Utterance], readings: Sequence[Reading]) -> None:
    """No word is in two of GRID's slots, so a word is right if its sentence holds it."""
    words = [(word, clip) for clip, reading in zip(clips, readings, strict=True) for word in reading.words]
    right, confidence = (
        np.array([word.word in clip.words for word, clip in words]),
        np.array([word.confidence for word, _ in words]),
    )
    sure = confidence >= 0.9
    print(
        f"    confidence: mean {confidence.mean():.3f} with {right.mean():.3f} right; area under ROC "
        f"{roc_auc_score(right, confidence):.2f}; {sum(sure & ~right)} wrong of {sum(sure)} at 0.9 or more"
    )


def main(
    corpus: Path,
    parts: Annotated[list[str] | None, typer.Argument(help=f"Any of: {', '.join(PARTS)}.")] = None,
    degrade: Annotated[Path | None, typer.Option(help="By default, tools/degrade beside the corpus.")] = None,
) -> None:
    if unknown := set(parts or ()) - set(PARTS):
        raise typer.BadParameter(f"There is no part {', '.join(unknown)}.")
    cv2.setNumThreads(1)
    with TemporaryDirectory() as scratch:
        bench = Bench(
            corpus, load_corpus(corpus), degrade or corpus.resolve().parent / "tools/degrade", Path(scratch)
        )
        for name in parts or PARTS:
            PARTS[name](bench)


if __name__ == "__main__":
    typer.run(main)
