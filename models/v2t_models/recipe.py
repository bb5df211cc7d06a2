"""The settings of training. A model keeps the recipe that made it."""

from typing import Annotated, Literal

from pydantic import ConfigDict, Field
from pydantic.dataclasses import dataclass

from v2t_models.errors import InputError

UnitKind = Literal["visemes", "phones", "word-phones"]


@dataclass(frozen=True, config=ConfigDict(extra="forbid"))
class Recipe:
    """How a model is trained. The defaults are the most accurate that have been measured."""

    units: Annotated[UnitKind, Field(description="What one HMM stands for.")] = "word-phones"
    mixtures: Annotated[int, Field(ge=1, le=16, description="The most Gaussians in a state.")] = 4
    seed: Annotated[int, Field(ge=0, lt=2**32, description="Seeds every random choice.")] = 0


RECIPES = {
    "default": Recipe(),
    "visemes": Recipe(units="visemes"),
    "phones": Recipe(units="phones"),
    "word-phones": Recipe(units="word-phones"),
}


def named_recipe(name: str) -> Recipe:
    if name not in RECIPES:
        raise InputError("unknown_recipe", f"There is no recipe {name!r}. Use one of: {', '.join(RECIPES)}.")
    return RECIPES[name]
