"""Reading one clip: the whole of it, as a list of steps."""

import math
from collections.abc import Iterable, Iterator, Sequence

from v2t_models.confidence.hypothesis import hypothesis_of
from v2t_models.confidence.n_best import n_best
from v2t_models.confidence.speech import FEWEST_FRAMES, speech_of, why_unread
from v2t_models.confidence.timed_lattices import lattice_between, viseme_lattice
from v2t_models.decoding.visemes import viseme_segments
from v2t_models.gaps import gaps_between
from v2t_models.joining import chained, joined_reading
from v2t_models.language.lexicon import Pronunciations
from v2t_models.language.open_language import Hints
from v2t_models.language.word_graph import WordGraph
from v2t_models.lip_model import LipModel
from v2t_models.networks import language_for, network_for
from v2t_models.passages import passages
from v2t_models.progress import Progress, unreported
from v2t_models.results import FaceTrack, Gap, Passage, Reading, TimedLattice
from v2t_models.scored_clip import ScoredClip
from v2t_models.scoring import score_slices
from v2t_models.validation.expectation import assessed
from v2t_models.validation.footing import footing_of
from v2t_models.validation.rung import Rung
from v2t_models.video.source import Video


def read(
    model: LipModel,
    video: Video,
    language: WordGraph | Hints | None = None,
    pronunciations: Pronunciations | None = None,
    faces: Sequence[FaceTrack] = (),
    progress: Progress = unreported,
) -> Reading:
    slices = score_slices(model, video, faces, progress)
    return joined_reading(list(transcribe_passages(model, slices, language, pronunciations)))


def transcribe_passages(
    model: LipModel,
    slices: Iterable[ScoredClip],
    language: WordGraph | Hints | None = None,
    pronunciations: Pronunciations | None = None,
    camera: Rung | None = None,
    start: float = 0.0,
    end: float = math.inf,
) -> Iterator[Reading]:
    """Scores of any length, in constant memory. `joined_reading` makes one reading of these."""
    return chained(
        transcribe(model, passage, language, pronunciations, camera, start, end)
        for passage in passages(slices, model.filler, start, end)
    )


def transcribe(
    model: LipModel,
    clip: ScoredClip,
    language: WordGraph | Hints | None = None,
    pronunciations: Pronunciations | None = None,
    camera: Rung | None = None,
    start: float = 0.0,
    end: float = math.inf,
) -> Reading:
    """The words of one passage, under a grammar or else open English. `camera` is that camera's validation.

    A word is in the time range if its middle is.
    """
    timeline = clip.timeline
    start, end = max(start, timeline.start), min(end, timeline.end)
    if timeline.seen.sum() < FEWEST_FRAMES:
        return _refused(clip, timeline.gaps, start, end)
    wanted = language_for(model, language, pronunciations)
    network, footing = network_for(model, wanted), footing_of(model.rungs, clip.conditions, camera)
    found = hypothesis_of(speech_of(clip, model.filler, footing.usual), network, footing.usual)
    found = found.between(start, end)
    if not found.words:
        return _refused(clip, found.gaps, start, end)
    result = assessed(model, found, footing, wanted)
    visemes = viseme_lattice(viseme_segments(found.lattice, network, clip), timeline)
    return Reading(
        words=result.words,
        gaps=found.gaps,
        word_lattice=found.timed_lattice,
        viseme_lattice=lattice_between(visemes, start, end),
        start=start,
        end=end,
        expected_word_error_rate=result.error_rate,
        basis=result.basis,
        conditions=clip.conditions,
        n_best=n_best(result.words, found.timed_lattice, found.gaps, start, end),
        passages=(Passage(start, end, len(result.words), clip.conditions, result.error_rate, result.basis),),
    )


def _refused(clip: ScoredClip, gaps: tuple[Gap, ...], start: float, end: float) -> Reading:
    gaps = gaps_between(gaps, start, end)
    reason = why_unread(gaps, end - start)
    return Reading((), gaps, TimedLattice(), TimedLattice(), start, end, reason, conditions=clip.conditions)
