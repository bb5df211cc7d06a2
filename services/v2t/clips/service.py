from uuid import UUID

from v2t.cases.access import readable, writable
from v2t.cases.tables import Case
from v2t.clips.tables import Clip, Purpose
from v2t.files.service import Draft, keep
from v2t.paging import Page, Paging, page_of
from v2t.runtime import Transaction
from v2t.users.service import Caller
from v2t_models.limits import MAX_CLIP_SECONDS, MAX_TAKE_SECONDS
from v2t_models.video.probe import probe

_MAX_SECONDS = {Purpose.EVIDENCE: MAX_CLIP_SECONDS, Purpose.ENROLMENT: MAX_TAKE_SECONDS}


def add_clip(tx: Transaction, caller: Caller, case_id: UUID, video: Draft) -> Clip:
    clip = new_clip(tx, caller, writable(tx, caller, Case, case_id).id, video, Purpose.EVIDENCE)
    tx.insert(clip)
    return clip


def new_clip(tx: Transaction, caller: Caller, case_id: UUID, video: Draft, purpose: Purpose) -> Clip:
    """Check that the draft is usable video, and store it."""
    info = probe(video.path, max_seconds=_MAX_SECONDS[purpose])
    return Clip(
        case_id=case_id,
        created_by=caller.id,
        purpose=purpose,
        file=keep(tx, video, case_id, caller.id),
        codec=info.codec,
        width=info.width,
        height=info.height,
        duration=info.duration,
        frame_rate=info.frame_rate,
    )


def list_clips(tx: Transaction, caller: Caller, case_id: UUID, paging: Paging) -> Page[Clip]:
    case = readable(tx, caller, Case, case_id)
    return page_of(tx, Clip, paging, Clip.case_id == case.id, Clip.purpose == Purpose.EVIDENCE)
