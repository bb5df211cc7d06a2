"""Everything that is learned of one person, and what it was learned from."""

from dataclasses import dataclass

from v2t_models.arrays import Floats
from v2t_models.features.face_model import FaceModel
from v2t_models.features.observation import Observation
from v2t_models.language.open_language import Sentences
from v2t_models.neural.scorer import NeuralScorer
from v2t_models.recipe import Recipe
from v2t_models.recognition.schedule import MixtureScorer
from v2t_models.recognition.units import Units
from v2t_models.simulation.matching import Conditions


@dataclass(frozen=True)
class UsedTake:
    name: str
    sha256: str
    words: tuple[str, ...]
    seconds: float


@dataclass(frozen=True)
class LeftOut:
    name: str
    code: str
    detail: str


@dataclass(frozen=True)
class Match:
    sha256: str
    conditions: Conditions


@dataclass(frozen=True)
class Validation:
    """Held-out takes, read part way through training by one network each, with no grammar."""

    takes: int
    words: int
    word_error_rate: float
    simulated_word_error_rate: float
    """Of the same takes through simulated cameras."""


@dataclass(frozen=True)
class Provenance:
    software: str
    recipe: Recipe
    pronunciations: dict[str, list[str]]
    takes: tuple[UsedTake, ...]
    left_out: tuple[LeftOut, ...]
    takes_timed_by_sound: int
    match: Match | None
    validation: Validation | None


@dataclass(frozen=True, eq=False)
class LipModel:
    provenance: Provenance
    face: FaceModel
    units: Units
    stay: Floats
    """(states,): the probability of staying for another frame."""
    scorer: MixtureScorer | NeuralScorer

    @property
    def sentences(self) -> Sentences:
        return tuple(take.words for take in self.provenance.takes)

    def scores(self, observation: Observation) -> Floats:
        """(frames, states), log likelihoods. In a gap every state is as likely as any other."""
        scores = self.scorer.scores(observation.mouths, observation.parameters)
        scores[~observation.timeline.seen] = 0
        return scores
