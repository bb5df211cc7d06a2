from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import replace

from v2t.clips.targets import naming_clip
from v2t.clips.videos import indexed
from v2t.enrolments.recordings import recordings_of
from v2t.enrolments.remedies import CHOOSE_FACE, wants_a_face, with_remedies
from v2t.files.service import Draft
from v2t.jobs.attempt import Attempt
from v2t.jobs.findings import Findings, Run
from v2t.models.tables import Model
from v2t.surveys.service import chosen_faces
from v2t_models.errors import InputError
from v2t_models.model_file import manifest_of, save_model
from v2t_models.recipe import Recipe
from v2t_models.segmentation.leaving_out import UnusableError
from v2t_models.training import ClipToMatch, Pair, Recording, train

_CHOOSE_MATCH = "That is in the clip to match. Find the subject in its faces, and give `match_face_id`."


def train_model(attempt: Attempt) -> None:
    with findings(attempt) as found, attempt.succeeding() as tx:
        found.fill_in(tx, tx.get_one(Model, attempt.job_id))


@contextmanager
def findings(run: Run) -> Iterator[Findings]:
    runtime = run.runtime
    with runtime.transaction() as tx:
        job = tx.get_one(Model, run.job_id)
        enrolment_ids, clip = [each.id for each in job.enrolments], job.match_clip
        faces = (job.match_face.track,) if job.match_face else ()
    with (
        recordings_of(run, enrolment_ids, job.key_frame_ids) as recordings,
        ExitStack() as copies,
        _naming_remedy(),
    ):
        video = copies.enter_context(indexed(runtime, clip, run.afresh)) if clip else None
        match = ClipToMatch(video, faces) if video else None
        pairs = copies.enter_context(_pairs_of(run, recordings))
        model = train(recordings, Recipe(**job.recipe), job.pronunciations, run.progress, match, pairs)
    provenance = replace(model.provenance, left_out=with_remedies(model.provenance.left_out))
    model = replace(model, provenance=provenance)
    with runtime.store.draft() as path:
        save_model(model, path)
        yield Findings({"manifest": manifest_of(model)}, file=Draft.of(path))


@contextmanager
def _pairs_of(run: Run, recordings: Sequence[Recording]) -> Iterator[list[Pair]]:
    """Those of the model that is being trained, as the lip reader takes them."""
    runtime, by_name = run.runtime, {each.name: each for each in recordings}
    with runtime.transaction() as tx:
        rows = tx.get_one(Model, run.job_id).pairs
        faces = [tuple(face.track for face in chosen_faces(tx, row.clip_id, row.face_ids)) for row in rows]
    with ExitStack() as copies:
        pairs = []
        for row, tracks in zip(rows, faces, strict=True):
            with naming_clip(row.clip_id):
                video = copies.enter_context(indexed(runtime, row.clip, run.afresh))
            pairs.append(Pair(by_name[str(row.enrolment_id)], video, tracks, row.offset))
        yield pairs


@contextmanager
def _naming_remedy() -> Iterator[None]:
    """Make a failure for want of a chosen face say how to choose one."""
    try:
        yield
    except InputError as error:
        if isinstance(error, UnusableError) and any(map(wants_a_face, error.left_out)):
            raise InputError(error.code, f"{error.detail} {CHOOSE_FACE}") from None
        if error.code == "face_not_chosen":
            raise InputError(error.code, f"{error.detail} {_CHOOSE_MATCH}") from None
        raise
