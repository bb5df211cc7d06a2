from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from uuid import UUID

from v2t.clips.targets import Target
from v2t.files.checked import Stored, checked_copy
from v2t.files.loaded import kept_loaded
from v2t.files.service import Draft
from v2t.jobs.attempt import Attempt
from v2t.jobs.findings import Findings, Run
from v2t.runtime import Runtime
from v2t.scores.work import Scorer
from v2t.validations.service import refuse_unvalidated
from v2t.validations.tables import Validation, ValidationClip
from v2t_models.archive import load_archive, save_archive
from v2t_models.limits import MAX_TAKE_SECONDS
from v2t_models.passages import whole
from v2t_models.progress import Progress, part, with_shares
from v2t_models.scored_clip import ScoredClip
from v2t_models.validation.camera import score_camera
from v2t_models.validation.rung import Rung

_SCORING_SHARE = 0.9


def validate_camera(attempt: Attempt) -> None:
    with findings(attempt) as found, attempt.succeeding() as tx:
        found.fill_in(tx, tx.get_one(Validation, attempt.job_id))


@contextmanager
def findings(run: Run) -> Iterator[Findings]:
    with run.runtime.transaction() as tx:
        job = tx.get_one(Validation, run.job_id)
        clips = job.clips
    scorer = Scorer(run.runtime, job, run.afresh)
    takes = (
        (_scores(scorer, clip, share), tuple(clip.words))
        for clip, share in with_shares(clips, part(run.progress, 0, _SCORING_SHARE))
    )
    rung = score_camera(scorer.model, takes, job.pronunciations)
    with run.runtime.store.draft() as path:
        save_archive(rung, path)
        yield Findings({"row": asdict(rung.row)}, file=Draft.of(path))


def _scores(scorer: Scorer, clip: ValidationClip, progress: Progress) -> ScoredClip:
    """Of a clip that hid its length, only enough to refuse it."""
    target = Target(clip.clip_id, clip.face_ids, end=MAX_TAKE_SECONDS)
    with scorer.stream(target, progress) as stream:
        return whole(stream.slices, *target.span)


def rung_of(runtime: Runtime, validation_id: UUID) -> Rung:
    """Of a validation that has ended."""
    with runtime.transaction() as tx:
        validation = tx.get_one(Validation, validation_id)
    refuse_unvalidated(validation)
    assert validation.file is not None
    return _load_rung(runtime, Stored.of(validation.file))


@kept_loaded(1)
def _load_rung(runtime: Runtime, file: Stored) -> Rung:
    with checked_copy(runtime.store, file) as path:
        return load_archive(Rung, path)
