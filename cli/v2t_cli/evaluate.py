"""`v2t evaluate`: a printer over the lip reader's own evaluation."""

import json
import math
import sys
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from rich.console import Console
from rich.table import Table
from rich.text import Text

from v2t_cli.display import progress_bar, word_error

if TYPE_CHECKING:
    from v2t_models.evaluation.corpus import Corpus, Talkers
    from v2t_models.evaluation.evaluate import Evaluation
    from v2t_models.evaluation.scoring import Score
    from v2t_models.results import LeftOut

_RATES = ("error_rate", "correctness", "accuracy")
_COUNTS = ("substitutions", "deletions", "insertions", "total")
_POOLING_RECIPE = "word-phones"

Folder = Annotated[Path, typer.Argument(exists=True, file_okay=False, help="A folder of clips and words.")]
Talker = Annotated[list[str] | None, typer.Option(help="Use only this talker's clips. It may be repeated.")]


def _file(help: str) -> Any:
    return typer.Option(exists=True, dir_okay=False, help=help)


def evaluate(
    corpus: Folder,
    train: Annotated[Path | None, _file("The names of the clips to enrol.")] = None,
    test: Annotated[Path | None, _file("The names of the clips to read.")] = None,
    clips: Annotated[
        int | None, typer.Option(min=1, help="Enrol only the first so many of a talker.")
    ] = None,
    grammar: Annotated[Path | None, _file("A JSGF grammar, instead of the corpus's own.")] = None,
    no_grammar: Annotated[bool, typer.Option("--no-grammar", help="Read open English.")] = False,
    recipe: Annotated[str | None, typer.Option(help="The name of a recipe.")] = None,
    talker: Talker = None,
    pooled: Annotated[bool, typer.Option("--pooled", help="Train on the tested talkers too.")] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
) -> None:
    """Train on some of a folder's clips and score the rest. Of several talkers, each is left out in turn."""
    from v2t_models.evaluation import evaluate as evaluation
    from v2t_models.evaluation.corpus import load_corpus, load_talkers
    from v2t_models.evaluation.lists import has_lists
    from v2t_models.recipe import named_recipe

    if grammar and no_grammar:
        raise typer.BadParameter("Give --grammar or --no-grammar, not both.")
    if train or test or has_lists(corpus):
        if talker or pooled:
            raise typer.BadParameter("--talker and --pooled are for a folder with no lists.")
        whole = load_corpus(corpus, train, test, grammar)
    else:
        talkers = load_talkers(corpus, talker or (), grammar=grammar)
        if len(talkers.clips) > 1:
            fewer = {name: own[:clips] for name, own in talkers.clips.items()}
            talkers = replace(talkers, clips=fewer, grammar=None if no_grammar else talkers.grammar)
            _evaluate_talkers(talkers, recipe or _POOLING_RECIPE, pooled, as_json)
            return
        if pooled:
            raise typer.BadParameter("--pooled needs several talkers.")
        whole = talkers.as_corpus()
    chosen = replace(whole, train=whole.train[:clips], grammar=None if no_grammar else whole.grammar)
    settings = named_recipe(recipe or "default")
    with progress_bar("Training and reading") as progress:
        result = evaluation.evaluate(chosen, settings, progress=progress)
    for name, reason in result.reasons.items():
        print(f"Refused {name}: {reason.detail}", file=sys.stderr)
    if as_json:
        print(json.dumps(_as_json(chosen, result), indent=2))
    else:
        _print(chosen, result)


def print_left_out(left_out: Sequence["LeftOut"]) -> None:
    for each in left_out:
        print(f"Left out {each.name}: {each.detail}", file=sys.stderr)


def _evaluate_talkers(talkers: "Talkers", recipe: str, pooled: bool, as_json: bool) -> None:
    from v2t_models.evaluation.footage import footage_of
    from v2t_models.evaluation.pooling import evaluate_talkers
    from v2t_models.evaluation.scoring import mean_and_error
    from v2t_models.recipe import named_recipe

    settings, footage = named_recipe(recipe), footage_of(talkers)
    print_left_out(footage.left_out)
    with progress_bar("Training and reading") as progress:
        outcomes = evaluate_talkers(footage, settings, pooled, progress)
    means = {
        "word_error_rate": mean_and_error([each.words.error_rate for each in outcomes.values()]),
        "viseme_accuracy": mean_and_error([each.visemes.accuracy for each in outcomes.values()]),
    }
    if as_json:
        report = {
            "synthetic": talkers.synthetic,
            "grammar": talkers.grammar is not None,
            "pooled": pooled,
            "talkers": {name: _scores(each.words, each.visemes) for name, each in outcomes.items()},
            **{
                name: {"mean": mean, "standard_error": None if math.isnan(error) else error}
                for name, (mean, error) in means.items()
            },
        }
        print(json.dumps(report, indent=2))
        return
    table = Table("Talker", "Words", "Word error", "Viseme accuracy")
    for name, each in outcomes.items():
        table.add_row(
            Text(name), str(each.words.total), f"{each.words.error_rate:.1%}", f"{each.visemes.accuracy:.1%}"
        )
    table.add_section()
    table.add_row(
        "Mean ± standard error", "", *(f"{mean:.1%} ± {error:.1%}" for mean, error in means.values())
    )
    Console().print(table)
    how = "All talkers were trained on together" if pooled else "Each talker was left out of training in turn"
    note = " The talkers are synthetic." if talkers.synthetic else ""
    print(f"{how}, with the recipe {recipe}, and nothing was withheld.{note}")


def _scores(words: "Score", visemes: "Score") -> dict[str, Any]:
    return {
        level: {name: getattr(score, name) for name in (*_RATES, "interval", *_COUNTS)}
        for level, score in (("words", words), ("visemes", visemes))
    }


def _as_json(corpus: "Corpus", result: "Evaluation") -> dict[str, Any]:
    return {
        "synthetic": corpus.synthetic,
        "grammar": corpus.grammar is not None,
        "train_clips": len(corpus.train),
        "test_clips": len(corpus.test),
        **_scores(result.words, result.visemes),
        "refused": result.refused,
        "training_seconds": result.training_seconds,
        "reading_seconds": result.reading_seconds,
        "footage_seconds": result.footage_seconds,
    }


def _print(corpus: "Corpus", result: "Evaluation") -> None:
    table = Table("", "Words", "Visemes")
    for names, form in ((_RATES, ".1%"), (_COUNTS, "d")):
        for name in names:
            figures = (format(getattr(score, name), form) for score in (result.words, result.visemes))
            table.add_row(name.replace("_", " ").capitalize(), *figures)
    Console().print(table)
    print(word_error(result.words, corpus.synthetic))
    print(f"Trained on {len(corpus.train)} clips in {result.training_seconds:.0f} s.")
    print(
        f"Read {len(corpus.test)} clips {'under a grammar' if corpus.grammar else 'as open English'} at "
        f"{result.footage_seconds / result.reading_seconds:.1f} times real time. Refused: {result.refused}."
    )
