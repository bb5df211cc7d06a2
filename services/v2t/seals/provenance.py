"""The hashes of what a result is made from, as the records now give them."""

import json
from collections.abc import Iterable, Sequence
from typing import Any
from uuid import UUID

from sqlalchemy import Uuid, bindparam, select

from v2t.audit.canonical import canonical, digest
from v2t.clips.tables import Clip
from v2t.comparisons.tables import Comparison
from v2t.enrolments.tables import Enrolment
from v2t.examinations.tables import Examination
from v2t.files.tables import File
from v2t.landmarks.tables import KeyFrame
from v2t.models.tables import Model, ModelJob
from v2t.scores.tables import Scores
from v2t.seals.settings import settings_of, text_sha256
from v2t.searches.tables import Search
from v2t.surveys.tables import Face, OfFace
from v2t.transaction import Transaction
from v2t.transcriptions.tables import Transcription
from v2t.validations.tables import Validation

Result = Model | ModelJob
Json = dict[str, Any]

_IDS = bindparam("ids", expanding=True, type_=Uuid)
_CLIPS = select(Clip.id, File.sha256, Clip.frame_rate_override).join(Clip.file).where(Clip.id.in_(_IDS))
_SCORED_BY = (
    select(Scores.software_version)
    .where(Scores.model_id == bindparam("model_id"), Scores.clip_id.in_(_IDS))
    .distinct()
)


def inputs_of(tx: Transaction, job: Result) -> Json:
    """JSON values. Only a model lists its enrolments, and other results give the hash of that list."""
    model, validation, footage = model_of(tx, job), validation_of(tx, job), footage_of(job)
    inputs: Json = {
        "clips": _clips(tx, clip_ids_of(job)),
        "model": _file(model) | {"enrolment_sha256": model.enrolment_sha256},
        "validation": validation and _file(validation),
        "settings": settings_of(job),
    }
    face_ids = {face_id for row in footage for face_id in row.face_ids}
    if isinstance(job, Model):
        inputs["enrolments"] = enrolment_hashes(tx, job)
        inputs["key_frames_sha256"] = _rows_sha256(tx, KeyFrame, job.key_frame_ids, "frame", "points")
        face_ids |= {face_id for each in job.enrolments for face_id in each.face_ids}
        face_ids |= {job.match_face_id} if job.match_face_id else set()
    inputs["faces_sha256"] = _rows_sha256(
        tx, Face, face_ids, "box", "start", "end", "lip_height_px", "sightings"
    )
    return dict(json.loads(canonical(inputs)))


def enrolment_hashes(tx: Transaction, model: Model) -> list[Json]:
    """In the order of training."""
    query = select(Enrolment.id, File.sha256, Enrolment.words).select_from(Model).join(Model.enrolments)
    query = query.join(Enrolment.clip).join(Clip.file).where(Model.id == model.id)
    return [
        {"id": str(enrolment_id), "video_sha256": sha256, "words_sha256": text_sha256(" ".join(words))}
        for enrolment_id, sha256, words in tx.execute(query.order_by(Enrolment.created_at, Enrolment.id))
    ]


def scored_by(tx: Transaction, job: Result) -> list[str]:
    """The releases that made this model's kept scores of the job's clips. They may be older than the job."""
    if isinstance(job, Model):
        return []
    return sorted(tx.scalars(_SCORED_BY, {"model_id": job.model_id, "ids": clip_ids_of(job)}))


def model_of(tx: Transaction, job: Result) -> Model:
    return job if isinstance(job, Model) else tx.get_one(Model, job.model_id)


def validation_of(tx: Transaction, job: Result) -> Validation | None:
    validation_id = job.validation_id if isinstance(job, Examination) else None
    return tx.get_one(Validation, validation_id) if validation_id else None


def footage_of(job: Result) -> Sequence[OfFace]:
    match job:
        case Search():
            return job.targets
        case Validation():
            return job.clips
        case Model():
            return job.pairs
    assert isinstance(job, Transcription | Comparison)
    return [job]


def clip_ids_of(job: Result) -> list[UUID]:
    """But for a model's enrolments."""
    matched = [job.match_clip_id] if isinstance(job, Model) and job.match_clip_id else []
    return list(dict.fromkeys([*matched, *(row.clip_id for row in footage_of(job))]))


def _clips(tx: Transaction, ids: Sequence[UUID]) -> list[Json]:
    found = {row.id: row._asdict() for row in tx.execute(_CLIPS, {"ids": ids})}
    return [found[clip_id] for clip_id in ids]


def _file(job: Model | Validation) -> Json:
    return {"id": job.id, "sha256": job.file and job.file.sha256}


def _rows_sha256(
    tx: Transaction, table: type[Face | KeyFrame], ids: Iterable[UUID], *names: str
) -> str | None:
    """One row at a time, as a long track is large."""
    query = select(*(getattr(table, name) for name in names))
    hashes = [digest(list(map(tuple, tx.execute(query.where(table.id == each))))) for each in sorted(ids)]
    return digest(hashes) if hashes else None
