"""The tables and plots of docs/accuracy.md, from GRID.

python -m benchmarks.accuracy CORPUS [PART...] [--degrade PROGRAM] [--plots FOLDER]
"""

from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import cv2
import numpy as np
import typer
from sklearn.cluster import KMeans

from benchmarks import reports
from benchmarks.grid import Bench, clips_in, lighting, scored, trained
from benchmarks.plots import plot_detection, plot_reliability
from benchmarks.recordings import exports, interview, joined
from benchmarks.views import views
from v2t_models.evaluation.corpus import Utterance, load_corpus
from v2t_models.evaluation.evaluate import read_all
from v2t_models.language.bigram import Bigram, bigram_graph, mixture_graph
from v2t_models.language.jsgf import parse_jsgf
from v2t_models.lip_model import LipModel
from v2t_models.reading import transcribe
from v2t_models.results import Reading
from v2t_models.scored_clip import ScoredClip
from v2t_models.training import ClipToMatch
from v2t_models.video.source import Video

CAMERAS = "hand-held", "distant", "night", "cctv"
KEYWORDS = "zero one two three four five six seven eight nine blue green red white"
REMOVED = "three", "seven", "green", "soon", "f", "r"
OTHER_GRAMMAR = (
    "public <s> = (put|take|get|pay) (black|brown|grey|pink) (on|to|from) (ten|twelve) (later|today);"
)
FOLDS = 5
SITTINGS = 3


def full(bench: Bench) -> None:
    """One model, on every camera, under every kind of language model, and on what it must not read."""
    model, test = bench.model, bench.corpus.test
    plain, bins, searches = scored(model, test), {}, {}
    for camera in "plain", *CAMERAS:
        scores = plain if camera == "plain" else scored(model, bench.filmed(camera, test))
        label = camera if camera == "plain" else f"simulated {camera}"
        readings = [transcribe(model, each, bench.grammar) for each in scores]
        reports.word_error(f"600 clips, {label}", test, readings)
        bins[label] = reports.confidence(test, readings)
        searches[label] = reports.detection(model, KEYWORDS.split(), test, scores)
    plot_reliability(bins, bench.plots / "reliability.png")
    plot_detection(searches, bench.plots / "detection.png")
    reports.disputes(model, test, plain)
    _other_languages(bench, model, plain)
    _unreadable(bench, model, plain)


def _other_languages(bench: Bench, model: LipModel, plain: Sequence[ScoredClip]) -> None:
    words = bench.grammar.vocabulary
    languages = {
        "enrolment bigram": bigram_graph(model.sentences),
        "open English": None,
        "word loop": mixture_graph([(1, Bigram(dict.fromkeys(words, 1 / len(words)), 1 / len(words), {}))]),
    }
    for name, graph in languages.items():
        readings = [transcribe(model, each, graph) for each in plain]
        reports.word_error(f"600 clips, plain, {name}", bench.corpus.test, readings)


