"""Everything that is learned of one person."""

from dataclasses import dataclass
from functools import cached_property

from v2t_models.arrays import Floats
from v2t_models.features.aam import Aam
from v2t_models.features.hilda import Hilda
from v2t_models.features.normalisation import Normaliser
from v2t_models.features.observation import Observation
from v2t_models.language.bigram import bigram_graph
from v2t_models.language.word_graph import WordGraph
from v2t_models.recipe import Recipe
from v2t_models.recognition.embedded import Hmms
from v2t_models.tracking.tracker import Tracker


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
class Provenance:
    """What a model was made from."""

    software: str
    recipe: Recipe
    pronunciations: dict[str, list[str]]
    takes: tuple[UsedTake, ...]
    left_out: tuple[LeftOut, ...]


@dataclass(frozen=True)
class LipModel:
    provenance: Provenance
    tracker: Tracker
    aam: Aam
    normaliser: Normaliser
    hilda: Hilda
    hmms: Hmms

    @cached_property
    def bigram(self) -> WordGraph:
        return bigram_graph([take.words for take in self.provenance.takes])

    def scores(self, observation: Observation) -> Floats:
        """(frames, states), log likelihoods. In a gap every state is as likely as any other."""
        scores = self.hmms.mixtures.scores(self.hilda(self.normaliser(observation.parameters)))
        scores[~observation.timeline.seen] = 0
        return scores
