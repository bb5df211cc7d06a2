from dataclasses import asdict
from typing import cast

from v2t.clips.videos import indexed
from v2t.files.service import Draft, keep
from v2t.jobs.attempt import Attempt
from v2t.models.tables import ModelJob
from v2t.playback.tables import MouthTrack, Playback
from v2t.scores.work import Scorer
from v2t.surveys.service import chosen_faces
from v2t_models.playback.encoding import write_copy
from v2t_models.playback.mouth_track import mouth_track


def make_playback(attempt: Attempt) -> None:
    with attempt.runtime.transaction() as tx:
        job = tx.get_one(Playback, attempt.job_id)
        clip = job.clip
    with attempt.runtime.store.draft() as path:
        with indexed(attempt.runtime, clip) as video:
            frames = write_copy(video, job.part, (clip.width, clip.height), path, attempt.progress)
        draft = Draft.of(path)
        with attempt.succeeding() as tx:
            tx.add(job)
            job.file, job.frames = keep(tx, draft, job.case_id, job.created_by), asdict(frames)


def track_mouth(attempt: Attempt) -> None:
    with attempt.runtime.transaction() as tx:
        job = tx.get_one(MouthTrack, attempt.job_id)
        clip, faces = job.clip, [face.track for face in chosen_faces(tx, job.clip_id, job.face_ids)]
    model = Scorer(attempt.runtime, cast(ModelJob, job)).model if job.model_id else None
    with indexed(attempt.runtime, clip) as video:
        mouths = mouth_track(video, job.part, model, faces, attempt.progress)
    with attempt.succeeding() as tx:
        tx.add(job)
        job.mouths = list(map(vars, mouths))
