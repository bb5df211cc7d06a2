"""A store in an S3-compatible bucket, so that the API and the workers need share no disk."""

import hashlib
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext, suppress
from datetime import timedelta
from functools import partial
from pathlib import Path
from typing import IO, Any
from uuid import UUID

from boto3.s3.transfer import TransferConfig, create_transfer_manager

from v2t.database import now
from v2t.files.bucket import client_for, translated
from v2t.files.cache import Cache
from v2t.files.faults import DamagedFileError
from v2t.files.scratch import Scratch
from v2t.files.service import Draft
from v2t.settings import Settings

PART_BYTES = 32 * 2**20
"""A larger file is sent as a multipart upload, which no reader sees until it is whole."""


class S3Store:
    def __init__(self, settings: Settings, bucket: str, prefix: str) -> None:
        self._client, self._bucket, self._prefix = client_for(settings), bucket, prefix
        self._scratch = Scratch(settings.folder("scratch"))
        self._cache = Cache(self._scratch, settings.cache_bytes)

    def draft(self) -> AbstractContextManager[Path]:
        return self._scratch.file()

    def put(self, key: str, draft: Path, sha256: str | None = None) -> None:
        labels = {"Metadata": {"sha256": sha256 or Draft.of(draft).sha256}}
        config = TransferConfig(PART_BYTES + 1, 4, PART_BYTES, preferred_transfer_client="classic")
        with translated(), create_transfer_manager(self._client, config) as transfers:
            transfers.upload(str(draft), self._bucket, self._prefix + key, labels).result()

    def local_copy(self, key: str) -> AbstractContextManager[Path]:
        return self._cache.copy(key, partial(self._fetch, [key]))

    @contextmanager
    def opened(self, key: str, span: range) -> Iterator[IO[bytes]]:
        wanted = {"Range": f"bytes={span.start}-{span.stop - 1}"} if span else {}
        with self._object(key, **wanted) as found:
            yield found["Body"]

    def growing(self, key: str) -> AbstractContextManager[None]:
        return nullcontext()

    @contextmanager
    def joined(self, keys: Sequence[str]) -> Iterator[Path]:
        with self.draft() as path:
            self._fetch(keys, path)
            yield path

    def sha256(self, key: str) -> str:
        digest = hashlib.sha256()
        with self._object(key) as found:
            for chunk in found["Body"].iter_chunks(2**20):
                digest.update(chunk)
        return digest.hexdigest()

    def keys(self, case_id: UUID | None = None, prefix: str = "") -> Iterator[str]:
        start = f"{self._prefix}{case_id}/{prefix}" if case_id else self._prefix
        for each in self._listed("list_objects_v2", "Contents", Prefix=start):
            if not each["Key"].endswith("/"):  # Some servers list folders.
                yield each["Key"].removeprefix(self._prefix)

    def delete(self, key: str) -> None:
        """With every version, if the bucket keeps them: erasure must be real."""
        self._cache.forget(key)
        name = self._prefix + key
        with translated():
            if self._client.delete_object(Bucket=self._bucket, Key=name).get("DeleteMarker"):
                for each in list(
                    self._listed("list_object_versions", "[Versions, DeleteMarkers][]", Prefix=name)
                ):
                    if each["Key"] == name:
                        self._client.delete_object(Bucket=self._bucket, Key=name, VersionId=each["VersionId"])

    def delete_drafts(self, idle_seconds: float) -> None:
        """Here they are multipart uploads that were never completed."""
        for upload in self._listed("list_multipart_uploads", "Uploads", Prefix=self._prefix):
            which = {"Key": upload["Key"], "UploadId": upload["UploadId"]}
            with suppress(FileNotFoundError), translated():
                moments = [part["LastModified"] for part in self._listed("list_parts", "Parts", **which)]
                if max(moments, default=upload.get("Initiated", now())) < now() - timedelta(
                    seconds=idle_seconds
                ):
                    self._client.abort_multipart_upload(Bucket=self._bucket, **which)

    def _fetch(self, keys: Sequence[str], path: Path) -> None:
        """Each is checked against the hash that was stored with it, which another tool's copy may lack."""
        with path.open("wb") as copy:
            for key in keys:
                digest = hashlib.sha256()
                with self._object(key) as found:
                    for chunk in found["Body"].iter_chunks(2**20):
                        digest.update(chunk)
                        copy.write(chunk)
                labels = {name.lower(): value for name, value in found["Metadata"].items()}
                if labels.get("sha256") not in (None, digest.hexdigest()):
                    raise DamagedFileError(f"The stored file {key} has changed. Run `v2t verify`.")

    @contextmanager
    def _object(self, key: str, **options: str) -> Iterator[dict[str, Any]]:
        with translated():
            found = self._client.get_object(Bucket=self._bucket, Key=self._prefix + key, **options)
            with closing(found["Body"]):
                yield found

    def _listed(self, operation: str, items: str, **options: str) -> Iterator[dict[str, Any]]:
        with translated():
            pages = self._client.get_paginator(operation).paginate(Bucket=self._bucket, **options)
            yield from filter(None, pages.search(items))
