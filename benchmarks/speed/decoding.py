"""Everything after the state scores, on one core: decoding, the trellis, and a search of kept scores."""

import tracemalloc
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache, partial
from itertools import cycle, islice
from pathlib import Path

import numpy as np
from hmmlearn import _hmmc as hmmlearn

from benchmarks.speed.figures import Figure, cpu_seconds, on_one_core
from benchmarks.speed.stock import Stock
from v2t_models.arrays import Floats
from v2t_models.evaluation.corpus import Utterance
from v2t_models.evaluation.scoring import score
from v2t_models.features.timeline import RATE
from v2t_models.language.bigram import bigram_graph
from v2t_models.language.english import word_frequencies
from v2t_models.language.keywords import keywords_of
from v2t_models.language.lexicon import lexicon_for
from v2t_models.language.word_graph import WordGraph
from v2t_models.lip_model import LipModel
from v2t_models.model_file import load_model
from v2t_models.networks import language_for, network_for
from v2t_models.reading import transcribe
from v2t_models.recognition.composite import composite_of
from v2t_models.recognition.trellis import Topology, forward_backward, viterbi
from v2t_models.scored_clip import ScoredClip, joined_clip
from v2t_models.scoring import score_clip
from v2t_models.spotting.search import search
from v2t_models.video.source import Video

_CLIPS = 100
_SENTENCES_A_WORD, _SENTENCE_WORDS = 2, 8
_DENSE_STATES = 8

_Problem = tuple[Topology, Floats]


def bigrams(stock: Stock) -> Iterator[Figure]:
    """From scores to words, confidences, n-best lists and both lattices. A tenfold vocabulary follows."""
    model, clips, said = *_scored(stock), [clip.words for clip in stock.clips(_CLIPS)]
    footage, costs = sum(clip.timeline.duration for clip in clips), []
    for size, targets in (1000, (20, 100)), (10_000, ()):
        graph = _bigram(model, size)
        with on_one_core():
            compiling = cpu_seconds(partial(network_for, model, language_for(model, graph)))
            read = partial(_words, model, clips, graph)
            first, seconds = cpu_seconds(read), cpu_seconds(read)
        error = score(said, read()).error_rate
        costs.append((seconds, _megabytes(partial(_words, replace(model, rungs=()), clips[:5], graph))))
        yield Figure(
            f"Decoding with a {size:,}-word bigram, against real time",
            footage / seconds,
            *targets,
            note=f"{seconds:.2f} s for {footage:.0f} s, {error:.1%} word error, {costs[-1][1]:.0f} MB; "
            f"once, {compiling:.2f} s to compile it and {first - seconds:.2f} s to validate it",
        )
    for name, growth in zip(("Time", "Memory"), np.divide(costs[1], costs[0]).tolist(), strict=True):
        yield Figure(f"{name} of decoding at ten times the vocabulary", growth)


def against_hmmlearn(stock: Stock) -> Iterator[Figure]:
    """Both start from the same log likelihoods, so neither computes emissions, and their answers must agree.

    hmmlearn is given its scaling implementation, which is the faster, and is called below its input checks.
    """
    model, clips = _scored(stock)
    sentences = [_sentence(model, *each) for each in zip(stock.clips(_CLIPS), clips, strict=True)]
    nodes = round(np.mean([len(topology.columns) for topology, _ in sentences]))
    kinds = {
        f"sentences' HMMs of about {nodes} states": (sentences, (5, 20)),
        f"a dense HMM of {_DENSE_STATES} states": ([_dense()] * _CLIPS, ()),
    }
    for kind, (problems, targets) in kinds.items():
        yield _race(f"Forward-backward, {kind}", _our_occupancy, _their_occupancy, problems, targets)
        yield _race(f"Viterbi, {kind}", viterbi, _their_path, problems, targets)


def kept_scores(stock: Stock) -> Iterator[Figure]:
    """The search alone, with the scores in memory. Its keywords are the enrolment's, which cost the most."""
    model, clips = _scored(stock)
    hour = list(_laid_end_to_end(list(islice(cycle(clips), round(3600 / clips[0].timeline.duration)))))
    keywords = keywords_of([word for word, _ in model.word_counts.most_common() if len(word) > 2][-10:], {})
    search(model, hour[:1], keywords)
    with on_one_core():
        seconds = cpu_seconds(partial(search, model, hour, keywords))
    yield Figure(
        "Searching an hour of scores for ten keywords, against real time",
        hour[-1].timeline.end / seconds,
        note=f"{seconds:.2f} s",
    )


def _scored(stock: Stock) -> tuple[LipModel, list[ScoredClip]]:
    return _scores_of(stock.model, tuple(clip.path for clip in stock.clips(_CLIPS)))


@cache
def _scores_of(path: Path, clips: Sequence[Path]) -> tuple[LipModel, list[ScoredClip]]:
    model = load_model(path)
    scored = [score_clip(model, Video(clip)) for clip in clips]
    transcribe(model, scored[0], bigram_graph(model.sentences[:1]))  # Loads the kernels.
    return model, scored


