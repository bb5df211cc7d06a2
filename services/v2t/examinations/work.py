from v2t.examinations.tables import Examination
from v2t.jobs.findings import Run
from v2t.scores.work import Scorer
from v2t.validations.work import rung_of


class Examiner(Scorer):
    """A scorer that also has the job's camera, if the job names one."""

    def __init__(self, run: Run, job: Examination) -> None:
        # The camera is first, because a validation that is cancelled frees its jobs while the model trains.
        self.camera = rung_of(run.runtime, job.validation_id) if job.validation_id else None
        super().__init__(run.runtime, job, run.afresh)
