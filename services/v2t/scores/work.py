from functools import lru_cache
from uuid import UUID

from sqlalchemy import select
from sqlalchemy.exc import IntegrityError

from v2t.clips.tables import Clip
from v2t.clips.targets import naming_clip
from v2t.files.service import Draft, keep
from v2t.files.store import FolderStore
from v2t.jobs.leases import SOFTWARE_VERSION
from v2t.models.sheet import sheet_of
from v2t.models.tables import Model, ModelJob
from v2t.runtime import Runtime
from v2t.scores.tables import Scores
from v2t.surveys.tables import Face
from v2t.surveys.work import track_of
from v2t_models.archive import load_archive, save_archive
from v2t_models.lip_model import LipModel
from v2t_models.model_file import load_model
from v2t_models.progress import Progress
from v2t_models.scored_clip import ScoredClip
from v2t_models.scoring import score_clip
from v2t_models.video.source import Video

SCORING_SHARE = 0.9
"""Roughly how much of a job's time on a new clip goes to scoring it."""


class Scorer:
    """A job's model, and its scores for any face.

    Scores are committed as soon as they are made, apart from the job's result, so a job that is cancelled or
    loses its worker leaves them for the next. No lock is held meanwhile: workers that race both do the work,
    and both use the file of the first to finish.
    """

    def __init__(self, runtime: Runtime, job: ModelJob) -> None:
        with runtime.transaction() as tx:
            model = tx.get_one(Model, job.model_id)
            self.sheet = sheet_of(model)  # Refuses a model that was not trained, or is too old to load.
        assert model.file is not None
        self.model = _load_model(runtime.store, model.file.key)
        self._runtime = runtime
        self._job = job

    def scores(self, clip_id: UUID, face_id: UUID | None, progress: Progress) -> ScoredClip:
        """Always as they are in the store, so that the first job reads exactly what later ones do."""
        key = self._kept(clip_id, face_id) or self._keep(clip_id, face_id, progress)
        progress(1)
        with self._runtime.store.local_copy(key) as path:
            return load_archive(ScoredClip, path)

    def _kept(self, clip_id: UUID, face_id: UUID | None) -> str | None:
        query = select(Scores).filter_by(model_id=self._job.model_id, clip_id=clip_id, face_id=face_id)
        with self._runtime.transaction() as tx:
            scores = tx.scalar(query)
        return scores.file.key if scores else None

    def _keep(self, clip_id: UUID, face_id: UUID | None, progress: Progress) -> str:
        job, scored = self._job, self._score(clip_id, face_id, progress)
        row = Scores(
            model_id=job.model_id, clip_id=clip_id, face_id=face_id, software_version=SOFTWARE_VERSION
        )
        with self._runtime.store.draft() as path:
            save_archive(scored, path)
            try:
                with self._runtime.transaction() as tx:
                    row.file = keep(tx, Draft.of(path), job.case_id, job.created_by)
                    tx.insert(row)
            except IntegrityError:
                if first := self._kept(clip_id, face_id):
                    return first
                raise
        return row.file.key

    def _score(self, clip_id: UUID, face_id: UUID | None, progress: Progress) -> ScoredClip:
        with self._runtime.transaction() as tx:
            key = tx.get_one(Clip, clip_id).file.key
            face = [track_of(tx.get_one(Face, face_id))] if face_id else []
        with naming_clip(clip_id), self._runtime.store.local_copy(key) as path:
            return score_clip(self.model, Video(path), face, progress)


@lru_cache(maxsize=4)
def _load_model(store: FolderStore, key: str) -> LipModel:
    """A stored file never changes, so its key is all that the cache needs."""
    with store.local_copy(key) as path:
        return load_model(path)
