"""The detection and reliability plots."""

from collections.abc import Mapping
from pathlib import Path

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from benchmarks.detection import Ranked
from v2t_models.validation.sheet import Bin


def plot_detection(searches: Mapping[str, Ranked], path: Path) -> None:
    axes = _axes("Digits and colours", "False alarms a keyword-hour", "Found")
    for label, hits in searches.items():
        axes.step(*hits.curve(), where="post", label=label)
    axes.set(xscale="log", xlim=(0.5, 200), ylim=(0.4, 1.005))
    _save(axes, path)


def plot_reliability(readings: Mapping[str, tuple[Bin, ...]], path: Path) -> None:
    axes = _axes("Words, in bins of confidence (area: how many)", "Confidence", "Right")
    axes.plot([0, 1], [0, 1], color="grey", linewidth=1)
    for label, bins in readings.items():
        places = [each.confidence for each in bins], [each.right for each in bins]
        axes.scatter(*places, [1.5 * each.words for each in bins], alpha=0.55, label=label)
    _save(axes, path, markerscale=0.3)


def _axes(title: str, across: str, up: str) -> Axes:
    axes = Figure(figsize=(5.5, 4), layout="constrained").subplots()
    axes.set(title=title, xlabel=across, ylabel=up)
    axes.grid(alpha=0.3)
    return axes


def _save(axes: Axes, path: Path, **legend: float) -> None:
    axes.legend(loc="lower right", **legend)
    path.parent.mkdir(parents=True, exist_ok=True)
    axes.figure.savefig(path, dpi=90)
    print(f"Drew {path}")
