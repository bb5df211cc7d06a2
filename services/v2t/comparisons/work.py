from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict

from v2t.clips.videos import numbered
from v2t.comparisons.tables import Comparison
from v2t.examinations.work import Examiner
from v2t.jobs.attempt import Attempt
from v2t.jobs.findings import Findings, Run
from v2t.keywords.service import keywords_in
from v2t_models.spotting.comparison import compare


def compare_phrases(attempt: Attempt) -> None:
    with findings(attempt) as found, attempt.succeeding() as tx:
        found.fill_in(tx, tx.get_one(Comparison, attempt.job_id))


@contextmanager
def findings(run: Run) -> Iterator[Findings]:
    with run.runtime.transaction() as tx:
        job = tx.get_one(Comparison, run.job_id)
    examiner = Examiner(run, job)
    start, end = job.span
    with examiner.stream(job.target, run.progress) as stream:
        phrases = keywords_in(job.phrase_details)
        result = compare(examiner.model, stream.slices, phrases, start=start, end=end, camera=examiner.camera)
    yield Findings(
        {
            "outcome": result.outcome,
            "detail": result.detail,
            "supported": result.supported,
            "candidates": [numbered(candidate, stream.index) for candidate in result.candidates],
            "ratios": [asdict(ratio) for ratio in result.ratios],
            "coverage": numbered(result.coverage, stream.index),
        }
    )
