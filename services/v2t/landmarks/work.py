from dataclasses import asdict

from v2t.enrolments.recordings import recordings_of
from v2t.jobs.attempt import Attempt
from v2t.landmarks.tables import Suggestion
from v2t_models.tracking.suggestions import suggest_key_frames


def suggest_frames(attempt: Attempt) -> None:
    with attempt.runtime.transaction() as tx:
        job = tx.get_one(Suggestion, attempt.job_id)
    with recordings_of(attempt, [job.enrolment_id]) as (recording,):
        suggested = suggest_key_frames(recording, job.count, attempt.progress)
    with attempt.succeeding() as tx:
        tx.get_one(Suggestion, attempt.job_id).items = [asdict(each) for each in suggested]
