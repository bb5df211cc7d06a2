from dataclasses import asdict
from uuid import UUID

from v2t.cases.access import readable, writable
from v2t.cases.tables import Case
from v2t.clips.footage import UNDESCRIBED, Exhibit, Footage, checked_footage
from v2t.clips.tables import Clip, Purpose
from v2t.files.service import Draft, keep
from v2t.paging import Page, Paging, page_of
from v2t.runtime import Transaction
from v2t.users.service import Caller


def add_clip(
    tx: Transaction, caller: Caller, case_id: UUID, video: Draft, exhibit: Exhibit = UNDESCRIBED
) -> Clip:
    case = writable(tx, caller, Case, case_id)
    clip = new_clip(tx, caller, case.id, checked_footage(video, Purpose.EVIDENCE, exhibit))
    tx.insert(clip)
    return clip


def new_clip(tx: Transaction, caller: Caller, case_id: UUID, footage: Footage) -> Clip:
    """Store the video, and give its row for the caller to write."""
    info = footage.info
    return Clip(
        case_id=case_id,
        created_by=caller.id,
        purpose=footage.purpose,
        file=keep(tx, footage.video, case_id, caller.id),
        codec=info.codec,
        width=info.width,
        height=info.height,
        duration=info.duration,
        frame_rate=info.frame_rate,
        **asdict(footage.exhibit),
    )


def list_clips(tx: Transaction, caller: Caller, case_id: UUID, paging: Paging) -> Page[Clip]:
    case = readable(tx, caller, Case, case_id)
    return page_of(tx, Clip, paging, Clip.case_id == case.id, Clip.purpose == Purpose.EVIDENCE)
