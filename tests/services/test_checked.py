import os
from hashlib import sha256
from uuid import uuid4

import pytest

from tests.support.servers import eventually
from v2t.errors import ConflictError
from v2t.files.checked import Stored, checked_copy
from v2t.files.folder_store import FolderStore
from v2t.files.service import Draft

FILE = Stored(uuid4(), "case/file", sha256(b"sound").hexdigest())


@pytest.fixture
def store(tmp_path):
    store = FolderStore(tmp_path)
    with store.draft() as path:
        path.write_bytes(b"sound")
        store.put(FILE.key, path)
    return store


def change_by_stealth(path):
    """It keeps the size and the time of modification. The system's clock for files moves in ticks."""
    before = path.stat()
    eventually(lambda: path.chmod(0o600) or path.stat().st_ctime_ns != before.st_ctime_ns)
    path.write_bytes(b"round")
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))


def test_a_file_is_hashed_once_however_often_it_is_read(store, monkeypatch):
    hashed, hash_file = [], Draft.of
    monkeypatch.setattr(Draft, "of", lambda path: hashed.append(path) or hash_file(path))
    for _ in range(3):
        with checked_copy(store, FILE) as path:
            assert path.read_bytes() == b"sound"
    assert hashed == [path]


def test_a_file_that_changes_is_refused_during_the_reading_and_after(store):
    with pytest.raises(ConflictError, match="does not match"), checked_copy(store, FILE) as path:
        change_by_stealth(path)
    with pytest.raises(ConflictError, match="does not match"), checked_copy(store, FILE):
        pytest.fail("It must not be read.")
