"""Corpora that the tests of every package share."""

import os
from pathlib import Path
from typing import TYPE_CHECKING

import pytest

if TYPE_CHECKING:
    from v2t_models.evaluation.corpus import Corpus


@pytest.fixture(scope="session")
def drawn_corpus(tmp_path_factory: pytest.TempPathFactory) -> "Corpus":
    """Clips of the synthetic talker, drawn once."""
    from v2t_models.synthetic.corpus import draw_corpus

    return draw_corpus(tmp_path_factory.mktemp("drawn"), train=40, test=6)


@pytest.fixture(scope="session")
def real_corpus() -> Path:
    """The folder of real clips that V2T_CORPUS names."""
    folder = os.environ.get("V2T_CORPUS")
    if not folder:
        pytest.skip("V2T_CORPUS does not name a corpus of real clips")
    return Path(folder).resolve()
