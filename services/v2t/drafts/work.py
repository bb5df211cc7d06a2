from dataclasses import asdict

from v2t.clips.videos import indexed
from v2t.drafts.tables import Drafting
from v2t.jobs.attempt import Attempt
from v2t_models.drafting.draft import DEFAULT_MODEL, draft_transcript


def draft_words(attempt: Attempt) -> None:
    runtime = attempt.runtime
    with runtime.transaction() as tx:
        enrolment = tx.get_one(Drafting, attempt.job_id).enrolment
    model = runtime.settings.whisper_model or DEFAULT_MODEL
    with indexed(runtime, enrolment.clip) as video:
        draft = draft_transcript(video, *enrolment.span, model, attempt.progress)
    with attempt.succeeding() as tx:
        job = tx.get_one(Drafting, attempt.job_id)
        job.text, job.segments = draft.as_webvtt(), [asdict(segment) for segment in draft.segments]
        job.model, job.model_sha256 = draft.model, draft.model_sha256
