from dataclasses import asdict

from v2t.clips.videos import indexed
from v2t.jobs.attempt import Attempt
from v2t.surveys.tables import Face, Survey
from v2t_models.faces.drawn import drawn_face
from v2t_models.faces.survey import survey


def survey_clip(attempt: Attempt) -> None:
    with attempt.runtime.transaction() as tx:
        job = tx.get_one(Survey, attempt.job_id)
        clip = job.clip
    with indexed(attempt.runtime, clip) as video:
        if job.box:
            x, y, width, height = job.box
            faces = [drawn_face(video, (x, y, width, height), *job.span, attempt.progress)]
        else:
            faces = list(survey(video, attempt.progress))
    with attempt.succeeding() as tx:
        for position, face in enumerate(map(asdict, faces)):
            tx.add(Face(survey_id=job.id, position=position, **face.pop("track"), **face))
