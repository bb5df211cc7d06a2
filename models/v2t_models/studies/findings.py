"""What a study finds: a table of figures over folds, and how to draw it."""

import csv
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from v2t_models.evaluation.scoring import mean_and_error
from v2t_models.evaluation.trial import Outcome

WORD_ERROR, VISEME_ACCURACY, REFUSED = "word error, %", "viseme accuracy, %", "refused, %"

Figures = dict[str, float]
"""Of one fold, by name and unit."""


@dataclass(frozen=True)
class Row:
    settings: dict[str, str | float]
    folds: Sequence[Figures]

    def figure(self, name: str) -> tuple[float, float]:
        """The mean, and its standard error."""
        return mean_and_error([each[name] for each in self.folds])


@dataclass(frozen=True)
class Chart:
    """A panel for each of `figures` and each value of `panels`. The other settings tell the lines apart."""

    across: str
    figures: tuple[str, ...]
    panels: str | None = None
    logarithmic: bool = False


@dataclass(frozen=True)
class Findings:
    """Nothing in it is a user's text, which a spreadsheet could take for a formula."""

    title: str
    rows: Sequence[Row]
    chart: Chart
    simulated: bool = False
    """Whether the conditions are rendered or computed, and were not filmed."""


def figures_of(outcome: Outcome) -> Figures:
    return {WORD_ERROR: 100 * outcome.words.error_rate, VISEME_ACCURACY: 100 * outcome.visemes.accuracy}


def write_table(findings: Findings, footage: str, path: Path) -> None:
    """As CSV. `footage` says in every row what the figures were measured on."""
    settings, names = findings.rows[0].settings, findings.rows[0].folds[0]
    columns = [column for name in names for column in (name, f"standard error of {name}")]
    with path.open("w", newline="", encoding="utf-8") as file:
        writer = csv.writer(file)
        writer.writerow([*settings, *columns, "measured on"])
        for row in findings.rows:
            figures = (round(value, 3) for name in names for value in row.figure(name))
            writer.writerow([*row.settings.values(), *figures, footage])
