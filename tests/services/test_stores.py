"""What every store must do, and then what only one has to."""

import hashlib
import os
import random
import socket
import stat
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from select import select
from uuid import uuid4

import pytest

from tests.support.databases import on_sqlite
from tests.support.s3 import BUCKET, on_both_stores, on_s3
from tests.support.servers import eventually
from v2t.files import cache, folder_store, s3_store
from v2t.files.choice import open_store
from v2t.files.faults import DamagedFileError, StoreUnavailableError
from v2t.files.service import check_store
from v2t.files.store import PIECE_SUFFIX
from v2t.settings import BUCKET_SETTINGS
from v2t_models.errors import InputError

pytestmark = on_sqlite

CASE = uuid4()


@pytest.fixture
def store(settings):
    return open_store(settings)


def put(store, data: bytes, case_id=CASE, name="") -> str:
    key = f"{case_id}/{name}{uuid4()}"
    with store.draft() as path:
        path.write_bytes(data)
        store.put(key, path)
    return key


def read(store, key) -> bytes:
    with store.local_copy(key) as path:
        return path.read_bytes()


def object_of(settings, key) -> dict:
    return {"Bucket": BUCKET, "Key": f"{settings.store_url.rpartition('/')[2]}/{key}"}


@on_both_stores
@pytest.mark.parametrize("size", [0, 1000, 11 * 2**20])
def test_a_file_comes_back_as_it_went_in(store, size, monkeypatch):
    monkeypatch.setattr(s3_store, "PART_BYTES", 5 * 2**20)
    data = random.Random(0).randbytes(size)
    key = put(store, data)
    assert read(store, key) == data
    assert store.sha256(key) == hashlib.sha256(data).hexdigest()
    span = range(size // 2, size * 3 // 5)
    with store.opened(key, span) as stream:
        assert stream.read(len(span)) == data[span.start : span.stop]


@on_both_stores
def test_keys_are_listed_by_case_until_they_are_deleted(store):
    other_case = uuid4()
    first, second, other = (
        put(store, b"1", name="x"),
        put(store, b"2", name="y"),
        put(store, b"3", other_case),
    )
    check_store(store)
    with store.draft():
        assert sorted(store.keys()) == sorted([first, second, other])
    assert (sorted(store.keys(CASE)), list(store.keys(CASE, "y"))) == ([first, second], [second])
    assert read(store, other) == b"3"
    for _ in "ab":
        store.delete(other)
    assert list(store.keys(other_case)) == []
    for look in (lambda: store.sha256(other), lambda: read(store, other)):
        with pytest.raises(FileNotFoundError):
            look()


@on_both_stores
def test_a_draft_is_private_and_ends_with_its_block(store):
    with store.draft() as path:
        assert (path.read_bytes(), stat.S_IMODE(path.stat().st_mode)) == (b"", 0o600)
    with store.draft():
        assert not path.exists()


def test_a_piece_that_became_an_original_never_grows_again(store):
    piece, original = f"{CASE}/a{PIECE_SUFFIX}", f"{CASE}/b"
    with store.draft() as path:
        path.write_bytes(b"whole")
        store.put(piece, path)
    with store.joined([piece]) as draft, store.local_copy(piece) as stored:
        assert draft.samefile(stored)  # So using an upload copies nothing.
        store.put(original, draft)
    with (
        store.draft() as more,
        pytest.raises(OSError, match=r"not the piece|denied"),
        store.growing(piece) as append,
    ):
        append(2, more)
    assert read(store, original) == b"whole"


def test_a_draft_in_use_never_looks_abandoned(settings, monkeypatch):
    monkeypatch.setattr(folder_store, "TOUCH_SECONDS", 0.02)
    with open_store(settings).draft() as path:
        os.utime(path, (0, 0))
        assert eventually(lambda: path.stat().st_mtime > time.time() - 60, seconds=30)


@on_s3
def test_a_copy_is_fetched_once_and_dropped_when_idle(settings, monkeypatch):
    store, elsewhere = open_store(settings), open_store(settings)
    key = put(store, b"footage")
    with ExitStack() as copies, ThreadPoolExecutor(4) as pool:
        assert len(set(pool.map(lambda _: copies.enter_context(store.local_copy(key)), range(4)))) == 1

    monkeypatch.setattr(cache, "IDLE_SECONDS", 0.1)
    with (idle := open_store(settings)).local_copy(key) as path:
        elsewhere.delete(key)
        time.sleep(0.2)
        assert path.read_bytes() == b"footage"
    assert eventually(lambda: not path.exists(), seconds=30)
    with pytest.raises(FileNotFoundError):
        read(idle, key)


@on_s3
def test_the_cache_drops_the_least_recently_used_when_it_is_full(settings):
    store = open_store(settings.model_copy(update={"cache_bytes": 25}))
    keys, paths = {name: put(store, bytes(10)) for name in "abc"}, {}
    for name in "abac":
        with store.local_copy(keys[name]) as paths[name]:
            assert not list(settings.folder("scratch").iterdir())  # So a killed process leaves nothing.
    assert [name for name, path in paths.items() if path.exists()] == ["a", "c"]


@on_s3
def test_a_changed_object_is_never_used_and_never_hidden_by_a_copy(s3, settings, store):
    key, client = put(store, b"original"), s3.client()
    assert read(store, key) == b"original"
    labels = client.head_object(**object_of(settings, key))["Metadata"]
    client.put_object(**object_of(settings, key), Body=b"Original", Metadata=labels)
    assert store.sha256(key) == hashlib.sha256(b"Original").hexdigest()
    with pytest.raises(DamagedFileError):
        read(open_store(settings), key)


@on_s3
def test_an_abandoned_multipart_upload_is_never_seen_and_is_removed(s3, settings, store):
    client, where = s3.client(), object_of(settings, f"{CASE}/a")
    begun = client.create_multipart_upload(**where)["UploadId"]
    client.upload_part(**where, UploadId=begun, PartNumber=1, Body=b"half")
    assert list(store.keys()) == []
    for idle_seconds, left in ((600, 1), (-1, 0)):
        store.delete_drafts(idle_seconds)
        assert (
            len(client.list_multipart_uploads(Bucket=BUCKET, Prefix=where["Key"]).get("Uploads", [])) == left
        )


def test_a_bucket_with_versions_keeps_none_of_what_is_deleted(s3, settings):
    client = s3.client()
    client.create_bucket(Bucket="versioned")
    client.put_bucket_versioning(Bucket="versioned", VersioningConfiguration={"Status": "Enabled"})
    store = open_store(settings.model_copy(update=s3.new_store("versioned")))
    key = put(store, b"footage")
    assert len(client.list_object_versions(Bucket="versioned")["Versions"]) == 1
    store.delete(key)
    assert not {"Versions", "DeleteMarkers"} & set(client.list_object_versions(Bucket="versioned"))


@on_s3
@pytest.mark.parametrize("fault", [{"store_secret_key": "wrong"}, {"store_url": "s3://no-such-bucket"}])
def test_a_refusal_is_an_outage_and_not_a_missing_file(settings, fault):
    with pytest.raises(StoreUnavailableError, match=r"SignatureDoesNotMatch|NoSuchBucket"):
        open_store(settings.model_copy(update=fault)).sha256(f"{CASE}/a")


@on_s3
def test_only_the_endpoint_is_contacted_whatever_the_environment_says(settings, tmp_path, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as decoy, socket.socket(type=socket.SOCK_DGRAM) as monitor:
        monitor.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{decoy.getsockname()[1]}"
        (tmp_path / "config").write_text(f"[default]\nendpoint_url = {url}\ndefaults_mode = auto\n")
        redirections = (
            "http_proxy",
            "HTTP_PROXY",
            "AWS_ENDPOINT_URL_S3",
            "AWS_EC2_METADATA_SERVICE_ENDPOINT",
        )
        variables = dict.fromkeys(redirections, url) | {
            "no_proxy": "",
            "NO_PROXY": "",
            "AWS_CONFIG_FILE": tmp_path / "config",
            "AWS_DEFAULTS_MODE": "auto",
            "AWS_PROFILE": "missing",
            "AWS_CSM_ENABLED": "true",
            "AWS_CSM_PORT": monitor.getsockname()[1],
        }
        for name, value in variables.items():
            monkeypatch.setenv(name, str(value))
        check_store(open_store(settings))
        assert select([decoy, monitor], [], [], 0)[0] == []


@on_s3
def test_nothing_is_assumed_of_a_bucket(settings):
    faults = [(name, None) for name in BUCKET_SETTINGS]
    faults += [("store_url", "evidence/v2t"), ("store_endpoint", "127.0.0.1:9000"), ("store_region", "a b")]
    for name, value in faults:
        with pytest.raises(InputError, match=f"V2T_{name.upper()}"):
            open_store(settings.model_copy(update={name: value}))
