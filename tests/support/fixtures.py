"""The service's fixtures. A test that takes `database_url` runs on SQLite and on Postgres."""

import shutil
from pathlib import Path

import pytest

from tests.support.footage import faceless
from tests.support.s3 import HAVE_S3, s3_server
from tests.support.servers import HAVE_SERVERS, postgres_server
from v2t.database import connect
from v2t.runtime import Runtime
from v2t.settings import BUCKET_SETTINGS, Settings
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


@pytest.fixture(scope="session")
def s3():
    if not HAVE_S3:
        pytest.skip("SeaweedFS is not installed")
    with s3_server() as server:
        yield server


@pytest.fixture
def configured():
    """Settings other than the defaults, for a test to override or parametrize."""
    return {}


@pytest.fixture
def store_settings(request):
    """For a folder, or for a new prefix in a bucket if the test gives this fixture the parameter "s3"."""
    is_s3 = getattr(request, "param", None) == "s3"
    return request.getfixturevalue("s3").new_store() if is_s3 else dict.fromkeys(BUCKET_SETTINGS)


@pytest.fixture
def settings(tmp_path, database_url, store_settings, configured):
    chosen = {"broker_url": None} | store_settings | configured
    return Settings(home=tmp_path / "home", database_url=database_url, **chosen)


@pytest.fixture(scope="session")
def migrated_sqlite(tmp_path_factory):
    """Copying a database that the migrations built is much quicker than building another."""
    return Path(_migrated(tmp_path_factory, None))


@pytest.fixture(scope="session")
def migrated_postgres(tmp_path_factory, postgres):
    return _migrated(tmp_path_factory, postgres.new_database())


def _migrated(tmp_path_factory, database_url):
    engine = connect(Settings(home=tmp_path_factory.mktemp("migrated"), database_url=database_url))
    upgrade(engine)
    engine.dispose()
    return engine.url.database


@pytest.fixture
def runtime(request, settings):
    runtime = Runtime(settings)
    if settings.database_url is None:
        shutil.copyfile(request.getfixturevalue("migrated_sqlite"), runtime.engine.url.database)
    else:
        template = request.getfixturevalue("migrated_postgres")
        request.getfixturevalue("postgres").replace_database(runtime.engine.url.database, template)
    yield runtime
    runtime.engine.dispose()


@pytest.fixture(scope="session")
def faceless_video(tmp_path_factory):
    return faceless(tmp_path_factory.mktemp("footage") / "wall.mp4")
