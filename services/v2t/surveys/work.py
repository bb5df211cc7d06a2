from dataclasses import asdict, fields

from pydantic import TypeAdapter

from v2t.jobs.attempt import Attempt
from v2t.surveys.tables import Face, Survey
from v2t_models.faces.survey import survey
from v2t_models.results import FaceTrack
from v2t_models.video.source import Video

_TRACK = TypeAdapter(FaceTrack)


def survey_clip(attempt: Attempt) -> None:
    with attempt.runtime.transaction() as tx:
        key = tx.get_one(Survey, attempt.job_id).clip.file.key
    with attempt.runtime.store.local_copy(key) as path:
        faces = survey(Video(path), progress=attempt.progress)
    with attempt.succeeding() as tx:
        tx.add_all(
            Face(survey_id=attempt.job_id, position=position, **asdict(face.track))
            for position, face in enumerate(faces)
        )


def track_of(face: Face) -> FaceTrack:
    """The track as the survey gave it."""
    return _TRACK.validate_python({field.name: getattr(face, field.name) for field in fields(FaceTrack)})
