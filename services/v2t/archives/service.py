from dataclasses import dataclass
from uuid import UUID

from v2t.archives.unpacking import Unpacked
from v2t.cases.access import writable
from v2t.enrolments.service import new_enrolment
from v2t.enrolments.tables import Enrolment
from v2t.files.service import Draft
from v2t.subjects.tables import Subject
from v2t.transaction import Transaction
from v2t.users.service import Caller


@dataclass(frozen=True)
class Enrolled:
    archive: Draft
    items: list[Enrolment]
    ignored: list[str]


def enrol_archive(tx: Transaction, caller: Caller, subject_id: UUID, unpacked: Unpacked) -> Enrolled:
    """Every file is stored before any row is written, so no lock is held while the disk works."""
    subject = writable(tx, caller, Subject, subject_id)
    enrolments = [new_enrolment(tx, caller, subject, take) for take in unpacked.takes]
    tx.add_all(enrolments)
    tx.flush()
    return Enrolled(unpacked.archive, enrolments, unpacked.ignored)
