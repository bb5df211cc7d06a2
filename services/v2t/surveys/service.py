from collections.abc import Sequence
from contextlib import suppress
from uuid import UUID

from sqlalchemy import ColumnElement, select

from v2t.cases.access import readable, writable
from v2t.clips.tables import Clip
from v2t.errors import NotFoundError
from v2t.jobs.service import cancel, submit, submit_once
from v2t.jobs.tables import UNSUCCESSFUL
from v2t.paging import Page, Paging, page_of
from v2t.surveys.tables import Face, Survey
from v2t.transaction import Transaction
from v2t.users.service import Caller
from v2t_models.errors import InputError
from v2t_models.faces.route import first_clash
from v2t_models.results import Box


def survey_of(tx: Transaction, caller: Caller, clip_id: UUID) -> Survey:
    """The clip's survey. The first caller to ask starts it, so uploads do not pay for it."""
    clip = readable(tx, caller, Clip, clip_id)
    return submit_once(tx, clip, lambda: _latest(tx, clip), _new(caller, clip))


def survey_again(tx: Transaction, caller: Caller, clip_id: UUID) -> Survey:
    """Start a survey, unless one has succeeded or is under way."""
    clip = writable(tx, caller, Clip, clip_id)
    return submit_once(
        tx, clip, lambda: _latest(tx, clip, Survey.status.not_in(UNSUCCESSFUL)), _new(caller, clip)
    )


def cancel_survey(tx: Transaction, caller: Caller, clip_id: UUID) -> Survey:
    survey = _latest(tx, writable(tx, caller, Clip, clip_id))
    if survey is None:
        raise NotFoundError("survey")
    return cancel(tx, caller, Survey, survey.id)


def follow_box(
    tx: Transaction, caller: Caller, clip_id: UUID, box: Box, start: float | None, end: float | None
) -> Survey:
    """A survey of only the face that is in the box at `start`."""
    clip = writable(tx, caller, Clip, clip_id)
    return submit(tx, _new(caller, clip, box=list(box), start=start, end=end))


def list_surveys(tx: Transaction, caller: Caller, clip_id: UUID, paging: Paging) -> Page[Survey]:
    return page_of(tx, Survey, paging, Survey.clip_id == readable(tx, caller, Clip, clip_id).id)


def thumbnail_of(tx: Transaction, caller: Caller, face_id: UUID) -> bytes:
    face = tx.get(Face, face_id)
    with suppress(NotFoundError):
        if face and readable(tx, caller, Survey, face.survey_id) and face.thumbnail:
            return face.thumbnail
    raise NotFoundError("thumbnail")


def chosen_faces(tx: Transaction, clip_id: UUID, face_ids: Sequence[UUID]) -> list[Face]:
    """In order of time. Raises unless they can all be one person in this clip."""
    if not face_ids:
        return []
    in_clip = select(Face).join(Survey).where(Survey.clip_id == clip_id, Face.id.in_(face_ids))
    faces = list(tx.scalars(in_clip.order_by(Face.start)))
    if missing := set(face_ids) - {face.id for face in faces}:
        raise InputError("unknown_face", f"Face {min(missing)} is not one of those found in the clip.")
    if len(faces) > 1 and (time := first_clash([face.track for face in faces])) is not None:
        detail = f"Two of the chosen faces are in view together at {time:.1f} s, so they are not one person."
        raise InputError("faces_overlap", detail)
    return faces


def _latest(tx: Transaction, clip: Clip, *conditions: ColumnElement[bool]) -> Survey | None:
    whole = select(Survey).where(Survey.clip_id == clip.id, Survey.box.is_(None), *conditions)
    return tx.scalar(whole.order_by(Survey.created_at.desc()).limit(1))


def _new(caller: Caller, clip: Clip, **drawn: object) -> Survey:
    return Survey(case_id=clip.case_id, created_by=caller.id, clip_id=clip.id, **drawn)
