import pytest

from tests.support.footage import faceless
from tests.support.planted_exports import planted_case


@pytest.fixture(scope="session")
def three_seconds(tmp_path_factory):
    return faceless(tmp_path_factory.mktemp("footage") / "till.mp4", frames=75)


@pytest.fixture
def planted(client, runtime, three_seconds, faceless_video):
    return planted_case(client, runtime, three_seconds, faceless_video)


@pytest.fixture
def export(client, tmp_path):
    """Saves a job's export, and gives its path."""

    def save(job, suffix, **query):
        response = client.http.get(f"{job}/export", params={"format": suffix, **query})
        assert response.status_code == 200, response.text
        (path := tmp_path / f"export.{suffix}").write_bytes(response.content)
        return path

    return save
