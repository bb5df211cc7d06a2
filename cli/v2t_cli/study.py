"""`v2t study`: a printer over the lip reader's own studies."""

from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from rich.console import Console
from rich.table import Table

from v2t_cli.display import progress_bar
from v2t_cli.evaluate import Folder, Talker, print_left_out

if TYPE_CHECKING:
    from v2t_models.studies.study import Report

Name = StrEnum("Name", ["features", "resolution", "views", "tracking", "enrolment"])


def study(
    name: Annotated[Name, typer.Argument(help="What to vary.")],
    folder: Folder,
    out: Annotated[Path, typer.Option(file_okay=False, help="For NAME.csv and NAME.png.")] = Path(),
    folds: Annotated[int, typer.Option(min=2, help="Of cross-validation, for one talker.")] = 5,
    clips: Annotated[int, typer.Option(min=1, help="Use at most so many of each talker's.")] = 100,
    recipe: Annotated[str | None, typer.Option(help="The name of a recipe. Each study has its own.")] = None,
    talker: Talker = None,
) -> None:
    """Repeat an experiment of the papers on a folder of clips, and write its table and plot."""
    from v2t_models.evaluation.corpus import load_talkers
    from v2t_models.evaluation.footage import footage_of
    from v2t_models.studies.study import run_study

    footage = footage_of(load_talkers(folder, talker or (), clips))
    print_left_out(footage.left_out)
    out.mkdir(parents=True, exist_ok=True)
    with progress_bar(f"Studying {name}") as progress:
        report = run_study(name, footage, folds, recipe, progress)
    _print(report)
    table, plot = out / f"{name}.csv", out / f"{name}.png"
    report.write(table, plot)
    print(f"Wrote {table} and {plot}.")


def _print(report: "Report") -> None:
    rows = report.findings.rows
    names = list(rows[0].folds[0])
    table = Table(*rows[0].settings, *names)
    for row in rows:
        figures = (_figure(*row.figure(name), 1 if name.endswith("%") else 2) for name in names)
        table.add_row(*map(str, row.settings.values()), *figures)
    print(f"{report.findings.title}: {report.footage}. Means ± one standard error.")
    console = Console()
    console.width = max(
        console.width, console.measure(table, options=console.options.update_width(250)).maximum
    )
    console.print(table)


def _figure(mean: float, error: float, places: int) -> str:
    return f"{mean:.{places}f} ± {error:.{places}f}"
