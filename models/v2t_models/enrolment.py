"""Going through the enrolment footage, and leaving out by name what cannot be used."""

import hashlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from v2t_models.errors import InputError
from v2t_models.features.aam import Aam
from v2t_models.features.observation import Observation, observe
from v2t_models.features.timeline import RATE
from v2t_models.language.lexicon import Lexicon
from v2t_models.limits import MAX_TAKE_SECONDS
from v2t_models.lip_model import LeftOut, UsedTake
from v2t_models.parallel import mapped
from v2t_models.progress import Progress
from v2t_models.recognition.units import STATES_PER_UNIT
from v2t_models.tracking.follow import follow
from v2t_models.tracking.key_frames import labelled_views, typical_views
from v2t_models.tracking.landmarks import FaceView
from v2t_models.tracking.tracker import Tracker
from v2t_models.video.frames import read_frames
from v2t_models.video.probe import probe

Result = TypeVar("Result")

_SAMPLED_TAKES = 150
_SAMPLED_VIEWS = 1500
_LEAST_SEEN = 0.5


@dataclass(frozen=True)
class Take:
    """Footage of the person, and all the words that they say in it."""

    path: Path
    words: tuple[str, ...]
    name: str


def sample_views(takes: Sequence[Take], progress: Progress) -> list[FaceView]:
    """Views of the face from all through the enrolment, with the generic model's landmarks."""
    chosen = takes[:: -(-len(takes) // _SAMPLED_TAKES)]

    def sample(take: Take) -> list[FaceView]:
        seconds = probe(take.path, MAX_TAKE_SECONDS).duration or MAX_TAKE_SECONDS / 10
        frames = read_frames(take.path, max_seconds=MAX_TAKE_SECONDS)
        if views := labelled_views(frames, seconds * len(chosen) / _SAMPLED_VIEWS):
            return views
        raise InputError("no_face", "No face was found.")

    sampled, _ = _each(sample, chosen, progress)
    return typical_views([view for _, views in sampled for view in views])


def observe_takes(
    takes: Sequence[Take], tracker: Tracker, aam: Aam, lexicon: Lexicon, progress: Progress
) -> tuple[list[tuple[Take, Observation]], list[LeftOut]]:
    def watch(take: Take) -> Observation:
        observation = observe(aam, follow(tracker, read_frames(take.path, max_seconds=MAX_TAKE_SECONDS)))
        _check(take, observation, lexicon)
        return observation

    return _each(watch, takes, progress)


def record_of(take: Take, observation: Observation) -> UsedTake:
    with take.path.open("rb") as file:
        sha256 = hashlib.file_digest(file, "sha256").hexdigest()
    return UsedTake(take.name, sha256, take.words, round(observation.seen_frames / RATE, 3))


def _check(take: Take, observation: Observation, lexicon: Lexicon) -> None:
    seen = observation.timeline.seen
    if seen.mean() < _LEAST_SEEN:
        raise InputError("no_face", f"The face can be followed in only {seen.mean():.0%} of it.")
    if STATES_PER_UNIT * sum(max(map(len, lexicon[word])) for word in take.words) > len(seen):
        detail = f"{len(take.words)} words cannot be said in {len(seen) / RATE:.1f} s. Check its text."
        raise InputError("too_many_words", detail)


def _each(
    function: Callable[[Take], Result], takes: Sequence[Take], progress: Progress
) -> tuple[list[tuple[Take, Result]], list[LeftOut]]:
    """The takes that `function` accepts, with its results, and those that it refuses, if not all."""

    def attempt(take: Take) -> Result | LeftOut:
        try:
            return function(take)
        except InputError as error:
            return LeftOut(take.name, error.code, error.detail)

    results = list(zip(takes, mapped(attempt, takes, progress), strict=True))
    left_out = [result for _, result in results if isinstance(result, LeftOut)]
    if len(left_out) == len(takes):
        causes = " ".join(f"{each.name}: {each.detail}" for each in left_out[:5])
        raise InputError("no_usable_enrolment", f"None of the enrolment can be used. {causes}")
    return [(take, result) for take, result in results if not isinstance(result, LeftOut)], left_out
