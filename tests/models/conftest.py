"""A model of the drawn talker, and a clip of it, shared by the tests of every stage."""

import pytest

from v2t_models.recipe import Recipe
from v2t_models.synthetic.footage import draw_frames
from v2t_models.training import Take, train


@pytest.fixture(scope="session")
def drawn_takes(drawn_corpus):
    return [Take(clip.path, clip.words, clip.name) for clip in drawn_corpus.train]


@pytest.fixture(scope="session")
def drawn_model(drawn_takes):
    return train(drawn_takes, Recipe(effort=0.5))


@pytest.fixture(scope="session")
def footage():
    """A sentence that is not in the enrolment, with its true times and lips."""
    return draw_frames(["show", "two", "purple", "boats"], seed=987)
