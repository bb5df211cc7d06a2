"""Scoring the parts of one person in one clip, and keeping each as soon as it is made."""

import hashlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from io import BytesIO
from typing import Any
from uuid import UUID

from sqlalchemy import bindparam, select
from sqlalchemy.exc import IntegrityError

from v2t.clips.tables import Clip
from v2t.clips.videos import opened
from v2t.files.checked import Stored, checked_copy
from v2t.files.service import Draft, keep
from v2t.files.tables import File
from v2t.jobs.leases import SOFTWARE_VERSION
from v2t.jobs.tables import Job
from v2t.runtime import Runtime
from v2t.scores.tables import Scores
from v2t.surveys.service import chosen_faces
from v2t_models.archive import load_archive, save_archive
from v2t_models.lip_model import LipModel
from v2t_models.progress import Progress, with_shares
from v2t_models.results import FaceTrack
from v2t_models.scoring import Part, score_part
from v2t_models.video.index import Index

_KEPT = (
    select(Scores.part, File.id, File.key, File.sha256)
    .filter_by(**{name: bindparam(name) for name in ("model_id", "clip_id", "faces_key")})
    .join(Scores.file)
)


@dataclass(frozen=True)
class Parts:
    """A part is committed apart from any job's result, so a job that is cut short leaves it for the next.

    No lock is held meanwhile: workers that race both do the work, and both use the file of the first.
    """

    runtime: Runtime
    job: Job
    model_id: UUID
    model: LipModel
    clip: Clip
    index: Index
    face_ids: tuple[UUID, ...]

    @cached_property
    def columns(self) -> dict[str, Any]:
        faces_key = hashlib.sha256(b"".join(each.bytes for each in sorted(set(self.face_ids)))).hexdigest()
        return {"model_id": self.model_id, "clip_id": self.clip.id, "faces_key": faces_key}

    def kept(self) -> dict[int, Stored]:
        """By the parts' numbers."""
        with self.runtime.transaction() as tx:
            rows = tx.connection().execute(_KEPT, self.columns)
            return {row.part: Stored(row.id, row.key, row.sha256) for row in rows}

    def score(self, number: int, progress: Progress) -> Stored:
        part = self._scored(number, progress)
        row = Scores(**self.columns, part=number, software_version=SOFTWARE_VERSION)
        with self.runtime.store.draft() as path:
            save_archive(part, path)
            try:
                with self.runtime.transaction() as tx:
                    row.file = keep(tx, Draft.of(path), self.job.case_id, self.job.created_by)
                    tx.insert(row)
            except IntegrityError:
                if first := self.kept().get(number):
                    return first
                raise
        return Stored.of(row.file)

    def load(self, file: Stored) -> Part:
        with checked_copy(self.runtime.store, file) as path:
            return load_archive(Part, path)

    def unkept(self, numbers: Sequence[int], progress: Progress) -> Iterator[Part]:
        """Each scored now, and given as the store would give it back."""
        for number, share in with_shares(numbers, progress):
            save_archive(self._scored(number, share), archive := BytesIO())
            archive.seek(0)
            yield load_archive(Part, archive)

    def _scored(self, number: int, progress: Progress) -> Part:
        with opened(self.runtime, self.clip, self.index) as video:
            return score_part(self.model, video, number, self._tracks, progress)

    @cached_property
    def _tracks(self) -> list[FaceTrack]:
        with self.runtime.transaction() as tx:
            return [face.track for face in chosen_faces(tx, self.clip.id, self.face_ids)]
