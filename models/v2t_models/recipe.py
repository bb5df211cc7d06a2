"""The settings of training. A model keeps the recipe that made it."""

from typing import Annotated, Any, Literal

from pydantic import ConfigDict, Field, model_validator
from pydantic.dataclasses import dataclass
from pydantic_core import ArgsKwargs

from v2t_models.errors import InputError

UnitKind = Literal["visemes", "phones", "word-phones"]
TrackerKind = Literal["predictors", "aam", "refined", "generic"]
VisemeMap = Literal["fisher", "bear"]
FeatureKind = Literal["shape", "app", "cat", "csam", "hilda", "dct"]
LanguageKind = Literal["open", "bigram", "unigram"]

SHAPE_MODES, APPEARANCE_MODES = 8, 60
"""Of the AAM, unless a recipe asks for fewer, or for a share of the variance."""

_MIXTURES = {"scorer": "mixtures", "listen": False}
_PAPERS = _MIXTURES | {"units": "visemes", "language": "bigram"}
_NAMED: dict[str, dict[str, Any]] = {
    "default": {},
    "quick": {"effort": 0.25},
    "visemes": _MIXTURES | {"units": "visemes"},
    "phones": _MIXTURES | {"units": "phones"},
    "word-phones": _MIXTURES | {"units": "word-phones"},
    "bowden-2012": _PAPERS | {"mixtures": 12, "sweep": True},
    "bear-2014": _PAPERS
    | {
        "tracker": "aam",
        "visemes": "bear",
        "states": 5,
        "mixtures": 5,
        "schedule": "flat",
        "features": "cat",
        "variance": 0.95,
    },
}
_ONLY_FOR_MIXTURES = (
    *("visemes", "states", "schedule", "sweep"),
    *("features", "deltas", "normalise", "shape_modes", "appearance_modes", "variance"),
)


@dataclass(frozen=True, config=ConfigDict(extra="forbid"))
class Recipe:
    """How a model is trained. The defaults are the most accurate that have been measured."""

    base: Annotated[str, Field(description="The named recipe that gives the fields left out.")] = "default"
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
    language: Annotated[LanguageKind, Field(description="What may be said where no grammar is given.")] = (
        "open"
    )
    visemes: Annotated[VisemeMap, Field(description="Whose classes of phones.")] = "fisher"
    states: Annotated[int, Field(ge=1, le=5, description="The emitting states of an HMM.")] = 3
    schedule: Annotated[Literal["grown", "flat"], Field(description="How the mixtures start.")] = "grown"
    sweep: Annotated[bool, Field(description="Whether to tune grammar scale and insertion penalty.")] = False
    features: Annotated[FeatureKind, Field(description="What the mixtures model.")] = "hilda"
    deltas: Annotated[bool, Field(description="Whether first and second derivatives are appended.")] = False
    normalise: Annotated[bool, Field(description="Whether features are the talker's z-scores.")] = True
    shape_modes: Annotated[int, Field(ge=1, le=SHAPE_MODES, description="How many.")] = SHAPE_MODES
    appearance_modes: Annotated[
        int, Field(ge=1, le=APPEARANCE_MODES, description="How many, or DCT coefficients.")
    ] = APPEARANCE_MODES
    variance: Annotated[
        float | None, Field(gt=0, le=1, description="Keep the modes that explain this share instead.")
    ] = None

    @model_validator(mode="before")
    @classmethod
    def _over_its_base(cls, given: Any) -> Any:
        fields = (given.kwargs or {}) if isinstance(given, ArgsKwargs) else given
        if not isinstance(fields, dict):
            return given
        if (base := fields.get("base", "default")) not in list(_NAMED):
            raise ValueError(f"`base` must be one of: {', '.join(_NAMED)}.")
        fields = _NAMED[base] | fields
        return ArgsKwargs(given.args, fields) if isinstance(given, ArgsKwargs) else fields

    def __post_init__(self) -> None:
        changed = [f"`{name}`" for name in _ONLY_FOR_MIXTURES if getattr(self, name) != getattr(Recipe, name)]
        if changed and self.scorer == "network":
            raise ValueError(f"The network cannot take {', '.join(changed)}. Set `scorer` to `mixtures`.")
        counted = (self.shape_modes, self.appearance_modes) != (SHAPE_MODES, APPEARANCE_MODES)
        if self.variance and (counted or self.features == "dct"):
            raise ValueError("`variance` cannot go with a number of modes, or with `dct`. Set it to null.")
        if self.schedule == "flat" and (self.features == "hilda" or self.units == "word-phones"):
            raise ValueError(
                "`hilda` features and `word-phones` units are learned from alignments, which the `flat` "
                "schedule does not have at its start. Set `schedule` to `grown`."
            )


RECIPES = {name: Recipe(base=name) for name in _NAMED}


def named_recipe(name: str) -> Recipe:
    if name not in RECIPES:
        raise InputError("unknown_recipe", f"There is no recipe {name!r}. Use one of: {', '.join(RECIPES)}.")
    return RECIPES[name]
