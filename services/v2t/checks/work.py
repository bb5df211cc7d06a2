from dataclasses import asdict, replace

from v2t.checks.tables import Check
from v2t.enrolments.recordings import recordings_of
from v2t.enrolments.remedies import confirm_drafts, with_remedies
from v2t.jobs.attempt import Attempt
from v2t_models.checking.check import check_enrolment


def check_enrolments(attempt: Attempt) -> None:
    with attempt.runtime.transaction() as tx:
        job = tx.get_one(Check, attempt.job_id)
        enrolment_ids = job.enrolment_ids
    with recordings_of(attempt, enrolment_ids) as recordings:
        found = check_enrolment(recordings, job.pronunciations, attempt.progress)
    on_drafts = [confirm_drafts(job.unconfirmed_drafts)] if job.unconfirmed_drafts else []
    found = replace(found, left_out=with_remedies(found.left_out), advice=(*on_drafts, *found.advice))
    with attempt.succeeding() as tx:
        job = tx.get_one(Check, attempt.job_id)
        job.can_train, job.findings = found.can_train, asdict(found)
