"""An operator's key frames as plain values, and how many of them training needs."""

from dataclasses import dataclass

from v2t_models.errors import InputError
from v2t_models.recipe import Recipe

Point = tuple[float, float]
Points = tuple[Point | None, ...]
"""In the order of `LAYOUT`, with None for what is hidden or left out. Displayed pixels, from 0."""

FEWEST_KEY_FRAMES = 10


@dataclass(frozen=True)
class Marks:
    """One key frame of a recording."""

    name: str
    frame: int
    """Counted from 0."""
    points: Points


@dataclass(frozen=True)
class Suggestion:
    frame: int
    time: float
    points: Points | None
    """None where the generic model finds no whole face, or several and none was chosen."""


def check_key_frames(count: int, recipe: Recipe) -> None:
    """Raise unless the recipe can be followed with so many of the operator's key frames."""
    if recipe.landmarks != "operator":
        return
    if recipe.tracker == "generic":
        raise InputError("invalid_request", "The `generic` tracker cannot go with `operator` landmarks.")
    if count < FEWEST_KEY_FRAMES:
        raise too_few("Training with no generic model", count)


def too_few(subject: str, count: int) -> InputError:
    return InputError(
        "too_few_key_frames",
        f"{subject} needs landmarks on at least {FEWEST_KEY_FRAMES} frames, and there are {count}. "
        "Mark 15 to 30, with the mouth shut, open, rounded and spread.",
    )
