"""Each take of the enrolment, tracked and measured through the real camera and simulated ones."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from v2t_models.arrays import Floats, Integers
from v2t_models.errors import InputError
from v2t_models.features.face_model import FaceModel
from v2t_models.features.observation import Observation
from v2t_models.features.timeline import RATE
from v2t_models.language.lexicon import Lexicon
from v2t_models.limits import LEAST_SEEN
from v2t_models.lip_model import UsedTake
from v2t_models.neural.inputs import Inputs, inputs_of
from v2t_models.progress import Progress
from v2t_models.recipe import Recipe
from v2t_models.recogniser import measurements_of
from v2t_models.recognition.composite import check_fits
from v2t_models.recognition.hearing import HeardWord, Listener
from v2t_models.recognition.schedule import Sentence
from v2t_models.refusals import refusal, whole_clip_refusal
from v2t_models.results import Conditions, LeftOut
from v2t_models.segmentation.leaving_out import each_usable
from v2t_models.segmentation.takes import Take
from v2t_models.simulation.camera import Camera
from v2t_models.simulation.copies import observe_with_copies
from v2t_models.tracking.follow import TrackedFrame, follow
from v2t_models.validation.folds import KEPT
from v2t_models.validation.ladder import RUNGS
from v2t_models.video.sound import read_sound


@dataclass(frozen=True)
class Filmed:
    """What either kind of scorer needs of a take through one camera."""

    conditions: Conditions | None
    parameters: Floats
    measurements: Floats
    inputs: Inputs


@dataclass(frozen=True)
class Studied:
    """All that training needs of one take."""

    take: Take
    sentence: Sentence
    """On the take's own clock."""
    copies: tuple[Inputs, ...]
    """For the network: the real camera's, then the simulated ones'."""
    fold: int
    rungs: dict[int, Filmed]
    """If it is held out: by their places on the ladder, the copies that show its mouth."""
    measurements: Floats
    """What the recipe's scorer starts from."""

    @property
    def measured(self) -> Sentence:
        return replace(self.sentence, features=self.measurements)

    @property
    def record(self) -> UsedTake:
        take, seconds = self.take, round(int(self.sentence.timeline.seen.sum()) / RATE, 3)
        breaks = tuple(doubt.place for doubt in take.doubts)
        times = round(take.start, 3), round(take.end, 3)
        return UsedTake(take.name, take.recording.video.sha256, take.words, seconds, *times, breaks)


def study_takes(
    takes: Sequence[Take],
    face: FaceModel,
    lexicon: Lexicon,
    listener: Listener | None,
    cameras: Callable[[bool, np.random.Generator], list[Camera]],
    folds: Integers,
    recipe: Recipe,
    progress: Progress,
) -> tuple[list[Studied], list[LeftOut]]:
    """`cameras` is told whether the take is held out, and then starts with the ladder's."""

    def filmed(seen: Observation) -> Filmed:
        inputs = inputs_of(seen.mouths, seen.parameters, face.mean_mouth)
        return Filmed(seen.conditions, seen.parameters, measurements_of(seen, recipe), inputs)

    def study(take: Take, place: int) -> Studied:
        if take.origin >= take.end:
            raise InputError("no_pictures", refusal("no_pictures").detail)
        rng = np.random.default_rng([recipe.seed, place])
        fold = int(folds[place])
        real, simulated = observe_with_copies(face, _tracked(take, face), partial(cameras, fold != KEPT), rng)
        _check(take, real, lexicon, recipe.states)
        copies = {0: filmed(real)} | {camera + 1: filmed(each) for camera, each in simulated.items()}
        rungs = {rung: copy for rung, copy in copies.items() if fold != KEPT and rung < len(RUNGS)}
        sentence = Sentence(take.words, real.parameters, real.timeline, _heard(take, listener))
        inputs = tuple(copy.inputs for copy in copies.values())
        return Studied(take, sentence, inputs, fold, rungs, copies[0].measurements)

    return each_usable(study, takes, progress)


def with_takes_to_learn(studied: list[Studied]) -> list[Studied]:
    """Holding out a fold that has every take would leave nothing to learn from."""
    if len({each.fold for each in studied}) > 1:
        return studied
    return [replace(each, fold=KEPT, rungs={}) for each in studied]


def _tracked(take: Take, face: FaceModel) -> Iterator[TrackedFrame]:
    """On the take's own clock."""
    for frame in follow(face.tracker, take.frames(), take.recording.faces):
        yield replace(frame, time=frame.time - take.origin)


def _heard(take: Take, listener: Listener | None) -> list[HeardWord] | None:
    if take.heard:
        return [word.later(-take.origin) for word in take.heard]
    sound = read_sound(take.recording.video, take.start, take.end) if listener and take.vouched else None
    return listener.align(sound, take.words) if listener and sound is not None else None


def _check(take: Take, observation: Observation, lexicon: Lexicon, states: int) -> None:
    seen = observation.timeline.seen
    if seen.mean() < LEAST_SEEN:
        cause = whole_clip_refusal(observation.timeline.gaps)
        raise InputError(cause.code, f"Only {seen.mean():.0%} of it can be read. {cause.detail}")
    check_fits(take.words, lexicon, len(seen), states)
