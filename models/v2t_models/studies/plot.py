"""A study's plot, with bars of one standard error."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from v2t_models.studies.findings import Chart, Findings, Row

_MARKERS = "os^D"


def write_plot(findings: Findings, footage: str, path: Path) -> None:
    chart = findings.chart
    panels = _grouped(findings.rows, [chart.panels] if chart.panels else [])
    shape = (len(chart.figures), len(panels)) if chart.panels else (-(-len(chart.figures) // 2), 2)
    figure = Figure(figsize=(4.2 * shape[1], 2.7 * shape[0] + 1.1), layout="constrained")
    grid = figure.subplots(*shape, sharey="row" if chart.panels else False, squeeze=False)
    cells = [(name, panel) for name in chart.figures for panel in panels]
    for index, axes in enumerate(grid.flat):
        if index >= len(cells):
            axes.remove()
            continue
        name, panel = cells[index]
        _draw(axes, panels[panel], chart, name)
        axes.set(title=panel, xlabel=chart.across, ylabel=name)
        axes.grid(alpha=0.3)
    figure.suptitle(f"{findings.title}\n{footage}; bars: one standard error", fontsize="medium")
    handles, labels = grid[0, 0].get_legend_handles_labels()
    if labels:
        figure.legend(handles, labels, loc="outside lower center", ncols=2)
    figure.savefig(path, dpi=90)


def _draw(axes: Axes, rows: Sequence[Row], chart: Chart, name: str) -> None:
    """Numbers along the axis are joined by lines, and names are not."""
    values = list(dict.fromkeys(row.settings[chart.across] for row in rows))
    named = isinstance(values[0], str)
    places = {value: place if named else float(value) for place, value in enumerate(values)}
    lines = _grouped(rows, [each for each in rows[0].settings if each not in (chart.across, chart.panels)])
    for number, (label, own) in enumerate(lines.items()):
        aside = 0.14 * (number - (len(lines) - 1) / 2) * named
        means, errors = np.transpose([row.figure(name) for row in own])
        style = _MARKERS[number % len(_MARKERS)] + ("" if named else "-")
        across = [places[row.settings[chart.across]] + aside for row in own]
        axes.errorbar(across, means, errors, fmt=style, markersize=4, capsize=2, label=label or None)
    if chart.logarithmic:
        axes.set_xscale("log")
        axes.minorticks_off()
    axes.set_xticks(
        list(places.values()), [each if isinstance(each, str) else f"{each:g}" for each in values]
    )


def _grouped(rows: Sequence[Row], settings: Sequence[str]) -> dict[str, list[Row]]:
    groups: dict[str, list[Row]] = {}
    for row in rows:
        groups.setdefault(", ".join(f"{name}: {row.settings[name]}" for name in settings), []).append(row)
    return groups
