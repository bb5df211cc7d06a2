"""The takes of an experiment, of one talker or several, and the one face model that measures them all."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial

from v2t_models.enrolment_sample import sample_enrolment
from v2t_models.evaluation.corpus import Talkers
from v2t_models.features.face_model import FaceModel, train_face_model
from v2t_models.features.observation import Observation, Observer
from v2t_models.features.timeline import RATE
from v2t_models.features.windows import nearest
from v2t_models.language.jsgf import parse_jsgf
from v2t_models.language.lexicon import lexicon_for
from v2t_models.language.word_graph import WordGraph
from v2t_models.progress import Progress, unreported, with_shares
from v2t_models.recipe import Recipe
from v2t_models.results import LeftOut
from v2t_models.segmentation.cutting import takes_of
from v2t_models.segmentation.leaving_out import UnusableError
from v2t_models.segmentation.selection import without_repeats
from v2t_models.segmentation.takes import Take
from v2t_models.tracking.follow import TrackedFrame, follow
from v2t_models.tracking.key_frames import choose_key_frames
from v2t_models.tracking.tracker import train_tracker
from v2t_models.video.frames import Frame, read_frames

_POOLED_VIEWS = 3000
"""Of all the talkers together."""


@dataclass(frozen=True)
class Footage:
    takes: tuple[Take, ...]
    talkers: tuple[str, ...]
    """Whose each take is."""
    grammar: WordGraph | None
    pronunciations: dict[str, list[str]]
    synthetic: bool
    left_out: tuple[LeftOut, ...]

    @property
    def places(self) -> dict[str, tuple[int, ...]]:
        """Of each talker's takes."""
        return {
            name: tuple(place for place, talker in enumerate(self.talkers) if talker == name)
            for name in dict.fromkeys(self.talkers)
        }


def footage_of(talkers: Talkers) -> Footage:
    """A word with no pronunciation is named at once. A take with speech of unknown words cannot be scored."""
    grammar = parse_jsgf(talkers.grammar) if talkers.grammar else None
    owners = {clip.path: name for name, clips in talkers.clips.items() for clip in clips}
    recordings = [
        replace(clip.recording(), name=f"{name}/{clip.name}")
        for name, clips in talkers.clips.items()
        for clip in clips
    ]
    spoken = {word for clips in talkers.clips.values() for clip in clips for word in clip.words}
    lexicon_for(spoken.union(grammar.vocabulary if grammar else ()), talkers.pronunciations)
    cut, uncut = takes_of(recordings, talkers.pronunciations)
    distinct, repeats = without_repeats(cut)
    doubtful = [
        take.left_out("unknown_speech", "Not all its words are known.") for take in distinct if take.doubts
    ]
    takes, left_out = tuple(take for take in distinct if not take.doubts), (*uncut, *repeats, *doubtful)
    if not takes:
        raise UnusableError(left_out)
    whose = tuple(owners[take.recording.video.path] for take in takes)
    return Footage(takes, whose, grammar, talkers.pronunciations, talkers.synthetic, left_out)


def face_model_of(footage: Footage, recipe: Recipe, progress: Progress) -> FaceModel:
    """It learns from the pictures of all the takes, and from none of their words.

    Linear predictors and AAM fitting learn one face, so the generic model tracks where there are several.
    """
    groups = [[footage.takes[place] for place in own] for own in footage.places.values()]
    if len(groups) == 1:
        sample = sample_enrolment(groups[0], recipe, progress)
        return train_face_model(sample.views, recipe.seed, unreported, sample.tracker, recipe.variance)
    views = []
    for takes, share in with_shares(groups, progress):
        own = sample_enrolment(takes, Recipe(tracker="generic", seed=recipe.seed), share).views
        views += own[:: -(-len(own) * len(groups) // _POOLED_VIEWS)]
    tracker = train_tracker(choose_key_frames(views, recipe.seed), recipe.seed, kind="generic")
    return train_face_model(views, recipe.seed, unreported, tracker, recipe.variance)


def frames_of(take: Take) -> Iterator[Frame]:
    """On the take's own clock."""
    for frame in read_frames(take.recording.video, take.start, take.end):
        yield Frame(frame.time - take.origin, partial(getattr, frame, "picture"))


def observed(face: FaceModel, frames: Iterable[Frame]) -> Observation:
    """Tracked and measured, with nothing refused."""
    return measured(face, follow(face.tracker, frames))


def measured(face: FaceModel, tracked: Iterable[TrackedFrame]) -> Observation:
    observer = Observer(face)
    for frame in tracked:
        observer.add(frame)
    return observer.unrefused()


def refused_share(seen: Observation) -> float:
    """Of a take: what the service would not read, for want of a face or by one of its limits."""
    if seen.measures is None:
        return 1.0
    passed = seen.timeline.seen & seen.readable[nearest(seen.measures.times, seen.timeline.centres)]
    return 1 - int(passed.sum()) / round(RATE * seen.timeline.duration)
