"""A BagIt bag (RFC 8493), written straight into a zip. The `bagit` library needs a folder of loose files."""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import IO
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from v2t.files.store import Store

_BLOCK = 2**20


class Bag:
    """Paths are the service's own, so none needs escaping."""

    def __init__(self, archive: ZipFile, store: Store, folder: str, at: datetime) -> None:
        self._archive, self._store, self._folder, self._at = archive, store, folder, at
        self._entries: dict[str, tuple[str, int]] = {}
        """The SHA-256 and the size of each path since the last manifest."""

    @contextmanager
    def file(self, path: str) -> Iterator[IO[bytes]]:
        """To be filled."""
        member, digest = ZipInfo(f"{self._folder}/{path}", self._at.timetuple()[:6]), hashlib.sha256()
        member.compress_type, member.external_attr = ZIP_DEFLATED, 0o100644 << 16
        with self._store.draft() as draft, draft.open("w+b") as content:
            yield content
            member.file_size = content.tell()
            content.seek(0)
            with self._archive.open(member, "w") as out:
                while block := content.read(_BLOCK):
                    digest.update(block)
                    out.write(block)
        self._entries[path] = digest.hexdigest(), member.file_size

    def add(self, path: str, text: str) -> None:
        with self.file(path) as out:
            out.write(text.encode())

    def close(self, info: dict[str, str]) -> None:
        """Write the tag files."""
        oxum = f"{sum(size for _, size in self._entries.values())}.{len(self._entries)}"
        info = info | {"Bagging-Date": f"{self._at:%Y-%m-%d}", "Payload-Oxum": oxum}
        self._manifest("manifest-sha256.txt")
        self.add("bagit.txt", "BagIt-Version: 1.0\nTag-File-Character-Encoding: UTF-8\n")
        self.add("bag-info.txt", "".join(f"{name}: {value}\n" for name, value in info.items()))
        self._manifest("tagmanifest-sha256.txt")

    def _manifest(self, name: str) -> None:
        entries, self._entries = self._entries, {}
        self.add(name, "".join(f"{sha256}  {path}\n" for path, (sha256, _) in sorted(entries.items())))
