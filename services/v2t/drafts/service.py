from contextlib import suppress
from uuid import UUID

from sqlalchemy import select

from v2t.cases.access import readable, writable
from v2t.clips.footage import Exhibit, checked_footage
from v2t.clips.tables import Purpose
from v2t.database import now
from v2t.drafts.tables import Drafting
from v2t.enrolments.choices import Changes, Choice
from v2t.enrolments.columns import revised_columns
from v2t.enrolments.service import new_enrolment
from v2t.enrolments.tables import Enrolment
from v2t.enrolments.takes import Said, Take
from v2t.errors import ConflictError
from v2t.files.service import Draft
from v2t.jobs.service import cancel, submit
from v2t.jobs.tables import UNSUCCESSFUL, Status
from v2t.subjects.tables import Subject
from v2t.transaction import Transaction
from v2t.users.service import Caller
from v2t_models.drafting.extra import is_installed
from v2t_models.errors import InputError

_GIVE_WORDS = "Give the words as `text` or as a `transcript` file."


def enrol_as_draft(
    tx: Transaction, caller: Caller, subject_id: UUID, video: Draft, exhibit: Exhibit, choice: Choice
) -> Enrolment:
    """Store footage that has no transcript, and start to draft one from its sound."""
    subject = writable(tx, caller, Subject, subject_id)
    footage = checked_footage(video, Purpose.ENROLMENT, exhibit)
    _check_draftable(video)
    enrolment = new_enrolment(tx, caller, subject, Take(footage, None, choice))
    tx.insert(enrolment)
    _start(tx, caller, enrolment)
    return enrolment


def draft_of(tx: Transaction, caller: Caller, enrolment_id: UUID) -> Drafting:
    return _latest(tx, readable(tx, caller, Enrolment, enrolment_id))


def draft_again(tx: Transaction, caller: Caller, enrolment_id: UUID) -> Drafting:
    """Start a draft, unless one has succeeded or is under way."""
    enrolment = writable(tx, caller, Enrolment, enrolment_id)
    job = _unconfirmed_draft(tx, enrolment)
    return _start(tx, caller, enrolment) if job.status in UNSUCCESSFUL else job


def cancel_draft(tx: Transaction, caller: Caller, enrolment_id: UUID) -> Drafting:
    return cancel(tx, caller, Drafting, _latest(tx, writable(tx, caller, Enrolment, enrolment_id)).id)


def confirm(tx: Transaction, caller: Caller, enrolment_id: UUID, said: Said, changes: Changes) -> Enrolment:
    """Give the enrolment its words. A draft that is not yet made is cancelled, as none is then needed."""
    enrolment = writable(tx, caller, Enrolment, enrolment_id)
    columns = revised_columns(tx, caller, enrolment, said, changes)
    job = _unconfirmed_draft(tx, enrolment)
    if job.status == Status.SUCCEEDED:
        drafted = [word for segment in job.segments for word in segment["text"].split()]
        enrolment.draft_changed = columns["text"].split() != drafted
    else:
        with suppress(ConflictError):
            cancel(tx, caller, Drafting, job.id)
    for name, value in columns.items():
        setattr(enrolment, name, value)
    enrolment.is_draft, enrolment.confirmed_by, enrolment.confirmed_at = False, caller.id, now()
    tx.flush()
    return enrolment


def _check_draftable(video: Draft) -> None:
    from v2t_models.video.container import open_video, sound_of  # Late, so that the API starts without PyAV.

    with open_video(video.path) as stream:
        if sound_of(stream) is None:
            raise InputError("no_sound", f"{_GIVE_WORDS} The video has no sound to draft them from.")
    if not is_installed():
        detail = f"{_GIVE_WORDS} To have them drafted, ask the administrator to install the `whisper` extra."
        raise InputError("whisper_not_installed", detail)


def _unconfirmed_draft(tx: Transaction, enrolment: Enrolment) -> Drafting:
    """It stays unconfirmed, and the latest, until this transaction ends."""
    tx.lock(enrolment)
    tx.refresh(enrolment)
    job = _latest(tx, enrolment)
    if not enrolment.is_draft:
        detail = f"It is already confirmed. Change it at POST /v1/enrolments/{enrolment.id}/correct."
        raise ConflictError("already_confirmed", detail)
    return job


def _latest(tx: Transaction, enrolment: Enrolment) -> Drafting:
    """Found by the clip, which the enrolment's corrections share."""
    of_clip = select(Drafting).join(Drafting.enrolment).where(Enrolment.clip_id == enrolment.clip_id)
    if job := tx.scalar(of_clip.order_by(Drafting.created_at.desc()).limit(1)):
        return job
    raise ConflictError("no_draft", "This enrolment came with its words, so it has no draft.")


def _start(tx: Transaction, caller: Caller, enrolment: Enrolment) -> Drafting:
    return submit(tx, Drafting(case_id=enrolment.case_id, created_by=caller.id, enrolment_id=enrolment.id))
