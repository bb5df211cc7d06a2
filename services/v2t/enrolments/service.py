from dataclasses import asdict
from uuid import UUID

from sqlalchemy import select
from sqlalchemy.orm import undefer

from v2t.cases.access import readable, writable
from v2t.clips.footage import UNDESCRIBED, Exhibit, checked_footage
from v2t.clips.service import new_clip
from v2t.clips.tables import Purpose
from v2t.database import now
from v2t.enrolments.choices import UNCHOSEN, Changes, Choice
from v2t.enrolments.columns import revised_columns, speech_columns
from v2t.enrolments.tables import Enrolment
from v2t.enrolments.takes import Said, Take, checked_speech
from v2t.errors import ConflictError
from v2t.files.service import Draft
from v2t.paging import Page, Paging, page_of
from v2t.subjects.tables import Subject
from v2t.transaction import Transaction
from v2t.users.service import Caller
from v2t_models.errors import InputError


def enrol(
    tx: Transaction,
    caller: Caller,
    subject_id: UUID,
    video: Draft,
    said: Said,
    exhibit: Exhibit = UNDESCRIBED,
    choice: Choice = UNCHOSEN,
) -> Enrolment:
    """Store footage with what is said in it."""
    subject = writable(tx, caller, Subject, subject_id)
    footage = checked_footage(video, Purpose.ENROLMENT, exhibit)
    speech = checked_speech(said, choice.asked_speaker, subject.label)
    enrolment = new_enrolment(tx, caller, subject, Take(footage, speech, choice))
    tx.insert(enrolment)
    return enrolment


def new_enrolment(tx: Transaction, caller: Caller, subject: Subject, take: Take) -> Enrolment:
    """Store the take's files, and give its row for the caller to write."""
    return Enrolment(
        case_id=subject.case_id,
        created_by=caller.id,
        subject_id=subject.id,
        clip=new_clip(tx, caller, subject.case_id, take.footage),
        is_draft=take.speech is None,
        correction=None,
        **asdict(take.choice),
        **speech_columns(tx, caller, subject, take.speech),
    )


def correct(
    tx: Transaction, caller: Caller, enrolment_id: UUID, said: Said | None, changes: Changes
) -> Enrolment:
    """Enrol the same clip again, and withdraw the old record, which earlier models keep."""
    old = writable(tx, caller, Enrolment, enrolment_id)
    if old.is_draft:
        detail = f"This is still a draft. Send its words to POST /v1/enrolments/{old.id}/confirm instead."
        raise ConflictError("not_confirmed", detail)
    if said is None and not changes:
        raise InputError("invalid_request", "Give what is to change: words, speaker, faces or time range.")
    columns = revised_columns(tx, caller, old, said, changes)
    tx.lock(old)
    tx.refresh(old)
    if old.correction:
        detail = f"Enrolment {old.correction.id} has superseded this one. Correct that instead."
        raise ConflictError("already_corrected", detail)
    old.withdrawn_at = old.withdrawn_at or now()
    new = Enrolment(
        case_id=old.case_id,
        created_by=caller.id,
        subject_id=old.subject_id,
        clip=old.clip,
        supersedes_id=old.id,
        caller_metadata=old.caller_metadata,
        confirmed_by=old.confirmed_by,
        confirmed_at=old.confirmed_at,
        draft_changed=old.draft_changed,
        **columns,
    )
    tx.insert(new)
    return new


def withdraw(tx: Transaction, caller: Caller, enrolment_id: UUID) -> Enrolment:
    """Leave the enrolment out of later models. It stays stored, because earlier models trace to it."""
    enrolment = writable(tx, caller, Enrolment, enrolment_id)
    enrolment.withdrawn_at = enrolment.withdrawn_at or now()
    return enrolment


def list_enrolments(tx: Transaction, caller: Caller, subject_id: UUID, paging: Paging) -> Page[Enrolment]:
    subject = readable(tx, caller, Subject, subject_id)
    return page_of(tx, Enrolment, paging, Enrolment.subject_id == subject.id)


def in_use(tx: Transaction, subject: Subject) -> tuple[list[Enrolment], list[Enrolment]]:
    """Those that are ready, with their scripts, and the drafts. Raises if there are neither."""
    query = select(Enrolment).filter_by(subject_id=subject.id, withdrawn_at=None)
    found = tx.scalars(query.options(undefer(Enrolment.script)).order_by(Enrolment.created_at)).all()
    if not found:
        detail = "The subject has no enrolments. Upload footage with its words first."
        raise InputError("no_enrolments", detail)
    return [each for each in found if not each.is_draft], [each for each in found if each.is_draft]
