"""The values of an enrolment's columns, from a new transcript or from the record before."""

from dataclasses import asdict, replace
from typing import Any

from v2t.enrolments.choices import Changes
from v2t.enrolments.tables import Enrolment
from v2t.enrolments.takes import Said, Speech, checked_speech
from v2t.files.checked import checked_copy
from v2t.files.service import keep
from v2t.subjects.tables import Subject
from v2t.surveys.service import chosen_faces
from v2t.transaction import Transaction
from v2t.users.service import Caller
from v2t_models.transcripts.reading import Transcript, read_transcript

Columns = dict[str, Any]

_NO_SPEECH = Transcript("", (), (), None, ())


def speech_columns(tx: Transaction, caller: Caller, subject: Subject, speech: Speech | None) -> Columns:
    """A transcript file is stored."""
    if speech is None:
        return _read_columns(_NO_SPEECH)
    if isinstance(speech.said, str):
        return _read_columns(speech.read) | {"sent_text": speech.said}
    return _read_columns(speech.read) | {"transcript": keep(tx, speech.said, subject.case_id, caller.id)}


def revised_columns(
    tx: Transaction, caller: Caller, old: Enrolment, said: Said | None, changes: Changes
) -> Columns:
    """Its choice and its words. With nothing newly `said`, they come from what was sent before."""
    subject, choice = tx.get_one(Subject, old.subject_id), replace(old.choice, **changes)
    chosen_faces(tx, old.clip_id, choice.face_ids)
    if said is not None:
        speech = checked_speech(said, choice.asked_speaker, subject.label)
        return asdict(choice) | speech_columns(tx, caller, subject, speech)
    if replace(choice, face_ids=old.face_ids) == old.choice:
        read = Transcript(old.text, old.script, tuple(old.speakers), old.speaker, tuple(old.ignored))
    else:
        read = read_transcript(_original(tx, old), choice.asked_speaker, subject.label)
    return asdict(choice) | _read_columns(read) | {"sent_text": old.sent_text, "transcript": old.transcript}


def _original(tx: Transaction, enrolment: Enrolment) -> str | bytes:
    if enrolment.transcript is None:
        return enrolment.sent_text or ""
    with checked_copy(tx.store, enrolment.transcript) as path:
        return path.read_bytes()


def _read_columns(read: Transcript) -> Columns:
    return {
        "transcript": None,
        "sent_text": None,
        "text": read.text,
        "words": list(read.words),
        "script": read.script,
        "speakers": list(read.speakers),
        "speaker": read.speaker,
        "ignored": list(read.ignored),
    }
