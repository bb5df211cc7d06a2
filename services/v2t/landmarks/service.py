from collections.abc import Sequence
from typing import TYPE_CHECKING
from uuid import UUID

from sqlalchemy import select

from v2t.cases.access import readable, writable
from v2t.database import now
from v2t.enrolments.tables import Enrolment
from v2t.errors import NotFoundError
from v2t.jobs.service import submit
from v2t.landmarks.tables import KeyFrame, Suggestion
from v2t.paging import Page, Paging, page_of
from v2t.transaction import Transaction
from v2t.users.service import Caller
from v2t_models.tracking.points import Point

if TYPE_CHECKING:
    from v2t_models.video.frames import Frame


def mark(
    tx: Transaction,
    caller: Caller,
    enrolment_id: UUID,
    number: int,
    frame: "Frame",
    points: Sequence[Point | None],
) -> KeyFrame:
    """A new record, which withdraws the frame's last one. The same points again change nothing."""
    from v2t_models.tracking.marks import checked_points  # Late, so that the API starts without OpenCV.

    clip = writable(tx, caller, Enrolment, enrolment_id).clip
    height, width = frame.rgb.shape[:2]
    checked = checked_points(points, width, height)
    tx.lock(clip)
    if old := _current(tx, clip.id, number):
        if old.marks.points == checked:
            return old
        old.withdrawn_at, old.withdrawn_by = now(), caller.id
    new = KeyFrame(
        case_id=clip.case_id,
        created_by=caller.id,
        clip_id=clip.id,
        frame=number,
        time=frame.time,
        points=checked,
        supersedes_id=old.id if old else None,
    )
    tx.insert(new)
    return new


def key_frame_at(tx: Transaction, caller: Caller, enrolment_id: UUID, number: int) -> KeyFrame:
    if found := _current(tx, readable(tx, caller, Enrolment, enrolment_id).clip_id, number):
        return found
    raise NotFoundError("key frame")


def unmark(tx: Transaction, caller: Caller, enrolment_id: UUID, number: int) -> None:
    """Leave the landmarks out of later models. They stay stored, because earlier models trace to them."""
    tx.lock(writable(tx, caller, Enrolment, enrolment_id).clip)
    old = key_frame_at(tx, caller, enrolment_id, number)
    old.withdrawn_at, old.withdrawn_by = now(), caller.id


def list_key_frames(tx: Transaction, caller: Caller, enrolment_id: UUID, paging: Paging) -> Page[KeyFrame]:
    clip_id = readable(tx, caller, Enrolment, enrolment_id).clip_id
    return page_of(tx, KeyFrame, paging, KeyFrame.clip_id == clip_id, KeyFrame.withdrawn_at.is_(None))


def key_frames_in_use(tx: Transaction, enrolments: Sequence[Enrolment]) -> tuple[UUID, ...]:
    clips = [each.clip_id for each in enrolments]
    current = select(KeyFrame.id).where(KeyFrame.clip_id.in_(clips), KeyFrame.withdrawn_at.is_(None))
    return tuple(tx.scalars(current.order_by(KeyFrame.created_at)))


def request_suggestions(tx: Transaction, caller: Caller, enrolment_id: UUID, count: int) -> Suggestion:
    enrolment = writable(tx, caller, Enrolment, enrolment_id)
    job = Suggestion(case_id=enrolment.case_id, created_by=caller.id, enrolment_id=enrolment.id, count=count)
    return submit(tx, job)


def _current(tx: Transaction, clip_id: UUID, number: int) -> KeyFrame | None:
    return tx.scalar(select(KeyFrame).filter_by(clip_id=clip_id, frame=number, withdrawn_at=None))