def _laid_end_to_end(clips: Sequence[ScoredClip]) -> Iterator[ScoredClip]:
    """In slices of three clips, which are about as long as those that are kept."""
    moved, start = [], 0.0
    for clip in clips:
        gaps = tuple(replace(gap, start=gap.start + start, end=gap.end + start) for gap in clip.timeline.gaps)
        edges = np.rint((clip.timeline.edges + start) * RATE) / RATE
        moved.append(replace(clip, timeline=replace(clip.timeline, edges=edges, gaps=gaps)))
        start = edges[-1]
    return (joined_clip(moved[first : first + 3]) for first in range(0, len(moved), 3))


def _bigram(model: LipModel, size: int) -> WordGraph:
    """Of the enrolment's words and English's commonest. Its text is the enrolment's, and drawn sentences."""
    words = list(islice(dict.fromkeys([*model.word_counts, *word_frequencies()]), size))
    shares = np.array([word_frequencies().get(word, 0) for word in words])
    shape = _SENTENCES_A_WORD * size, _SENTENCE_WORDS
    drawn = np.random.default_rng(0).choice(words, shape, p=shares / shares.sum()).tolist()
    return bigram_graph([*model.sentences, *drawn, *([word] for word in words)])


def _words(model: LipModel, clips: Sequence[ScoredClip], graph: WordGraph) -> list[list[str]]:
    return [transcribe(model, clip, graph).text.split() for clip in clips]


def _megabytes(work: Callable[[], object]) -> float:
    """The most that it holds at once."""
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def _sentence(model: LipModel, said: Utterance, clip: ScoredClip) -> _Problem:
    """hmmlearn has no exit probabilities and no tied states, so both get those worked into the scores."""
    lexicon = lexicon_for(said.words, model.provenance.pronunciations)
    composite = composite_of(said.words, lexicon, model.units)
    topology = composite.topology(model.stay, np.arange(len(composite.states)))
    scores = np.ascontiguousarray(clip.scores()[:, composite.states], float)
    scores += np.random.default_rng(0).normal(0, 1e-3, scores.shape)  # So that no two paths tie.
    scores[-1] += topology.exit
    return replace(topology, exit=np.zeros_like(topology.exit)), scores


def _dense() -> _Problem:
    rng, states = np.random.default_rng(0), np.arange(_DENSE_STATES)
    weights = np.log(rng.dirichlet(np.ones(_DENSE_STATES), _DENSE_STATES + 1))
    arcs = _DENSE_STATES * np.arange(_DENSE_STATES + 1), np.tile(states, _DENSE_STATES), weights[1:].ravel()
    return Topology(states, *arcs, weights[0], np.zeros(_DENSE_STATES)), rng.normal(
        0, 2, (1000, _DENSE_STATES)
    )


def _race(
    name: str, ours: Callable, theirs: Callable, problems: Sequence[_Problem], targets: Sequence[float]
) -> Figure:
    turns = []
    for topology, scores in problems:
        rivals = (
            partial(ours, topology, scores),
            partial(theirs, np.exp(topology.entry), _matrix(topology), scores),
        )
        for found, expected in zip(rivals[0](), rivals[1](), strict=True):
            np.testing.assert_allclose(found, expected, rtol=1e-4, atol=1e-3)
        with on_one_core():
            turns.append([np.median([cpu_seconds(rival) for _ in range(5)]) for rival in rivals])
    mine, other = np.mean(turns, axis=0) * 1e6
    return Figure(
        f"{name}, against hmmlearn", other / mine, *targets, note=f"{mine:.0f} and {other:.0f} µs each"
    )


def _matrix(topology: Topology) -> Floats:
    nodes = len(topology.columns)
    matrix = np.zeros((nodes, nodes))
    matrix[np.arange(nodes).repeat(np.diff(topology.first_arc)), topology.targets] = np.exp(topology.weights)
    return matrix


def _our_occupancy(topology: Topology, scores: Floats) -> tuple:
    occupancy = forward_backward(topology, scores)
    return occupancy.log_likelihood, occupancy.nodes, occupancy.arcs


def _their_occupancy(entry: Floats, matrix: Floats, scores: Floats) -> tuple:
    """The steps of its `fit`: the likelihood, each state's posteriors, and each transition's count."""
    likelihoods = np.exp(scores)
    total, forward, scaling = hmmlearn.forward_scaling(entry, matrix, likelihoods)
    backward = hmmlearn.backward_scaling(entry, matrix, likelihoods, scaling)
    posteriors = forward * backward
    posteriors /= posteriors.sum(axis=1, keepdims=True)
    return (
        total,
        posteriors,
        hmmlearn.compute_scaling_xi_sum(forward, matrix, backward, likelihoods)[matrix > 0],
    )


def _their_path(entry: Floats, matrix: Floats, scores: Floats) -> tuple:
    return hmmlearn.viterbi(entry, matrix, scores)[::-1]
