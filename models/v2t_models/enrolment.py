"""Going through the enrolment footage, and leaving out by name what cannot be used."""

from collections.abc import Callable, Sequence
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
from v2t_models.limits import MAX_TAKE_SECONDS
from v2t_models.lip_model import UsedTake
from v2t_models.neural.inputs import Inputs, inputs_of
from v2t_models.parallel import mapped
from v2t_models.progress import Progress
from v2t_models.recognition.composite import check_fits
from v2t_models.recognition.hearing import Listener
from v2t_models.recognition.schedule import Sentence
from v2t_models.refusals import whole_clip_refusal
from v2t_models.results import Conditions
from v2t_models.segmentation.takes import LeftOut, Take
from v2t_models.simulation.camera import Camera
from v2t_models.simulation.copies import observe_with_copies
from v2t_models.tracking.follow import follow
from v2t_models.tracking.key_frames import labelled_views, typical_views
from v2t_models.tracking.landmarks import FaceView
from v2t_models.validation.folds import KEPT
from v2t_models.validation.ladder import RUNGS
from v2t_models.video.frames import read_frames
from v2t_models.video.probe import probe
from v2t_models.video.sound import read_sound

Result = TypeVar("Result")

_SAMPLED_TAKES = 200
_SAMPLED_VIEWS = 1500
_LEAST_SEEN = 0.5
_GUESSED_SECONDS = 10
"""For a file that does not state its length."""


@dataclass(frozen=True)
class Sample:
    views: list[FaceView]
    """From all through the enrolment, with the generic model's landmarks."""
    seconds: float
    """An estimate of the whole enrolment's length."""
    clearest: Take
    """The take that gave the most views."""


@dataclass(frozen=True)
class Filmed:
    """What either kind of scorer needs of a take through one camera."""

    conditions: Conditions | None
    parameters: Floats
    inputs: Inputs


@dataclass(frozen=True)
class Studied:
    """All that training needs of one take."""

    record: UsedTake
    sentence: Sentence
    copies: tuple[Inputs, ...]
    """For the network: the real camera's, then the simulated ones'."""
    fold: int
    rungs: dict[int, Filmed]
    """If it is held out: by their places on the ladder, the copies that show its mouth."""


def sample_enrolment(takes: Sequence[Take], progress: Progress) -> Sample:
    chosen = takes[:: -(-len(takes) // _SAMPLED_TAKES)]

    def sample(take: Take, _: int) -> tuple[list[FaceView], float, Take]:
        seconds = probe(take.recording.video.path, MAX_TAKE_SECONDS).duration or _GUESSED_SECONDS
        frames = read_frames(take.recording.video, take.start, take.end)
        if views := labelled_views(frames, seconds * len(chosen) / _SAMPLED_VIEWS, take.recording.faces):
            return views, seconds, take
        raise InputError("no_face", "No face was found.")

    sampled, _ = _each(sample, chosen, progress)
    seconds = len(takes) * sum(seconds for _, seconds, _ in sampled) / len(sampled)
    clearest = max(sampled, key=lambda each: len(each[0]))[2]
    return Sample(typical_views([view for views, _, _ in sampled for view in views]), seconds, clearest)


def study_takes(
    takes: Sequence[Take],
    face: FaceModel,
    lexicon: Lexicon,
    listener: Listener | None,
    cameras: Callable[[bool, np.random.Generator], list[Camera]],
    folds: Integers,
    seed: int,
    progress: Progress,
) -> tuple[list[Studied], list[LeftOut]]:
    """`cameras` is told whether the take is held out, and then starts with the ladder's."""

    def study(take: Take, place: int) -> Studied:
        rng = np.random.default_rng([seed, place])
        tracked = follow(
            face.tracker, read_frames(take.recording.video, take.start, take.end), take.recording.faces
        )
        fold = int(folds[place])
        real, simulated = observe_with_copies(face, tracked, partial(cameras, fold != KEPT), rng)
        _check(take, real, lexicon)
        sound = read_sound(take.recording.video, take.start, take.end) if listener else None
        heard = listener.align(sound, take.words) if listener and sound is not None else None
        record = UsedTake(
            take.name, take.recording.video.sha256, take.words, round(real.seen_frames / RATE, 3)
        )
        copies = {
            camera + 1: Filmed(
                each.conditions, each.parameters, inputs_of(each.mouths, each.parameters, face.mean_mouth)
            )
            for camera, each in ({-1: real} | simulated).items()
        }
        rungs = {rung: copy for rung, copy in copies.items() if fold != KEPT and rung < len(RUNGS)}
        sentence = Sentence(take.words, real.parameters, real.timeline, heard)
        return Studied(record, sentence, tuple(copy.inputs for copy in copies.values()), fold, rungs)

    studied, left_out = _each(study, takes, progress)
    if len({each.fold for each in studied}) == 1:  # Holding them out would leave nothing to learn from.
        studied = [replace(each, fold=KEPT, rungs={}) for each in studied]
    return studied, left_out


def without_repeats(takes: Sequence[Take]) -> tuple[list[Take], list[LeftOut]]:
    """A take that is held out while its twin is learned would flatter the validation."""
    first: dict[str, Take] = {}
    repeats = []
    for take in takes:
        if twin := first.get(take.recording.video.sha256):
            repeats.append(LeftOut(take.name, "repeated_clip", f"It is the same file as {twin.name}."))
        first.setdefault(take.recording.video.sha256, take)
    return list(first.values()), repeats


def _check(take: Take, observation: Observation, lexicon: Lexicon) -> None:
    seen = observation.timeline.seen
    if seen.mean() < _LEAST_SEEN:
        cause = whole_clip_refusal(observation.timeline.gaps)
        raise InputError(cause.code, f"Only {seen.mean():.0%} of it can be read. {cause.detail}")
    check_fits(take.words, lexicon, len(seen))


def _each(
    function: Callable[[Take, int], Result], takes: Sequence[Take], progress: Progress
) -> tuple[list[Result], list[LeftOut]]:
    """The results for the takes that `function` accepts, and those that it refuses, if not all."""

    def attempt(place: int) -> Result | LeftOut:
        try:
            return function(takes[place], place)
        except InputError as error:
            return LeftOut(takes[place].name, error.code, error.detail)

    results = mapped(attempt, range(len(takes)), progress)
    left_out = [result for result in results if isinstance(result, LeftOut)]
    if len(left_out) == len(takes):
        causes = " ".join(f"{each.name}: {each.detail}" for each in left_out[:5])
        raise InputError("no_usable_enrolment", f"None of the enrolment can be used. {causes}")
    return [result for result in results if not isinstance(result, LeftOut)], left_out
