"""The client commands, run in this process against the API on a real socket."""

import json
from types import SimpleNamespace

import pytest
from typer.testing import CliRunner

from tests.api.conftest import client, client_for, other_video, serving  # noqa: F401
from v2t_cli.main import app


@pytest.fixture
def database_url():
    """The commands see only the API."""


@pytest.fixture
def command(monkeypatch, tmp_path):
    """Runs `v2t` in an empty folder. With `--json`, `data` is its output."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("v2t_cli.remote.connection.FIRST_PAUSE_SECONDS", 0.01)
    for name in ("V2T_KEY", "V2T_KEY_FILE", "V2T_CASE", "V2T_CA_FILE"):
        monkeypatch.delenv(name, raising=False)

    def run(url, *arguments, code=0, **env):
        result = CliRunner().invoke(
            app, [*map(str, arguments)], env={"V2T_URL": url} | env, catch_exceptions=False
        )
        assert result.exit_code == code, result.output
        data = json.loads(result.stdout) if "--json" in arguments else None
        return SimpleNamespace(out=result.stdout, err=result.stderr, data=data)

    return run


@pytest.fixture
def v2t(command, client):  # noqa: F811
    """The same, as the user of `client`."""
    key = client.http.headers["Authorization"].removeprefix("Bearer ")

    def run(*arguments, url=None, code=0):
        return command(url or str(client.http.base_url), *arguments, code=code, V2T_KEY=key)

    return run
