from collections.abc import Sequence
from uuid import UUID

from sqlalchemy import select

from v2t.cases.access import readable, writable
from v2t.clips.service import new_clip
from v2t.clips.tables import Purpose
from v2t.database import now
from v2t.enrolments.tables import Enrolment
from v2t.files.service import Draft, keep
from v2t.paging import Page, Paging, page_of
from v2t.runtime import Transaction
from v2t.subjects.tables import Subject
from v2t.users.service import Caller
from v2t_models.errors import InputError
from v2t_models.language.text import words_of
from v2t_models.language.transcript import read_transcript


def enrol(tx: Transaction, caller: Caller, subject_id: UUID, video: Draft, said: str | Draft) -> Enrolment:
    """Store footage with what is said in it, given as text or as a transcript file."""
    subject = writable(tx, caller, Subject, subject_id)
    text = said if isinstance(said, str) else read_transcript(said.path.read_bytes())
    if "\0" in text:
        raise InputError("bad_text", "The transcript holds a NUL character, so it is not text.")
    enrolment = Enrolment(
        case_id=subject.case_id,
        created_by=caller.id,
        subject_id=subject.id,
        text=text,
        words=list(words_of(text)),
        clip=new_clip(tx, caller, subject.case_id, video, Purpose.ENROLMENT),
        transcript=None if isinstance(said, str) else keep(tx, said, subject.case_id, caller.id),
    )
    tx.insert(enrolment)
    return enrolment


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
