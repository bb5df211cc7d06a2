"""How the drawn talker looks, and a clip of it, shared by the tests of every stage."""

import pytest

from v2t_models.features.face_model import train_face_model
from v2t_models.progress import unreported
from v2t_models.synthetic.corpus import SLOTS
from v2t_models.synthetic.footage import draw_frames
from v2t_models.tracking.key_frames import labelled_views
from v2t_models.video.frames import Frame


@pytest.fixture(scope="session")
def drawn_face():
    """How the talker looks and no more, which takes seconds to learn."""
    views = []
    for seed, words in enumerate(zip(*SLOTS.values(), strict=True)):
        pictures = draw_frames(words, seed).frames
        views += labelled_views((Frame(number / 25, rgb) for number, rgb in enumerate(pictures)), 0.07)
    return train_face_model(views, 0, unreported)


@pytest.fixture(scope="session")
def footage():
    """A sentence that is not in the enrolment, with its true times and lips."""
    return draw_frames(["show", "two", "purple", "boats"], seed=987)
