"""Rows go in one transaction, which also notes the bytes that `remnants` then removes."""

from collections.abc import Iterable
from datetime import timedelta
from typing import Any
from uuid import UUID

from sqlalchemy import Select, bindparam, delete, insert, literal, select
from sqlalchemy.exc import IntegrityError

from v2t.cases.access import writable
from v2t.cases.retention import locked
from v2t.cases.tables import Case
from v2t.clips.tables import Clip, Purpose
from v2t.database import UtcDateTime, now
from v2t.enrolments.tables import Enrolment
from v2t.erasure.reach import Reach
from v2t.erasure.tables import DATABASE, Remnant
from v2t.errors import ConflictError, OnHoldError, OvertakenError
from v2t.files.tables import File
from v2t.models.tables import Model
from v2t.replies.tables import Reply
from v2t.subjects.tables import Subject
from v2t.transaction import Transaction
from v2t.users.service import Caller
from v2t.validations.tables import Validation
from v2t_models.language.text import some_of

LAST_LOOK = timedelta(days=1)
"""When a case's keys are listed again, for the file of a process that was storing it and then was killed."""


def erase_case(tx: Transaction, caller: Caller, case_id: UUID) -> None:
    case = _unheld(tx, writable(tx, caller, Case, case_id))
    tx.add_all(Remnant(due_at=due_at, place=f"{case.id}/") for due_at in (now(), now() + LAST_LOOK))
    _erase(tx, case, Reach(tx.connection(), select(Case.id).filter_by(id=case.id)))


def erase_subject(tx: Transaction, caller: Caller, subject_id: UUID, cascade: bool = False) -> None:
    """With their enrolments' footage. Evidence is the case's, and stays."""
    subject = writable(tx, caller, Subject, subject_id)
    case = _case_of(tx, subject)
    footage = select(Enrolment.clip_id).filter_by(subject_id=subject.id)
    reach = Reach(tx.connection(), select(Subject.id).filter_by(id=subject.id), footage)
    if not cascade:
        _refuse_loss_of_others(tx, reach, subject.id)
    _erase(tx, case, reach)


def erase_clip(tx: Transaction, caller: Caller, clip_id: UUID, cascade: bool = False) -> None:
    """An upload takes the clips that were retimed from it. A retimed clip leaves the file to the upload."""
    clip = writable(tx, caller, Clip, clip_id)
    case = _case_of(tx, clip)
    if clip.purpose != Purpose.EVIDENCE:
        detail = "This clip is an enrolment's. Erase its subject, or withdraw the enrolment."
        raise ConflictError("not_evidence", detail)
    of_file = select(Clip.id).filter_by(file_id=clip.file_id)
    is_upload = tx.scalar(of_file.order_by(Clip.created_at).limit(1)) == clip.id
    reach = Reach(tx.connection(), of_file if is_upload else of_file.filter_by(id=clip.id))
    if not cascade:
        _refuse_loss_of_others(tx, reach, clip.id)
    _erase(tx, case, reach)


def _case_of(tx: Transaction, record: Subject | Clip) -> Case:
    case = _unheld(tx, tx.get_one(Case, record.case_id))
    tx.refresh(record)  # It fails if another erasure had the lock first.
    return case


def _unheld(tx: Transaction, case: Case) -> Case:
    if locked(tx, case).on_hold:
        detail = "The case is on legal hold, so nothing in it can be erased until an admin lifts that."
        raise OnHoldError("on_hold", detail)
    return case


def _refuse_loss_of_others(tx: Transaction, reach: Reach, asked_id: UUID) -> None:
    """These carry results about other footage or other people, which the caller may not have in mind."""
    others: dict[str, Select[Any]] = {
        "clip": select(Clip.id).where(reach.holds(Clip.id), Clip.purpose == Purpose.EVIDENCE),
        "model": select(Model.id).where(reach.holds(Model.id), Model.subject_id != asked_id),
        "validation": select(Validation.id).where(
            reach.holds(Validation.id), ~reach.holds(Validation.model_id)
        ),
    }
    named = [f"{noun} {each}" for noun, ids in others.items() for each in tx.scalars(ids) if each != asked_id]
    if named:
        detail = f"That would also erase {some_of(named)}, with their results."
        raise ConflictError("in_use", f"{detail} If that is meant, add `?cascade=true`.")


def _erase(tx: Transaction, case: Case, reach: Reach) -> None:
    erased = reach.by_table()
    tx.deed.case_id, tx.deed.authority, tx.deed.details["erased"] = case.id, case.authority, erased
    keys = select(File.key, literal(now(), UtcDateTime)).where(reach.holds(File.id))
    tx.execute(insert(Remnant).from_select(["place", "due_at"], keys))
    tx.add(Remnant(due_at=now(), place=DATABASE))  # Last, so that no file waits for it.
    _forget_replies(tx, case.id, erased.values())
    try:
        reach.delete()
    except IntegrityError as error:  # A job has ended meanwhile, and added rows of its own.
        raise OvertakenError from error


def _forget_replies(tx: Transaction, case_id: UUID, erased: Iterable[list[str]]) -> None:
    ids = set().union(*erased)
    kept = select(Reply.user_id, Reply.key_sha256, Reply.record_ids)
    replies = tx.execute(kept.where((Reply.case_id == case_id) | Reply.case_id.is_(None)))
    going = [
        {"user": user, "key": key} for user, key, named in replies if not ids.isdisjoint(map(str, named))
    ]
    if going:
        removal = delete(Reply).filter_by(user_id=bindparam("user"), key_sha256=bindparam("key"))
        tx.connection().execute(removal, going)
