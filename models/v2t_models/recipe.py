"""The settings of training. A model keeps the recipe that made it."""

from typing import Annotated, Literal

from pydantic import ConfigDict, Field
from pydantic.dataclasses import dataclass

from v2t_models.errors import InputError

UnitKind = Literal["visemes", "phones", "word-phones"]
TrackerKind = Literal["predictors", "aam", "refined", "generic"]


@dataclass(frozen=True, config=ConfigDict(extra="forbid"))
class Recipe:
    """How a model is trained. The defaults are the most accurate that have been measured."""

    units: Annotated[UnitKind, Field(description="What one HMM stands for.")] = "word-phones"
    scorer: Annotated[Literal["network", "mixtures"], Field(description="What scores the states.")] = (
        "network"
    )
    listen: Annotated[bool, Field(description="Whether the enrolment's sound times its phones.")] = True
    effort: Annotated[float, Field(ge=0.01, le=4, description="Scales the networks' training time.")] = 1.0
    mixtures: Annotated[int, Field(ge=1, le=16, description="The most Gaussians in a state.")] = 4
    tracker: Annotated[TrackerKind, Field(description="What places the landmarks on each frame.")] = (
        "predictors"
    )
    landmarks: Annotated[
        Literal["any", "operator"], Field(description="Whose key frames. `operator` uses no generic model.")
    ] = "any"
    seed: Annotated[int, Field(ge=0, lt=2**32, description="Seeds every random choice.")] = 0


RECIPES = {
    "default": Recipe(),
    "quick": Recipe(effort=0.25),
    "visemes": Recipe(units="visemes", scorer="mixtures", listen=False),
    "phones": Recipe(units="phones", scorer="mixtures", listen=False),
    "word-phones": Recipe(units="word-phones", scorer="mixtures", listen=False),
}


def named_recipe(name: str) -> Recipe:
    if name not in RECIPES:
        raise InputError("unknown_recipe", f"There is no recipe {name!r}. Use one of: {', '.join(RECIPES)}.")
    return RECIPES[name]
