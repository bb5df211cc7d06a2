"""`v2t evaluate`: a printer over the lip reader's own evaluation."""

import json
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from rich.console import Console
from rich.table import Table

from v2t_cli.display import progress_bar, word_error

if TYPE_CHECKING:
    from v2t_models.evaluation.corpus import Corpus
    from v2t_models.evaluation.evaluate import Evaluation

_RATES = ("error_rate", "correctness", "accuracy")
_COUNTS = ("substitutions", "deletions", "insertions", "total")


def _file(help: str) -> Any:
    return typer.Option(exists=True, dir_okay=False, help=help)


def evaluate(
    corpus: Annotated[
        Path, typer.Argument(exists=True, file_okay=False, help="A folder of clips and words.")
    ],
    train: Annotated[Path | None, _file("The names of the clips to enrol.")] = None,
    test: Annotated[Path | None, _file("The names of the clips to read.")] = None,
    clips: Annotated[int | None, typer.Option(min=1, help="Enrol only the first so many.")] = None,
    grammar: Annotated[Path | None, _file("A JSGF grammar, instead of the corpus's own.")] = None,
    no_grammar: Annotated[bool, typer.Option("--no-grammar", help="Read open English.")] = False,
    recipe: Annotated[str, typer.Option(help="The name of a recipe.")] = "default",
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
) -> None:
    """Train on a corpus's train list and score its test list, with the code that the workers run."""
    from v2t_models.evaluation import evaluate as evaluation
    from v2t_models.evaluation.corpus import load_corpus
    from v2t_models.recipe import named_recipe

    if grammar and no_grammar:
        raise typer.BadParameter("Give --grammar or --no-grammar, not both.")
    whole = load_corpus(corpus, train, test, grammar)
    chosen = replace(whole, train=whole.train[:clips], grammar=None if no_grammar else whole.grammar)
    settings = named_recipe(recipe)
    with progress_bar("Training and reading") as progress:
        result = evaluation.evaluate(chosen, settings, progress=progress)
    if as_json:
        print(json.dumps(_as_json(chosen, result), indent=2))
    else:
        _print(chosen, result)


def _as_json(corpus: "Corpus", result: "Evaluation") -> dict[str, Any]:
    scores = {
        level: {name: getattr(score, name) for name in (*_RATES, "interval", *_COUNTS)}
        for level, score in (("words", result.words), ("visemes", result.visemes))
    }
    return {
        "synthetic": corpus.synthetic,
        "grammar": corpus.grammar is not None,
        "train_clips": len(corpus.train),
        "test_clips": len(corpus.test),
        **scores,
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
