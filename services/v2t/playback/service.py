from collections.abc import Sequence
from datetime import timedelta
from typing import Any, TypeVar
from uuid import UUID

from sqlalchemy import select

from v2t.audit.deeds import Outcome
from v2t.audit.tables import Entry
from v2t.cases.access import readable
from v2t.clips.tables import Clip
from v2t.clips.targets import Target
from v2t.database import now
from v2t.files.tables import File
from v2t.jobs.service import require_result, submit_once
from v2t.jobs.tables import Status
from v2t.models.tables import Model
from v2t.models.use import clips_of, refuse_untrained
from v2t.playback.tables import MouthTrack, Playback
from v2t.surveys.service import chosen_faces
from v2t.transaction import Transaction
from v2t.users.service import Caller

Part = TypeVar("Part", Playback, MouthTrack)

RETRY_AFTER = timedelta(minutes=1)
"""A part that failed is then started again by the next request, which may be a viewer's."""
ONE_VIEWING = timedelta(minutes=10)


def playback_of(tx: Transaction, caller: Caller, clip_id: UUID, part: int) -> Playback:
    return _started(tx, caller, Playback, readable(tx, caller, Clip, clip_id), part=part)


def mouth_track_of(
    tx: Transaction, caller: Caller, clip_id: UUID, part: int, model_id: UUID | None, face_ids: Sequence[UUID]
) -> MouthTrack:
    clip = readable(tx, caller, Clip, clip_id)
    if model_id:
        refuse_untrained(model := readable(tx, caller, Model, model_id))
        clips_of(tx, caller, model, [Target(clip_id)])
    faces = tuple(sorted(face.id for face in chosen_faces(tx, clip_id, face_ids)))
    return _started(tx, caller, MouthTrack, clip, faces, part=part, model_id=model_id, waits_for_id=model_id)


def video_of(tx: Transaction, caller: Caller, clip_id: UUID, part: int) -> File:
    """A player asks for many ranges of one file, and together they get one audit entry."""
    playback = playback_of(tx, caller, clip_id, part)
    require_result(playback)
    tx.deed.only_if_made = _is_logged(tx, caller, clip_id)
    return tx.get_one(File, playback.file_id)


def _started(
    tx: Transaction,
    caller: Caller,
    table: type[Part],
    clip: Clip,
    faces: tuple[UUID, ...] = (),
    **columns: Any,
) -> Part:
    def standing() -> Part | None:
        jobs = tx.scalars(select(table).filter_by(clip_id=clip.id, **columns)).all()
        return next((job for job in jobs if getattr(job, "face_ids", ()) == faces and _stands(job)), None)

    tx.deed.record_id = clip.id
    own = {"case_id": clip.case_id, "created_by": caller.id, "clip_id": clip.id}
    return submit_once(tx, clip, standing, table(**own, **columns, **({"face_ids": faces} if faces else {})))


def _stands(job: Playback | MouthTrack) -> bool:
    return job.status == Status.SUCCEEDED or job.finished_at is None or now() - job.finished_at < RETRY_AFTER


def _is_logged(tx: Transaction, caller: Caller, clip_id: UUID) -> bool:
    same = select(Entry.sequence).filter_by(record_id=clip_id, actor_id=caller.id, outcome=Outcome.DONE)
    path = Entry.details["path"].as_string() == tx.deed.details["path"]
    return tx.scalar(same.where(Entry.at > now() - ONE_VIEWING, path).limit(1)) is not None
