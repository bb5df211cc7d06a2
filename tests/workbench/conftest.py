"""A browser on the API of tests/api, which has no worker: jobs stay queued until a test calls `work`."""

import pytest

from tests.api.conftest import client, client_for, crowded_video, serving, subject, voiced_video, work  # noqa: F401
from tests.support.browser import CHROMIUM, chromium, key_of, log_in, watched_page


@pytest.fixture
def database_url():
    """The pages do not depend on the database."""


@pytest.fixture(scope="module")
def browser():
    """Not for the session: Playwright holds this thread's event loop, which other tests need."""
    if not CHROMIUM:
        pytest.skip("chromium is not on PATH")
    with chromium() as browser:
        yield browser


@pytest.fixture
def page(browser, client):  # noqa: F811
    with watched_page(browser, str(client.http.base_url)) as page:
        yield page


@pytest.fixture
def visit(page, client):  # noqa: F811
    """Logs in, as `client` unless another is given, at an address such as `#/cases`."""
    return lambda at, who=client: log_in(page, key_of(who), at)
