from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from itertools import chain
from operator import attrgetter
from uuid import UUID

from sqlalchemy import select

from v2t.clips.targets import Target, naming_clip
from v2t.clips.videos import with_index
from v2t.files.checked import Stored, checked_copy
from v2t.files.loaded import kept_loaded
from v2t.jobs.attempt import Attempt
from v2t.models.sheet import sheet_of
from v2t.models.tables import Model, ModelJob
from v2t.models.use import refuse_untrained
from v2t.runtime import Runtime
from v2t.scores.parts import Parts
from v2t.scores.sharing import scored_files
from v2t.scores.tables import Scoring
from v2t_models.lip_model import LipModel
from v2t_models.model_file import load_model
from v2t_models.progress import Progress
from v2t_models.scored_clip import ScoredClip
from v2t_models.scoring import parts_between
from v2t_models.validation.sheet import Sheet
from v2t_models.video.index import Index


@dataclass(frozen=True)
class Stream:
    index: Index
    slices: Iterator[ScoredClip]
    """Always as they are in the store, so that the first job reads exactly what later ones do."""


class Scorer:
    """A job's model, and its scores for any footage."""

    def __init__(self, runtime: Runtime, job: ModelJob | Scoring, afresh: bool = False) -> None:
        with runtime.transaction() as tx:
            model = tx.get_one(Model, job.model_id)
        refuse_untrained(model)
        assert model.file is not None
        self.model, self.sheet = _load_model(runtime, Stored.of(model.file))
        self._runtime = runtime
        self._job = job
        self._afresh = afresh

    @contextmanager
    def stream(self, target: Target, progress: Progress) -> Iterator[Stream]:
        """Of the parts that the target touches. A refusal inside the block names the clip."""
        with naming_clip(target.clip_id):
            parts = self.parts(target.clip_id, target.face_ids)
            numbers = parts_between(parts.index.duration, *target.span)
            with closing(scored_files(parts, numbers, progress)) as files:
                scored = parts.unkept(numbers, progress) if self._afresh else map(parts.load, files)
                yield Stream(parts.index, chain.from_iterable(map(attrgetter("slices"), scored)))

    def parts(self, clip_id: UUID, face_ids: tuple[UUID, ...]) -> Parts:
        clip, index = with_index(self._runtime, clip_id, self._afresh)
        return Parts(self._runtime, self._job, self._job.model_id, self.model, clip, index, face_ids)


def score_offered_part(attempt: Attempt) -> None:
    with attempt.runtime.transaction() as tx:
        job = tx.get_one(Scoring, attempt.job_id)
    parts = Scorer(attempt.runtime, job).parts(job.clip_id, job.face_ids)
    if job.part not in parts.kept():
        parts.score(job.part, attempt.progress)
    with attempt.succeeding():
        pass


@kept_loaded(4)
def _load_model(runtime: Runtime, file: Stored) -> tuple[LipModel, Sheet]:
    """What is in memory was checked as it was loaded, whatever has since become of the file."""
    with runtime.transaction() as tx:
        sheet = sheet_of(tx.scalars(select(Model).filter_by(file_id=file.id)).one())  # Refuses one too old.
    with checked_copy(runtime.store, file) as path:
        return load_model(path), sheet
