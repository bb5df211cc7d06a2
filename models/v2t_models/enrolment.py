"""Going through the enrolment footage, and leaving out by name what cannot be used."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import TypeVar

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
from v2t_models.parallel import mapped
from v2t_models.progress import Progress, part
from v2t_models.recipe import Recipe
from v2t_models.recogniser import measurements_of
from v2t_models.recognition.composite import check_fits
from v2t_models.recognition.hearing import HeardWord, Listener
from v2t_models.recognition.schedule import Sentence
from v2t_models.refusals import refusal, whole_clip_refusal
from v2t_models.results import Conditions, LeftOut
from v2t_models.segmentation.takes import Take, merged
from v2t_models.simulation.camera import Camera
from v2t_models.simulation.copies import observe_with_copies
from v2t_models.tracking.follow import TrackedFrame, follow
from v2t_models.tracking.key_frames import choose_key_frames, labelled_views, typical_views
from v2t_models.tracking.landmarks import FaceView
from v2t_models.tracking.marked_frames import MarkedFrame, marked_frames, must_go_unaided, unaided_key_frames
from v2t_models.tracking.tracker import Tracker, train_tracker
from v2t_models.validation.folds import KEPT
from v2t_models.validation.ladder import RUNGS
from v2t_models.video.frames import read_frames
from v2t_models.video.sound import read_sound

Result = TypeVar("Result")

_SAMPLED_TAKES = 200
_SAMPLED_VIEWS = 1500


@dataclass(frozen=True)
class Sample:
    views: list[FaceView]
    """From all through the enrolment, with first landmarks."""
    clearest: Take
    """The take that gave the most views."""
    tracker: Tracker
    key_frames: tuple[str, ...]
    """The names of the operator's marks that the tracker learned from."""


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


class UnusableError(InputError):
    def __init__(self, detail: str, left_out: Sequence[LeftOut]) -> None:
        super().__init__("no_usable_enrolment", detail)
        self.left_out = left_out


def sample_enrolment(takes: Sequence[Take], recipe: Recipe, progress: Progress) -> Sample:
    """The generic model labels the views, and the tracker learns from some of them and from any marks.

    Where the generic model is not to be used, the tracker learns from the marks alone, and labels the views.
    """
    marked = marked_frames(takes)
    names, seed = tuple(each.name for each in marked), recipe.seed
    first, second = part(progress, 0, 0.5), part(progress, 0.5, 1)
    if must_go_unaided(marked, recipe):
        tracker = train_tracker(unaided_key_frames(marked, seed), seed, first, recipe.tracker, unaided=True)
        return Sample(*_labelled(takes, tracker, marked, second), tracker, names)
    views, clearest = _labelled(takes, None, marked, first)
    upright = np.mean([view.shape for view in views], axis=0)
    key_frames = choose_key_frames(views, seed, [each.view(upright) for each in marked])
    return Sample(views, clearest, train_tracker(key_frames, seed, second, recipe.tracker), names)


def _labelled(
    takes: Sequence[Take], unaided: Tracker | None, marked: Sequence[MarkedFrame], progress: Progress
) -> tuple[list[FaceView], Take]:
    """The views, none of them of a marked frame, and the take that gave the most."""
    chosen = takes[:: -(-len(takes) // _SAMPLED_TAKES)]

    def sample(take: Take, _: int) -> tuple[list[FaceView], Take]:
        video, interval = take.recording.video, take.seconds * len(chosen) / _SAMPLED_VIEWS
        times = {each.time for each in marked if each.recording == take.name}
        frames = (frame for frame in read_frames(video, take.start, take.end) if frame.time not in times)
        if views := labelled_views(frames, interval, take.recording.faces, unaided):
            return views, take
        raise InputError("no_face", "No face was found.")

    sampled, _ = _each(sample, chosen, progress)
    clearest = max(sampled, key=lambda each: len(each[0]))[1]
    return typical_views([view for views, _ in sampled for view in views]), clearest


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

    def study(take: Take, place: int) -> Studied:
        if take.origin >= take.end:
            raise InputError("no_pictures", refusal("no_pictures").detail)
        rng = np.random.default_rng([recipe.seed, place])
        fold = int(folds[place])
        real, simulated = observe_with_copies(face, _tracked(take, face), partial(cameras, fold != KEPT), rng)
        _check(take, real, lexicon, recipe.states)
        copies = {
            camera + 1: Filmed(
                each.conditions,
                each.parameters,
                measurements_of(each, recipe),
                inputs_of(each.mouths, each.parameters, face.mean_mouth),
            )
            for camera, each in ({-1: real} | simulated).items()
        }
        rungs = {rung: copy for rung, copy in copies.items() if fold != KEPT and rung < len(RUNGS)}
        sentence = Sentence(take.words, real.parameters, real.timeline, _heard(take, listener))
        inputs = tuple(copy.inputs for copy in copies.values())
        return Studied(take, sentence, inputs, fold, rungs, copies[0].measurements)

    return _each(study, takes, progress)


def with_takes_to_learn(studied: list[Studied]) -> list[Studied]:
    """Holding out a fold that has every take would leave nothing to learn from."""
    if len({each.fold for each in studied}) > 1:
        return studied
    return [replace(each, fold=KEPT, rungs={}) for each in studied]


def unusable(left_out: Sequence[LeftOut]) -> InputError:
    causes = " ".join(list(dict.fromkeys(f"{each.name}: {each.detail}" for each in left_out))[:5])
    return UnusableError(f"None of the enrolment can be used. {causes}", left_out)


def _tracked(take: Take, face: FaceModel) -> Iterator[TrackedFrame]:
    """On the take's own clock."""
    frames = read_frames(take.recording.video, take.start, take.end)
    for frame in follow(face.tracker, frames, take.recording.faces):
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


def _each(
    function: Callable[[Take, int], Result], takes: Sequence[Take], progress: Progress
) -> tuple[list[Result], list[LeftOut]]:
    """The results for the takes that `function` accepts, and those that it refuses, if not all."""

    def attempt(place: int) -> Result | LeftOut:
        try:
            return function(takes[place], place)
        except InputError as error:
            return takes[place].left_out(error.code, error.detail)

    results = mapped(attempt, range(len(takes)), progress)
    left_out = [result for result in results if isinstance(result, LeftOut)]
    if len(left_out) == len(takes):
        raise unusable(left_out)
    used = [take for take, result in zip(takes, results, strict=True) if not isinstance(result, LeftOut)]
    return [result for result in results if not isinstance(result, LeftOut)], merged(left_out, used)
