"""Loading the generic models and compiling the kernels, so that the first clip does not wait for them."""

import numpy as np

from v2t_models.decoding.filler import filler_of
from v2t_models.decoding.network import compile_network
from v2t_models.decoding.open_set import decode_clip
from v2t_models.decoding.sweep import bank_of
from v2t_models.decoding.visemes import viseme_segments
from v2t_models.faces.mesh import find_meshes
from v2t_models.features.timeline import RATE, timeline_of
from v2t_models.geometry import fit_similarity, transformed
from v2t_models.language.bigram import bigram_graph
from v2t_models.language.english import general_english
from v2t_models.language.lexicon import lexicon_for
from v2t_models.recognition.mixtures import flat_start
from v2t_models.recognition.units import SILENCE_STATES, choose_units
from v2t_models.scored_clip import scored_clip
from v2t_models.spotting.peaks import separate
from v2t_models.tracking.linear_predictor import WINDOW, predict


def warm_up() -> None:
    general_english()
    find_meshes(np.zeros((64, 64, 3), np.uint8))
    points = np.eye(2)
    predict(
        np.zeros((2, 2, WINDOW), np.float32),
        np.zeros((64, 64), np.uint8),
        transformed(fit_similarity(points, points), points),
    )
    units, features = choose_units("visemes", []), np.zeros((RATE, 1), np.float32)
    stay, timeline = np.full(units.states, 0.5), timeline_of(np.arange(RATE) / RATE, [None] * RATE)
    clip = scored_clip(
        [flat_start(units.states, features).scores(features)], units.states, 1.0, timeline, None
    )
    network = compile_network(bigram_graph([["a"]]), lexicon_for(["a"]), units, stay)
    filler = filler_of(units, stay, clip.scale)
    ends = bank_of([SILENCE_STATES], [0], stay, clip.scale).once(
        clip.shortfalls, filler.loop.onward(clip.shortfalls)
    )
    separate(ends.score, ends.start, np.arange(len(ends.start)))
    viseme_segments(decode_clip(network, clip, filler.best_path(clip.shortfalls)), network, clip)
