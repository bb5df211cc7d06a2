"""Lattices as callers see them: in seconds, with labels and posteriors."""

from collections.abc import Sequence

import numpy as np

from v2t_models.decoding.lattice import Lattice, posteriors
from v2t_models.decoding.network import Network
from v2t_models.decoding.visemes import Segment
from v2t_models.features.timeline import Timeline
from v2t_models.results import Arc, Node, TimedLattice

PAUSE = "<sil>"
UNSEEN = "<gap>"
"""The label of an arc that lies in a gap. The decoder needs something there, but it is no evidence."""

_LEAST_SEEN = 0.75
"""The share of a word's or viseme's frames that must show the face."""


def word_lattice(lattice: Lattice, network: Network, timeline: Timeline) -> TimedLattice:
    frames, times = lattice.frames.tolist(), list(map(timeline.time_of, lattice.frames))
    columns = (
        lattice.sources,
        lattice.targets,
        lattice.labels,
        posteriors(lattice),
        lattice.visual,
        lattice.language,
    )
    arcs = []
    for source, target, chain, posterior, visual, language in zip(
        *(each.tolist() for each in columns), strict=True
    ):
        spoken = network.spoken[chain]
        label = _label(spoken[0] if spoken else None, frames[source], frames[target], timeline)
        arcs.append(Arc(source, target, label, times[source], times[target], posterior, visual, language))
    return _with_nodes(times, arcs)


def viseme_lattice(segments: Sequence[Segment], timeline: Timeline) -> TimedLattice:
    """There is one node for each time, so a path here need not be a sentence of the grammar."""
    frames = sorted({frame for segment in segments for frame in (segment.start, segment.end)})
    node_at, times = {frame: node for node, frame in enumerate(frames)}, list(map(timeline.time_of, frames))
    arcs = []
    for start, end, viseme, posterior, visual, language in segments:
        source, target, label = node_at[start], node_at[end], _label(viseme, start, end, timeline)
        arcs.append(Arc(source, target, label, times[source], times[target], posterior, visual, language))
    return _with_nodes(times, arcs)


def lattice_between(lattice: TimedLattice, start: float, end: float) -> TimedLattice:
    """The arcs that reach into a time range, and their nodes."""
    arcs = tuple(arc for arc in lattice.arcs if arc.start < end and start < arc.end)
    used = {node for arc in arcs for node in (arc.source, arc.target)}
    return TimedLattice(tuple(node for node in lattice.nodes if node.id in used), arcs)


def _label(name: str | None, start: int, end: int, timeline: Timeline) -> str:
    return (
        UNSEEN if np.count_nonzero(timeline.seen[start:end]) < _LEAST_SEEN * (end - start) else name or PAUSE
    )


def _with_nodes(times: list[float], arcs: list[Arc]) -> TimedLattice:
    return TimedLattice(tuple(Node(node, time) for node, time in enumerate(times)), tuple(arcs))
