"""Everything that is learned of one person, and what it was learned from."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from v2t_models.arrays import Floats
from v2t_models.boosting.examples import ExampleTake
from v2t_models.decoding.filler import Filler, filler_of
from v2t_models.decoding.weighting import Weighting
from v2t_models.features.face_model import FaceModel
from v2t_models.language.open_language import Sentences
from v2t_models.neural.scorer import NeuralScorer
from v2t_models.recipe import Recipe
from v2t_models.recognition.mixture_scorer import MixtureScorer
from v2t_models.recognition.units import Units
from v2t_models.results import LeftOut
from v2t_models.simulation.matching import Conditions
from v2t_models.validation.rung import Rung
from v2t_models.views.kit import Kit
from v2t_models.views.view import View


@dataclass(frozen=True)
class UsedTake:
    name: str
    sha256: str
    words: tuple[str, ...]
    seconds: float
    """That were learned from."""
    start: float
    end: float
    """Seconds into the recording."""
    breaks: tuple[int, ...] = ()
    """The places in `words` before which came speech that was left out."""

    @property
    def runs(self) -> Sentences:
        """Of words that were said one after another."""
        edges = pairwise([0, *self.breaks, len(self.words)])
        return tuple(self.words[first:last] for first, last in edges if first < last)


@dataclass(frozen=True)
class Match:
    sha256: str
    conditions: Conditions


@dataclass(frozen=True)
class SweepRow:
    """What one weighting gave on the held-out enrolment, with no grammar and nothing withheld."""

    weighting: Weighting
    word_error_rate: float
    viseme_accuracy: float


@dataclass(frozen=True)
class Provenance:
    software: str
    recipe: Recipe
    pronunciations: dict[str, list[str]]
    takes: tuple[UsedTake, ...]
    left_out: tuple[LeftOut, ...]
    takes_timed_by_sound: int
    match: Match | None
    sweep: tuple[SweepRow, ...] = ()
    """Best first. Empty unless the recipe asks for it, and enough could be held out."""
    key_frames: tuple[str, ...] = ()
    """The names of the operator's marks that were learned from."""
    generic_model: bool = True
    """Whether it was used in training, and so is in reading."""


@dataclass(frozen=True, eq=False)
class LipModel:
    provenance: Provenance
    face: FaceModel
    units: Units
    stay: Floats
    """(states,): the probability of staying for another frame."""
    scorer: MixtureScorer | NeuralScorer
    rungs: tuple[Rung, ...]
    """The held-out enrolment, as filmed and then through each simulated camera. Empty if too short."""
    examples: tuple[ExampleTake, ...] = ()
    """For the boosted keyword classifiers."""
    kit: Kit = ()
    """From which other views are rendered."""
    paired_views: tuple[View, ...] = ()

    @property
    def sentences(self) -> Sentences:
        return tuple(run for take in self.provenance.takes for run in take.runs)

    @property
    def weighting(self) -> Weighting | None:
        return next((row.weighting for row in self.provenance.sweep), None)

    @cached_property
    def word_counts(self) -> Counter[str]:
        return Counter(word for words in self.sentences for word in words)

    @cached_property
    def filler(self) -> Filler:
        return filler_of(self.units, self.stay, self.scorer.visual_scale)