def _unreadable(bench: Bench, model: LipModel, plain: Sequence[ScoredClip]) -> None:
    test, other = bench.corpus.test, parse_jsgf(OTHER_GRAMMAR)
    reports.forced_words("A grammar that lacks the words", [transcribe(model, each, other) for each in plain])
    too_far = bench.filmed("too-far", test)
    sets = {
        "Other talkers": clips_in(bench.folder / "others"),
        "Talker s4": clips_in(bench.folder / "s4"),
        "Reversed": bench.edited("reversed", test, lambda pictures: pictures[::-1]),
        "A still face": bench.edited("still", test, lambda pictures: [pictures[len(pictures) // 2]] * 75),
        "Simulated too-far": too_far,
        "The same, enlarged": bench.edited(
            "enlarged", too_far, lambda pictures: list(map(_enlarged, pictures))
        ),
        "Simulated too-slow": bench.filmed("too-slow", test),
    }
    for label, clips in sets.items():
        scores = scored(model, clips)
        reports.forced_words(label, [transcribe(model, each, bench.grammar) for each in scores])
        reports.forced_words("    in open English", [transcribe(model, each) for each in scores])


def _enlarged(picture: np.ndarray) -> np.ndarray:
    return cv2.resize(picture, None, fx=5, fy=5, interpolation=cv2.INTER_CUBIC)


def short(bench: Bench) -> None:
    for count in 100, 40:
        readings = _report(bench, f"{count} clips, plain", trained(bench.corpus.train[:count]))
        reports.confidence(bench.corpus.test, readings)


def matched(bench: Bench) -> None:
    """The clip that is matched is a train clip which neither model enrols."""
    enrolment, test = bench.corpus.train[:100], bench.filmed("cctv", bench.corpus.test)
    (example,) = bench.filmed("cctv", bench.corpus.train[-1:])
    _report(bench, "100 clips, simulated cctv", trained(enrolment), test)
    _report(bench, "The same, matched", trained(enrolment, match=ClipToMatch(Video(example.path))), test)


def second_talker(bench: Bench) -> None:
    clips, copies = clips_in(bench.folder / "s4"), clips_in(bench.folder / "s4-other-copies")
    tested, readings, copy_readings = [], [], []
    for fold in range(FOLDS):
        model = trained([clip for place, clip in enumerate(clips) if place % FOLDS != fold])
        tested += clips[fold::FOLDS]
        readings += read_all(model, clips[fold::FOLDS], bench.grammar)
        copy_readings += read_all(model, copies[fold::FOLDS], bench.grammar)
    reports.word_error("s4, five folds", tested, readings)
    reports.confidence(tested, readings)
    in_order = [clip for fold in range(FOLDS) for clip in copies[fold::FOLDS]]
    reports.word_error("s4-other-copies", in_order, copy_readings)


def sitting(bench: Bench) -> None:
    """The train list, grouped by the light in its frames. The second largest group is held out."""
    clips = bench.corpus.train
    groups = KMeans(SITTINGS, n_init=10, random_state=0).fit_predict([lighting(clip.path) for clip in clips])
    held_out = groups == np.bincount(groups).argsort()[-2]
    model = trained([clip for clip, out in zip(clips, held_out, strict=True) if not out])
    test = [clip for clip, out in zip(clips, held_out, strict=True) if out]
    reports.confidence(test, _report(bench, "A sitting held out", model, test))


def unseen_words(bench: Bench) -> None:
    test = bench.corpus.test
    model = trained([clip for clip in bench.corpus.train if not set(REMOVED) & set(clip.words)])
    scores = scored(model, test)
    readings = [transcribe(model, each, bench.grammar) for each in scores]
    reports.word_error("Without six words", test, readings)
    for word in REMOVED:
        found = [
            word in each.text.split() for clip, each in zip(test, readings, strict=True) if word in clip.words
        ]
        print(f"    {word}: read {sum(found)} of {len(found)}")
    reports.detection(model, REMOVED, test, scores)


def mixtures(bench: Bench) -> None:
    for recipe in "word-phones", "phones", "visemes":
        _report(bench, f"600 clips, plain, recipe {recipe}", trained(bench.corpus.train, recipe))


def papers(bench: Bench) -> None:
    for recipe in "bowden-2012", "bear-2014":
        _report(bench, f"600 clips, plain, recipe {recipe}", trained(bench.corpus.train, recipe))


_OWN = full, short, second_talker, sitting, unseen_words, matched, mixtures, papers
PARTS = {part.__name__: part for part in (*_OWN, views, exports, joined, interview)}


def _report(
    bench: Bench, label: str, model: LipModel, clips: Sequence[Utterance] | None = None
) -> list[Reading]:
    clips = clips or bench.corpus.test
    readings = read_all(model, clips, bench.grammar)
    reports.word_error(label, clips, readings)
    return readings


def main(
    corpus: Path,
    parts: Annotated[list[str] | None, typer.Argument(help=f"Any of: {', '.join(PARTS)}.")] = None,
    degrade: Annotated[Path | None, typer.Option(help="By default, tools/degrade beside the corpus.")] = None,
    plots: Path = Path("build/accuracy"),
) -> None:
    if unknown := set(parts or ()) - set(PARTS):
        raise typer.BadParameter(f"There is no part {', '.join(unknown)}.")
    cv2.setNumThreads(1)
    degrade = degrade or corpus.resolve().parent / "tools/degrade"
    with TemporaryDirectory() as scratch:
        bench = Bench(corpus, load_corpus(corpus), degrade, Path(scratch), plots)
        for name in parts or PARTS:
            PARTS[name](bench)


if __name__ == "__main__":
    typer.run(main)
