from contextlib import ExitStack

from v2t.files.service import Draft, keep
from v2t.jobs.attempt import Attempt
from v2t.models.tables import Model
from v2t_models.language.script import plain_script
from v2t_models.model_file import manifest_of, save_model
from v2t_models.recipe import Recipe
from v2t_models.training import ClipToMatch, Recording, train
from v2t_models.video.source import Video


def train_model(attempt: Attempt) -> None:
    store = attempt.runtime.store
    with attempt.runtime.transaction() as tx:
        job = tx.get_one(Model, attempt.job_id)
        enrolments = job.enrolments
        match_key = job.match_clip.file.key if job.match_clip else None
        match_face = (job.match_face.track,) if job.match_face else ()
    with ExitStack() as copies:
        takes = [
            Recording(
                Video(copies.enter_context(store.local_copy(each.clip.file.key))),
                plain_script(each.words),
                str(each.id),
            )
            for each in enrolments
        ]
        match = (
            ClipToMatch(Video(copies.enter_context(store.local_copy(match_key))), match_face)
            if match_key
            else None
        )
        model = train(takes, Recipe(**job.recipe), job.pronunciations, attempt.progress, match)
    with store.draft() as path:
        save_model(model, path)
        with attempt.succeeding() as tx:
            job = tx.get_one(Model, attempt.job_id)
            job.file = keep(tx, Draft.of(path), job.case_id, job.created_by)
            job.manifest = manifest_of(model)
