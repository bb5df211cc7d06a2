"""Corpora that the tests of every package share, and the rule against skipping."""

import os
from pathlib import Path
from typing import TYPE_CHECKING

import pytest

if TYPE_CHECKING:
    from v2t_models.evaluation.corpus import Corpus

pytest_plugins = ["tests.support.fixtures", "tests.support.trained"]


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addoption("--no-skips", action="store_true", help="Fail the run if anything is skipped.")


def pytest_itemcollected(item: pytest.Function) -> None:
    if "real_corpus" in item.fixturenames:
        item.add_marker("real_corpus")
    item.add_marker(pytest.mark.xdist_group(_group_of(item)))


def _group_of(item: pytest.Function) -> str:
    """Tests that share a model or a service run in one process, so that it is made once."""
    if "drawn_model" in item.fixturenames:
        return "drawn_model"
    service = item.callspec.params.get("service", "") if hasattr(item, "callspec") else ""
    return f"{item.path.parent.name}.{item.path.stem}{service}"


def pytest_sessionfinish(session: pytest.Session) -> None:
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if session.config.getoption("--no-skips") and (skipped := reporter.stats.get("skipped")):
        for report in skipped:
            reporter.write_line(f"\nNothing may be skipped: {report.nodeid}: {report.longrepr[-1]}", red=True)
        session.exitstatus = pytest.ExitCode.TESTS_FAILED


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
