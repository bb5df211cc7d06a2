"""`v2t demo`: the whole product, once, over HTTP."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Annotated, Any

import typer
from rich.console import Console
from rich.table import Table
from rich.text import Text

from v2t_cli.display import progress_bar, word_error
from v2t_models.faces.weights import face_model_folder

if TYPE_CHECKING:
    from v2t_models.evaluation.corpus import Corpus

DRAWN_TAKES = 50
REAL_TAKES = 80
CLIPS_READ = 12


def demo(
    corpus: Annotated[
        Path | None,
        typer.Option(exists=True, file_okay=False, help="Real clips. Without it, a talker is drawn."),
    ] = None,
) -> None:
    """Start a throwaway service, enrol a talker, train, read and search, and print the results."""
    from v2t_cli.embedded import throwaway_service
    from v2t_cli.trial import Trial

    real = _part_of(corpus) if corpus else None
    with progress_bar("Getting the face models"):
        face_model_folder()
    with (
        TemporaryDirectory(prefix="v2t-demo-") as scratch,
        throwaway_service(Path(scratch, "home")) as client,
    ):
        clips = real or _drawn(Path(scratch, "talker"))
        trial = Trial(client, clips, "quick")
        with progress_bar(f"Enrolling {len(clips.train)} clips") as progress:
            trial.enrol(progress)
        with progress_bar("Training") as progress:
            model = trial.train(progress)
        with progress_bar(f"Reading {len(clips.test)} other clips") as progress:
            readings = trial.read(model["id"], [clip.path for clip in clips.test], progress)
        clip_ids = [reading["clip_id"] for reading in readings]
        search = trial.search(model["id"], clip_ids, [max(clips.test[0].words, key=len)], min_confidence=0.5)
    _print_table(clips, readings)
    print(word_error(trial.score(readings), clips.synthetic))
    _print_hits(search, dict(zip(clip_ids, (clip.words for clip in clips.test), strict=True)))


def _drawn(folder: Path) -> "Corpus":
    from v2t_models.synthetic.corpus import draw_corpus

    print("No corpus was given, so the talker is synthetic: a drawn face, easier to read than a person.")
    with progress_bar("Drawing the talker") as progress:
        return draw_corpus(folder, train=DRAWN_TAKES, test=CLIPS_READ, progress=progress)


def _part_of(folder: Path) -> "Corpus":
    from v2t_models.evaluation.corpus import load_corpus

    whole = load_corpus(folder)
    part = replace(whole, train=whole.train[:REAL_TAKES], test=whole.test[:CLIPS_READ])
    if part != whole:
        print(
            f"To be quick, this trains briefly on {len(part.train)} of {len(whole.train)} clips and "
            f"reads {len(part.test)} of {len(whole.test)}. `v2t evaluate` uses them all."
        )
    return part


def _print_table(corpus: "Corpus", readings: Sequence[dict[str, Any]]) -> None:
    table = Table("Said", "Read", "Least sure")
    for clip, reading in zip(corpus.test, readings, strict=True):
        table.add_row(Text(" ".join(clip.words)), _marked(reading, clip.words), _least_sure(reading))
    Console().print(table)


def _print_hits(search: dict[str, Any], said: dict[str, Sequence[str]]) -> None:
    (keyword,) = search["keywords"]
    times = sum(words.count(keyword) for words in said.values())
    print(f"A search of those clips for {keyword!r} (times said: {times}, hits: {search['hit_count']})")
    for hit in search["hits"]:
        print(f"  {hit['confidence']:.1%} at {hit['start']:.2f} s in: {' '.join(said[hit['clip_id']])}")


def _marked(reading: dict[str, Any], said: Sequence[str]) -> Text:
    if reading["reason"]:
        return Text(f"unreadable: {reading['reason']['code']}", "yellow")
    return Text(" ").join(Text(word, "" if word in said else "bold red") for word in reading["text"].split())


def _least_sure(reading: dict[str, Any]) -> Text:
    word = min(reading["words"], key=lambda each: each["confidence"], default=None)
    return Text(f"{word['word']} {word['confidence']:.1%}" if word else "")
