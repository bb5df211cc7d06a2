from collections.abc import Sequence
from uuid import UUID

from sqlalchemy import select

from v2t.cases.access import readable, writable
from v2t.clips.footage import UNDESCRIBED, Exhibit, checked_footage
from v2t.clips.service import new_clip
from v2t.clips.tables import Purpose
from v2t.database import now
from v2t.enrolments.tables import Enrolment
from v2t.enrolments.takes import Take, checked_speech
from v2t.errors import ConflictError
from v2t.files.service import Draft, keep
from v2t.paging import Page, Paging, page_of
from v2t.runtime import Transaction
from v2t.subjects.tables import Subject
from v2t.users.service import Caller


def enrol(
    tx: Transaction,
    caller: Caller,
    subject_id: UUID,
    video: Draft,
    said: str | Draft,
    exhibit: Exhibit = UNDESCRIBED,
) -> Enrolment:
    """Store footage with what is said in it, given as text or as a transcript file."""
    subject = writable(tx, caller, Subject, subject_id)
    take = Take(checked_footage(video, Purpose.ENROLMENT, exhibit), checked_speech(said))
    enrolment = new_enrolment(tx, caller, subject, take)
    tx.insert(enrolment)
    return enrolment


def new_enrolment(tx: Transaction, caller: Caller, subject: Subject, take: Take) -> Enrolment:
    """Store the take's files, and give its row for the caller to write."""
    transcript = take.speech.transcript
    return Enrolment(
        case_id=subject.case_id,
        created_by=caller.id,
        subject_id=subject.id,
        text=take.speech.text,
        words=take.speech.words,
        clip=new_clip(tx, caller, subject.case_id, take.footage),
        transcript=keep(tx, transcript, subject.case_id, caller.id) if transcript else None,
        correction=None,
    )


def correct(tx: Transaction, caller: Caller, enrolment_id: UUID, text: str) -> Enrolment:
    """Enrol the same clip with other words, and withdraw the old record, which earlier models keep."""
    old = writable(tx, caller, Enrolment, enrolment_id)
    speech = checked_speech(text)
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
        text=speech.text,
        words=speech.words,
        clip=old.clip,
        supersedes_id=old.id,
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


def in_use(tx: Transaction, subject: Subject) -> Sequence[Enrolment]:
    return tx.scalars(select(Enrolment).filter_by(subject_id=subject.id, withdrawn_at=None)).all()
