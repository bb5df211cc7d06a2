from dataclasses import asdict

from v2t.comparisons.tables import Comparison
from v2t.examinations.work import Examiner
from v2t.jobs.attempt import Attempt
from v2t.keywords.service import keywords_in
from v2t.scores.work import SCORING_SHARE
from v2t_models.progress import part
from v2t_models.spotting.comparison import compare


def compare_phrases(attempt: Attempt) -> None:
    with attempt.runtime.transaction() as tx:
        job = tx.get_one(Comparison, attempt.job_id)
    examiner = Examiner(attempt.runtime, job)
    result = compare(
        examiner.model,
        examiner.scores(job.clip_id, job.face_id, part(attempt.progress, 0, SCORING_SHARE)),
        keywords_in(job.phrase_details),
        start=job.start or 0.0,
        end=job.end,
        camera=examiner.camera,
    )
    with attempt.succeeding() as tx:
        tx.add(job)
        job.outcome, job.detail, job.supported = result.outcome, result.detail, result.supported
        job.candidates = [asdict(candidate) for candidate in result.candidates]
        job.ratios = [asdict(ratio) for ratio in result.ratios]
        job.coverage = asdict(result.coverage)
