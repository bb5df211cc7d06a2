"""A zip of videos and transcripts to takes: all of them, or none."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from v2t.archives.faults import Fault, MembersError, noting_fault
from v2t.archives.pairing import grouped, is_clutter, is_transcript, pairing_faults
from v2t.archives.zips import Member, members_of
from v2t.clips.footage import Exhibit, checked_footage
from v2t.clips.tables import Purpose
from v2t.enrolments.takes import Speech, Take, checked_speech
from v2t.files.hashes import check_sha256
from v2t.files.service import Draft
from v2t_models.errors import InputError
from v2t_models.language import transcript

MAX_TRANSCRIPTS_BYTES = 10_000_000
"""Of all the transcripts, whose words are held at once."""

NewDraft = Callable[[], Path]


@dataclass(frozen=True)
class Unpacked:
    archive: Draft
    takes: list[Take]
    ignored: list[str]


def unpack(archive: Draft, exhibit: Exhibit, new_draft: NewDraft, max_bytes: int) -> Unpacked:
    """Stream each member into a draft, and check it. The expected hash in `exhibit` is the zip's own."""
    check_sha256(archive, exhibit.expected_sha256)
    exhibit = replace(exhibit, expected_sha256=None, archive_sha256=archive.sha256)
    faults: list[Fault] = []
    with members_of(archive, max_bytes) as members:
        wanted = [member for member in members if not is_clutter(member)]
        _check_amounts(wanted)
        takes = [take for group in grouped(wanted) if (take := _take(group, exhibit, new_draft, faults))]
    if faults:
        raise MembersError(faults)
    return Unpacked(archive, takes, [member.name for member in members if is_clutter(member)])


def _check_amounts(members: Sequence[Member]) -> None:
    if not members:
        raise InputError("empty_archive", "The zip holds no videos or transcripts.")
    sizes = (member.size_bytes for member in members if is_transcript(member))
    if sum(size for size in sizes if size <= transcript.MAX_BYTES) > MAX_TRANSCRIPTS_BYTES:
        detail = f"The zip's transcripts are over {MAX_TRANSCRIPTS_BYTES:,} bytes in all. Send smaller zips."
        raise InputError("archive_too_large", detail)


def _take(group: Sequence[Member], exhibit: Exhibit, new_draft: NewDraft, faults: list[Fault]) -> Take | None:
    """The group's take, or None once all that is wrong with it is in `faults`."""
    if unpaired := list(pairing_faults(group)):
        faults.extend(unpaired)
        return None
    video, said = sorted(group, key=is_transcript)
    footage = speech = None
    with noting_fault(video.name, faults):
        footage = checked_footage(video.unpacked(new_draft()), Purpose.ENROLMENT, exhibit)
    with noting_fault(said.name, faults):
        speech = _speech(said, new_draft)
    return Take(footage, speech) if footage and speech else None


def _speech(member: Member, new_draft: NewDraft) -> Speech:
    if member.size_bytes > transcript.MAX_BYTES:
        raise InputError("bad_transcript", f"The transcript is over {transcript.MAX_BYTES:,} bytes.")
    return checked_speech(member.unpacked(new_draft()))
