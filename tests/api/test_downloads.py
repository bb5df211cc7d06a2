"""Stored files that are changed, lost or erased just as they are wanted."""

import httpx
import pytest

from tests.support.contents import files_of
from tests.support.databases import on_sqlite
from tests.support.problems import problem
from tests.support.s3 import on_both_stores
from v2t.backups.making import back_up
from v2t_migrations.schema import upgrade
from v2t_models.errors import InputError

pytestmark = on_sqlite


@pytest.fixture
def clip(client, subject, faceless_video):
    return (
        "/v1/clips/"
        + client.upload(f"/v1/cases/{client.get(subject)['case_id']}/clips", faceless_video)["id"]
    )


def overwrite(runtime, data):
    """The one stored file. A bucket keeps the hash that came with it, as after decay."""
    ((key, sha256),) = files_of(runtime).items()
    with runtime.store.draft() as path:
        path.write_bytes(data)
        runtime.store.put(key, path, sha256)
    return key


@on_both_stores
def test_a_changed_file_is_named_to_whatever_needs_it(runtime, client, clip, faceless_video, work, tmp_path):
    key = overwrite(runtime, faceless_video.read_bytes()[:-1] + b"!")
    problem(client.http.get(f"{clip}/file"), 409, "file_changed")
    client.get(f"{clip}/faces")
    work()
    assert client.get(f"{clip}/faces")["error"]["code"] == "file_changed"
    with pytest.raises(InputError) as refusal:
        back_up(runtime, tmp_path / "backup", upgrade)
    assert refusal.value.code == "store_damaged"
    runtime.store.delete(key)
    problem(client.http.get(f"{clip}/file"), 409, "file_missing")


@pytest.mark.parametrize("ending", [b"!", b""], ids=["changed", "cut"])
def test_a_changed_file_never_arrives_whole(
    runtime, client, clip, faceless_video, monkeypatch, caplog, ending
):
    monkeypatch.setattr("v2t.files.checked.CHUNK_BYTES", 100)
    assert client.http.get(f"{clip}/file").content == faceless_video.read_bytes()
    overwrite(runtime, faceless_video.read_bytes()[:-1] + ending)
    with pytest.raises(httpx.RemoteProtocolError):
        client.http.get(f"{clip}/file")
    assert "broken off with file_changed" in caplog.text


def test_a_file_that_is_erased_as_its_download_starts_is_not_found(runtime, client, clip, monkeypatch):
    opened = runtime.store.opened

    def erasing_first(key, span):
        client.http.delete(clip).raise_for_status()
        return opened(key, span)

    monkeypatch.setattr(runtime.store, "opened", erasing_first)
    problem(client.http.get(f"{clip}/file"), 404, "not_found")
