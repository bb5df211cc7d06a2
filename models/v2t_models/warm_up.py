"""Loading the generic models and compiling the kernels, so that the first clip does not wait for them."""

import av
import numpy as np

from v2t_models.decoding.filler import filler_of
from v2t_models.decoding.network import compile_network
from v2t_models.decoding.open_set import decode_clip
from v2t_models.decoding.sweep import bank_of
from v2t_models.decoding.visemes import viseme_segments
from v2t_models.faces.continuity import face_pattern
from v2t_models.faces.mesh import Mesh, find_meshes, refit_mesh
from v2t_models.features.mouth import mouth_picture
from v2t_models.features.timeline import RATE, timeline_of
from v2t_models.language.bigram import bigram_graph
from v2t_models.language.english import general_english
from v2t_models.language.lexicon import lexicon_for
from v2t_models.pca import Pca
from v2t_models.recognition.mixtures import flat_start
from v2t_models.recognition.units import SILENCE_STATES, choose_units
from v2t_models.scored_clip import scored_clip
from v2t_models.spotting.peaks import separate
from v2t_models.tracking.change import mouth_change
from v2t_models.tracking.landmarks import RIGID, mesh_shape
from v2t_models.tracking.linear_predictor import WINDOW
from v2t_models.tracking.shape_model import ShapeModel
from v2t_models.tracking.tracker import Tracker, track
from v2t_models.video.display import Display
from v2t_models.video.planes import planes_of


def warm_up() -> None:
    general_english()
    _warm_up_tracking()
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


def _warm_up_tracking() -> None:
    """On a blank picture, with a made-up face and a tracker that has learned nothing."""
    blank = av.VideoFrame.from_ndarray(np.zeros((96, 64), np.uint8), "yuv420p")
    picture = planes_of(blank, Display(64, 64, mirrored=False, quarter_turns=0))
    assert picture
    mesh = Mesh(np.random.default_rng(0).uniform(0, 64, (468, 2)), np.zeros(3), np.zeros(468))
    find_meshes(picture)
    refit_mesh(picture, mesh)
    shape = mesh_shape(mesh)
    flocks = np.zeros((3, len(shape), 2, WINDOW), np.float32)
    shapes = ShapeModel(Pca(shape.ravel(), np.eye(shape.size)))
    view = track(Tracker(flocks, shapes, np.zeros(0)), picture, shape).view
    mouth_change(picture, picture, view)
    mouth_picture(view, shape)
    face_pattern(view.picture, view.shape[RIGID])
