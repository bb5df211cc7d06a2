"""Training the networks: on most of the enrolment, a check on the rest, realignment, then on all of it."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from v2t_models.decoding.beam_search import SearchOptions, decode
from v2t_models.decoding.lattice import best_path
from v2t_models.decoding.network import Network, compile_network
from v2t_models.enrolment import Studied
from v2t_models.evaluation.scoring import score
from v2t_models.features.face_model import FaceModel
from v2t_models.language.bigram import bigram_graph
from v2t_models.language.lexicon import Lexicon
from v2t_models.lip_model import Validation
from v2t_models.neural.heads import Heads
from v2t_models.neural.inputs import Inputs
from v2t_models.neural.schedule import MEMBERS, trained, untrained
from v2t_models.neural.scorer import NeuralScorer
from v2t_models.neural.splicing import Lesson
from v2t_models.parallel import mapped
from v2t_models.progress import Progress, part
from v2t_models.recipe import Recipe
from v2t_models.recognition.composite import composite_of
from v2t_models.recognition.schedule import TrainedHmms

_FOLDS = 10
_FIRST_SHARE = 0.35
"""Of the steps, before the check."""


def train_networks(
    studied: Sequence[Studied],
    hmms: TrainedHmms,
    face: FaceModel,
    lexicon: Lexicon,
    recipe: Recipe,
    progress: Progress,
) -> tuple[NeuralScorer, Validation | None]:
    rng, steps = np.random.default_rng(recipe.seed), _steps(studied, recipe)
    lessons = [
        Lesson(each.copies, aligned, each.sentence.timeline.seen)
        for each, aligned in zip(studied, hmms.alignments, strict=True)
    ]
    folds = rng.permutation(len(lessons)) % _FOLDS if len(lessons) >= _FOLDS else np.full(len(lessons), -1)
    held_out = [
        [lessons[place] for place in np.flatnonzero(folds == member).tolist()] for member in range(MEMBERS)
    ]
    kept = [
        [lessons[place] for place in np.flatnonzero(folds != member).tolist()] for member in range(MEMBERS)
    ]

    scorer = untrained(lessons, Heads(hmms.units), face.mean_mouth, rng)
    scorer = trained(scorer, kept, round(_FIRST_SHARE * steps), rng, part(progress, 0, _FIRST_SHARE))
    validation = _validated(scorer, kept, held_out, hmms, lexicon) if all(held_out) else None
    lessons = mapped(lambda lesson: _realigned(lesson, scorer, hmms, lexicon), lessons)
    scorer = trained(
        scorer, [lessons] * MEMBERS, round((1 - _FIRST_SHARE) * steps), rng, part(progress, _FIRST_SHARE, 1)
    )
    return scorer, validation


def _steps(studied: Sequence[Studied], recipe: Recipe) -> int:
    """Fewer passes as the enrolment grows, since each teaches more."""
    words = sum(len(each.record.words) for each in studied)
    return max(round(recipe.effort * min(80 * words**0.55, 20_000)), 20)


def _words(lesson: Lesson) -> list[str]:
    return [word for word, _ in lesson.alignment.spoken]


def _realigned(lesson: Lesson, scorer: NeuralScorer, hmms: TrainedHmms, lexicon: Lexicon) -> Lesson:
    composite = composite_of(_words(lesson), lexicon, hmms.units)
    scores = lesson.masked(scorer.scores_of(lesson.copies[0]))
    return replace(lesson, alignment=composite.align(hmms.stay, composite.states, scores))


def _validated(
    scorer: NeuralScorer,
    kept: list[list[Lesson]],
    held_out: list[list[Lesson]],
    hmms: TrainedHmms,
    lexicon: Lexicon,
) -> Validation:
    """Each member alone reads the takes that it has not seen, under a bigram of those that it has."""
    said: list[list[str]] = []
    real: list[list[str]] = []
    simulated: list[list[str]] = []
    for member, known, unseen in zip(scorer.members, kept, held_out, strict=True):
        alone = replace(scorer, members=(member,))
        network = compile_network(bigram_graph(list(map(_words, known))), lexicon, hmms.units, hmms.stay)
        for lesson in unseen:
            said.append(_words(lesson))
            real.append(_best_words(network, alone, lesson, lesson.copies[0]))
            simulated.append(_best_words(network, alone, lesson, lesson.copies[-1]))
    return Validation(
        len(said), sum(map(len, said)), score(said, real).error_rate, score(said, simulated).error_rate
    )


def _best_words(network: Network, scorer: NeuralScorer, lesson: Lesson, copy: Inputs) -> list[str]:
    options = SearchOptions(scorer.VISUAL_SCALE, lattice_beam=1)
    lattice = decode(network, lesson.masked(scorer.scores_of(copy)), options)
    return [spoken[0] for arc in best_path(lattice) if (spoken := network.spoken[lattice.labels[arc]])]
