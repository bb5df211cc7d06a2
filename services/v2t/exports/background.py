"""What a report says of a result's circumstances."""

from dataclasses import dataclass
from typing import Any
from uuid import UUID

from sqlalchemy import select

from v2t.cases.tables import Case
from v2t.exports.dossier import Dossier
from v2t.exports.history import Run, other_runs
from v2t.models.tables import Model
from v2t.searches.tables import Search
from v2t.subjects.tables import Subject
from v2t.transaction import Transaction
from v2t.transcriptions.tables import Transcription
from v2t.users.tables import User
from v2t.validations.tables import Validation


@dataclass(frozen=True)
class Background:
    case: Case
    subject: str
    asked_by: str
    model: Model
    manifest: dict[str, Any]
    enrolled: dict[str, str | None]
    """The exhibit reference of each file that the model was given, by its SHA-256."""
    enrolment_ids: tuple[UUID, ...]
    camera: str | None
    """The label of the validation that the job named."""
    passages: list[dict[str, Any]]
    keyword_details: list[dict[str, Any]]
    others: tuple[Run, ...]


def background_of(tx: Transaction, dossier: Dossier) -> Background:
    job = dossier.job
    model = tx.get_one(Model, job.model_id)
    clips = [each.clip for each in model.enrolments] + [each.clip for each in model.pairs]
    return Background(
        case=tx.get_one(Case, job.case_id),
        subject=tx.get_one(Subject, model.subject_id).label,
        asked_by=tx.get_one(User, job.created_by).name,
        model=model,
        manifest=model.manifest or {},
        enrolled={clip.file.sha256: clip.exhibit_reference for clip in clips},
        enrolment_ids=tuple(each.id for each in model.enrolments),
        camera=tx.scalar(select(Validation.camera).where(Validation.id == job.validation_id)),
        passages=job.passages if isinstance(job, Transcription) else [],
        keyword_details=job.keyword_details if isinstance(job, Search) else [],
        others=other_runs(tx, job, dossier.clips.values()),
    )
