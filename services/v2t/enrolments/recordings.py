"""Enrolments as the lip reader takes them. A recording's name is its enrolment's id."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from uuid import UUID

from v2t.clips.videos import kept_index, opened
from v2t.enrolments.tables import Enrolment
from v2t.jobs.attempt import Attempt
from v2t.runtime import Runtime
from v2t.surveys.service import chosen_faces
from v2t_models.errors import InputError
from v2t_models.segmentation.takes import Recording
from v2t_models.video.index import Index


@contextmanager
def recordings_of(attempt: Attempt, enrolment_ids: Sequence[UUID]) -> Iterator[list[Recording]]:
    runtime = attempt.runtime
    with ExitStack() as copies:
        recordings = []
        for enrolment_id in enrolment_ids:
            attempt.progress(0)
            with runtime.transaction() as tx:
                each = tx.get_one(Enrolment, enrolment_id)
                script = each.script
                faces = tuple(face.track for face in chosen_faces(tx, each.clip_id, each.face_ids))
            video = copies.enter_context(opened(runtime, each.clip, _index(runtime, each.clip_id)))
            recordings.append(Recording(video, script, str(each.id), faces, *each.span))
        yield recordings


def _index(runtime: Runtime, clip_id: UUID) -> Index | None:
    """None for a file at fault, which the lip reader then leaves out by name without failing the job."""
    try:
        return kept_index(runtime, clip_id)
    except InputError:
        return None
