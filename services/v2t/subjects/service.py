from uuid import UUID

from v2t.cases.access import readable, writable
from v2t.cases.tables import Case
from v2t.paging import Page, Paging, page_of
from v2t.subjects.tables import Subject
from v2t.transaction import Transaction
from v2t.users.service import Caller


def add_subject(tx: Transaction, caller: Caller, case_id: UUID, label: str) -> Subject:
    subject = Subject(case_id=writable(tx, caller, Case, case_id).id, created_by=caller.id, label=label)
    tx.insert(subject)
    return subject


def list_subjects(tx: Transaction, caller: Caller, case_id: UUID, paging: Paging) -> Page[Subject]:
    return page_of(tx, Subject, paging, Subject.case_id == readable(tx, caller, Case, case_id).id)
