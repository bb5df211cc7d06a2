from uuid import UUID

from v2t.cases.access import readable, writable
from v2t.checks.tables import Check
from v2t.enrolments.service import in_use
from v2t.jobs.service import submit
from v2t.paging import Page, Paging, page_of
from v2t.subjects.tables import Subject
from v2t.transaction import Transaction
from v2t.users.service import Caller
from v2t_models.language.lexicon import Pronunciations, checked


def request_check(tx: Transaction, caller: Caller, subject_id: UUID, pronunciations: Pronunciations) -> Check:
    subject = writable(tx, caller, Subject, subject_id)
    checked(pronunciations)
    ready, drafts = in_use(tx, subject)
    check = Check(
        case_id=subject.case_id,
        created_by=caller.id,
        subject_id=subject.id,
        pronunciations=pronunciations,
        enrolment_ids=tuple(each.id for each in ready),
        unconfirmed_drafts=tuple(each.id for each in drafts),
    )
    return submit(tx, check)


def list_checks(tx: Transaction, caller: Caller, subject_id: UUID, paging: Paging) -> Page[Check]:
    return page_of(tx, Check, paging, Check.subject_id == readable(tx, caller, Subject, subject_id).id)
