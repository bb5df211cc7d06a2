from dataclasses import asdict

from v2t.clips.videos import numbered
from v2t.comparisons.tables import Comparison
from v2t.examinations.work import Examiner
from v2t.jobs.attempt import Attempt
from v2t.keywords.service import keywords_in
from v2t_models.passages import whole
from v2t_models.spotting.comparison import compare


def compare_phrases(attempt: Attempt) -> None:
    with attempt.runtime.transaction() as tx:
        job = tx.get_one(Comparison, attempt.job_id)
    examiner = Examiner(attempt.runtime, job)
    start, end = job.span
    with examiner.stream(job.target, attempt.progress) as stream:
        clip, phrases = whole(stream.slices, start, end), keywords_in(job.phrase_details)
        result = compare(examiner.model, clip, phrases, start=start, end=end, camera=examiner.camera)
    with attempt.succeeding() as tx:
        tx.add(job)
        job.outcome, job.detail, job.supported = result.outcome, result.detail, result.supported
        job.candidates = [numbered(candidate, stream.index) for candidate in result.candidates]
        job.ratios = [asdict(ratio) for ratio in result.ratios]
        job.coverage = numbered(result.coverage, stream.index)
