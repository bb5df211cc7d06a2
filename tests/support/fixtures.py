"""The service's fixtures. A test that takes `database_url` runs on SQLite and on Postgres."""

import pytest

from tests.support.footage import faceless
from tests.support.servers import HAVE_SERVERS, postgres_server
from v2t.runtime import Runtime
from v2t.settings import Settings
from v2t_migrations.schema import upgrade


@pytest.fixture(scope="session")
def postgres():
    if not HAVE_SERVERS:
        pytest.skip("Postgres and Redis are not installed")
    with postgres_server("-c", "fsync=off") as server:
        yield server


@pytest.fixture(params=["sqlite", "postgres"])
def database_url(request):
    return request.getfixturevalue("postgres").new_database() if request.param == "postgres" else None


@pytest.fixture
def configured():
    """Settings other than the defaults, for a test to override or parametrize."""
    return {}


@pytest.fixture
def settings(tmp_path, database_url, configured):
    return Settings(home=tmp_path / "home", database_url=database_url, **{"broker_url": None} | configured)


@pytest.fixture
def runtime(settings):
    runtime = Runtime(settings)
    upgrade(runtime.engine)
    yield runtime
    runtime.engine.dispose()


@pytest.fixture(scope="session")
def faceless_video(tmp_path_factory):
    return faceless(tmp_path_factory.mktemp("footage") / "wall.mp4")
