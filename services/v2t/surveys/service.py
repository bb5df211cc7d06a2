from collections.abc import Sequence
from itertools import pairwise
from uuid import UUID

from sqlalchemy import select

from v2t.cases.access import readable, writable
from v2t.clips.tables import Clip
from v2t.errors import NotFoundError
from v2t.jobs.service import cancel, submit
from v2t.jobs.tables import Status
from v2t.runtime import Transaction
from v2t.surveys.tables import Face, Survey
from v2t.users.service import Caller
from v2t_models.errors import InputError


def survey_of(tx: Transaction, caller: Caller, clip_id: UUID) -> Survey:
    """The clip's survey. The first caller to ask starts it, so uploads do not pay for it."""
    clip = readable(tx, caller, Clip, clip_id)
    if survey := _latest(tx, clip):
        return survey
    tx.lock(clip)
    return _latest(tx, clip) or _start(tx, caller, clip)


def survey_again(tx: Transaction, caller: Caller, clip_id: UUID) -> Survey:
    """Start a survey, unless one has succeeded or is under way."""
    clip = writable(tx, caller, Clip, clip_id)
    tx.lock(clip)
    survey = _latest(tx, clip)
    if survey is None or survey.status in (Status.FAILED, Status.CANCELLED):
        return _start(tx, caller, clip)
    return survey


def cancel_survey(tx: Transaction, caller: Caller, clip_id: UUID) -> Survey:
    survey = _latest(tx, writable(tx, caller, Clip, clip_id))
    if survey is None:
        raise NotFoundError("survey")
    return cancel(tx, caller, Survey, survey.id)


def chosen_faces(tx: Transaction, clip_id: UUID, face_ids: Sequence[UUID]) -> list[Face]:
    """In order of time. Raises unless they can all be one person in this clip."""
    if not face_ids:
        return []
    in_clip = select(Face).join(Survey).where(Survey.clip_id == clip_id, Face.id.in_(face_ids))
    faces = list(tx.scalars(in_clip.order_by(Face.start)))
    if missing := set(face_ids) - {face.id for face in faces}:
        raise InputError("unknown_face", f"Face {min(missing)} is not one of those found in the clip.")
    for one, other in pairwise(faces):
        if other.start < one.end:
            detail = f"Faces {one.id} and {other.id} are both in view at {other.start:.1f} s. Choose one."
            raise InputError("faces_overlap", detail)
    return faces


def _latest(tx: Transaction, clip: Clip) -> Survey | None:
    return tx.scalar(select(Survey).filter_by(clip_id=clip.id).order_by(Survey.created_at.desc()).limit(1))


def _start(tx: Transaction, caller: Caller, clip: Clip) -> Survey:
    return submit(tx, Survey(case_id=clip.case_id, created_by=caller.id, clip_id=clip.id))
