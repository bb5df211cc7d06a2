"""Reading one clip: the whole of it, as a list of steps."""

from functools import lru_cache
from pathlib import Path

import numpy as np

from v2t_models.confidence.fit import borne_out, misfits
from v2t_models.confidence.timed_lattices import viseme_lattice, word_lattice
from v2t_models.confidence.words import word_arcs, words_of_arcs
from v2t_models.decoding.beam_search import SearchOptions, decode
from v2t_models.decoding.lattice import best_path
from v2t_models.decoding.network import Network, compile_network
from v2t_models.decoding.visemes import viseme_segments
from v2t_models.faces.mesh import find_meshes
from v2t_models.features.observation import Observation, observe
from v2t_models.features.timeline import RATE, Timeline
from v2t_models.geometry import fit_similarity, transformed
from v2t_models.language.bigram import bigram_graph
from v2t_models.language.english import general_english
from v2t_models.language.lexicon import Pronunciations, lexicon_for
from v2t_models.language.open_language import Hints, open_language
from v2t_models.language.word_graph import WordGraph
from v2t_models.lip_model import LipModel
from v2t_models.progress import Progress, part, unreported
from v2t_models.recognition.mixtures import flat_start
from v2t_models.recognition.units import choose_units
from v2t_models.refusals import whole_clip_refusal
from v2t_models.results import FaceTrack, Gap, Reading, Refusal, TimedLattice
from v2t_models.tracking.follow import follow
from v2t_models.tracking.linear_predictor import WINDOW, predict
from v2t_models.video.frames import read_frames

_FEWEST_FRAMES = RATE // 5
_NO_WORDS = Refusal(
    "no_speech", "No words could be found on the lips. That does not show that none were said."
)
_POOR_FIT = Refusal(
    "poor_fit",
    "The lips' movements fit none of the words that were allowed. The words may be others, or the footage "
    "too unlike the enrolment. This says nothing of who is in the picture.",
)


def read(
    model: LipModel,
    path: Path,
    language: WordGraph | Hints | None = None,
    pronunciations: Pronunciations | None = None,
    face: FaceTrack | None = None,
    progress: Progress = unreported,
) -> Reading:
    """The words of the clip, under a grammar or else open English. Only the clip's pictures are used."""
    network = network_for(model, language, pronunciations)
    tracked = follow(model.face.tracker, read_frames(path, part(progress, 0, 0.95)), face)
    reading = read_observation(model, network, observe(model.face, tracked))
    progress(1)
    return reading


def network_for(
    model: LipModel, language: WordGraph | Hints | None, pronunciations: Pronunciations | None = None
) -> Network:
    supplied = {**model.provenance.pronunciations, **(pronunciations or {})}
    return _compiled(
        model, language or Hints(), tuple((word, tuple(said)) for word, said in supplied.items())
    )


@lru_cache(maxsize=4)
def _compiled(
    model: LipModel, language: WordGraph | Hints, supplied: tuple[tuple[str, tuple[str, ...]], ...]
) -> Network:
    graph = open_language(model.sentences, language) if isinstance(language, Hints) else language
    return compile_network(graph, lexicon_for(graph.vocabulary, dict(supplied)), model.units, model.stay)


def read_observation(model: LipModel, network: Network, observation: Observation) -> Reading:
    timeline = observation.timeline
    if observation.seen_frames < _FEWEST_FRAMES:
        return _refused(timeline, timeline.gaps, whole_clip_refusal(timeline.gaps))
    scores = model.scores(observation)
    lattice = decode(network, scores, SearchOptions(model.scorer.VISUAL_SCALE))
    by_word = word_lattice(lattice, network, timeline)
    arcs = word_arcs(best_path(lattice), by_word)
    words, unknown = borne_out(
        words_of_arcs(arcs, by_word), misfits(arcs, scores, timeline, lattice.visual_scale)
    )
    gaps = tuple(sorted(timeline.gaps + unknown, key=lambda gap: gap.start))
    if not words:
        return _refused(timeline, gaps, _POOR_FIT if unknown else _NO_WORDS)
    by_viseme = viseme_lattice(viseme_segments(lattice, network, scores), timeline)
    return Reading(words, gaps, by_word, by_viseme, timeline.duration)


def _refused(timeline: Timeline, gaps: tuple[Gap, ...], reason: Refusal) -> Reading:
    return Reading((), gaps, TimedLattice(), TimedLattice(), timeline.duration, reason)


def warm_up() -> None:
    """Load the generic models and compile the kernels, so that the first clip does not wait for them."""
    general_english()
    find_meshes(np.zeros((64, 64, 3), np.uint8))
    points = np.eye(2)
    predict(
        np.zeros((2, 2, WINDOW), np.float32),
        np.zeros((64, 64), np.uint8),
        transformed(fit_similarity(points, points), points),
    )
    units = choose_units("visemes", [])
    network = compile_network(bigram_graph([["a"]]), lexicon_for(["a"]), units, np.full(units.states, 0.5))
    features = np.zeros((RATE, 1), np.float32)
    scores = flat_start(units.states, features).scores(features)
    viseme_segments(decode(network, scores, SearchOptions(1.0)), network, scores)
