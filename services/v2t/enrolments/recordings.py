"""Enrolments as the lip reader takes them. A recording's name is its enrolment's id."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from uuid import UUID

from v2t.clips.videos import kept_index, opened
from v2t.enrolments.tables import Enrolment
from v2t.jobs.findings import Run
from v2t.landmarks.tables import KeyFrame
from v2t.runtime import Runtime
from v2t.surveys.service import chosen_faces
from v2t_models.errors import InputError
from v2t_models.segmentation.takes import Recording
from v2t_models.video.index import Index


@contextmanager
def recordings_of(
    run: Run, enrolment_ids: Sequence[UUID], key_frame_ids: Sequence[UUID] = ()
) -> Iterator[list[Recording]]:
    runtime = run.runtime
    with runtime.transaction() as tx:
        key_frames = [tx.get_one(KeyFrame, each) for each in key_frame_ids]
    with ExitStack() as copies:
        recordings = []
        for enrolment_id in enrolment_ids:
            run.progress(0)
            with runtime.transaction() as tx:
                each = tx.get_one(Enrolment, enrolment_id)
                script = each.script
                faces = tuple(face.track for face in chosen_faces(tx, each.clip_id, each.face_ids))
            index = None if run.afresh else _index(runtime, each.clip_id)
            video = copies.enter_context(opened(runtime, each.clip, index))
            marks = tuple(marked.marks for marked in key_frames if marked.clip_id == each.clip_id)
            recordings.append(Recording(video, script, str(each.id), faces, *each.span, marks))
        yield recordings


def _index(runtime: Runtime, clip_id: UUID) -> Index | None:
    """None for a file at fault, which the lip reader then leaves out by name without failing the job."""
    try:
        return kept_index(runtime, clip_id)
    except InputError:
        return None
