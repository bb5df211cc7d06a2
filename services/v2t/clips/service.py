from dataclasses import asdict, fields, replace
from typing import TYPE_CHECKING
from uuid import UUID

from v2t.cases.access import readable, writable
from v2t.cases.tables import Case
from v2t.clips.footage import UNDESCRIBED, Exhibit, Footage, checked_footage, probed
from v2t.clips.tables import Clip, Purpose
from v2t.files.checked import checked_copy
from v2t.files.service import Draft, keep
from v2t.files.tables import File
from v2t.paging import Page, Paging, page_of
from v2t.transaction import Transaction
from v2t.users.service import Caller
from v2t_models.errors import InputError

if TYPE_CHECKING:
    from v2t_models.video.probe import VideoInfo


def add_clip(
    tx: Transaction, caller: Caller, case_id: UUID, video: Draft, exhibit: Exhibit = UNDESCRIBED
) -> Clip:
    case = writable(tx, caller, Case, case_id)
    clip = new_clip(tx, caller, case.id, checked_footage(video, Purpose.EVIDENCE, exhibit))
    tx.insert(clip)
    return clip


def new_clip(tx: Transaction, caller: Caller, case_id: UUID, footage: Footage) -> Clip:
    """Store the video, and give its row for the caller to write."""
    file = keep(tx, footage.video, case_id, caller.id)
    return _clip(caller, file, footage.purpose, footage.exhibit, footage.info)


def retime(tx: Transaction, caller: Caller, clip_id: UUID, frame_rate: float | None) -> Clip:
    """Another clip of the same file, at another rate. The first stays, since results trace to it."""
    old = writable(tx, caller, Clip, clip_id)
    if old.purpose != Purpose.EVIDENCE:
        raise InputError("invalid_request", "This clip is an enrolment's. Upload it again with its rate.")
    exhibit = Exhibit(**{field.name: getattr(old, field.name) for field in fields(Exhibit)})
    with checked_copy(tx.store, old.file) as path:
        info = probed(path, frame_rate)
    clip = _clip(caller, old.file, Purpose.EVIDENCE, replace(exhibit, frame_rate_override=frame_rate), info)
    clip.caller_metadata = old.caller_metadata
    tx.insert(clip)
    return clip


def list_clips(tx: Transaction, caller: Caller, case_id: UUID, paging: Paging) -> Page[Clip]:
    case = readable(tx, caller, Case, case_id)
    return page_of(tx, Clip, paging, Clip.case_id == case.id, Clip.purpose == Purpose.EVIDENCE)


def _clip(caller: Caller, file: File, purpose: Purpose, exhibit: Exhibit, info: "VideoInfo") -> Clip:
    return Clip(
        case_id=file.case_id,
        created_by=caller.id,
        purpose=purpose,
        file=file,
        codec=info.codec,
        width=info.width,
        height=info.height,
        duration=info.duration,
        frame_rate=info.frame_rate,
        timing_source=info.timing,
        **asdict(exhibit),
    )
