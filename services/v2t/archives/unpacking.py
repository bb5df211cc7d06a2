"""A zip of videos and transcripts to takes: all of them, or none."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from v2t.archives.faults import Fault, MembersError, noting_fault
from v2t.archives.pairing import is_clutter, is_named_as_video, is_transcript, paired
from v2t.archives.zips import Member, members_of
from v2t.clips.footage import Exhibit, Footage, checked_footage
from v2t.clips.tables import Purpose
from v2t.enrolments.choices import Choice
from v2t.enrolments.takes import Take, checked_speech
from v2t.files.hashes import check_sha256
from v2t.files.service import Draft
from v2t_models.errors import InputError
from v2t_models.transcripts import formats

MAX_TRANSCRIPTS_BYTES = 200_000_000
MAX_TRANSCRIPTS_CHARACTERS = 10_000_000
"""Of all the transcripts' text, whose words are held at once."""

NewDraft = Callable[[], Path]


@dataclass(frozen=True)
class Unpacked:
    archive: Draft
    takes: list[Take]
    ignored: list[str]


def unpack(
    archive: Draft,
    exhibit: Exhibit,
    new_draft: NewDraft,
    max_bytes: int,
    speaker: str | None = None,
    subject_label: str | None = None,
) -> Unpacked:
    """Stream each member into a draft, and check it. The expected hash in `exhibit` is the zip's own."""
    check_sha256(archive, exhibit.expected_sha256)
    exhibit = replace(exhibit, expected_sha256=None, archive_sha256=archive.sha256)
    faults: list[Fault] = []
    with members_of(archive, max_bytes) as members:
        wanted = [member for member in members if not is_clutter(member)]
        transcripts = list(filter(is_transcript, wanted))
        sizes = (member.size_bytes for member in transcripts if member.size_bytes <= formats.MAX_BYTES)
        _check_total(sum(sizes), MAX_TRANSCRIPTS_BYTES, "bytes")
        videos = _videos(
            [member for member in wanted if not is_transcript(member)], exhibit, new_draft, faults
        )
        pairing = paired(list(videos), transcripts)
        takes, characters = [], 0
        for video, said in pairing.pairs:
            with noting_fault(said.name, faults):
                formats.check_size(said.size_bytes)
                speech = checked_speech(said.unpacked(new_draft()), speaker, subject_label)
                characters += len(speech.read.text)
                if footage := videos[video]:
                    takes.append(Take(footage, speech, Choice(speaker)))
            _check_total(characters, MAX_TRANSCRIPTS_CHARACTERS, "characters")
    if faults or pairing.faults:
        raise MembersError(faults + pairing.faults)
    if not takes:
        raise InputError("empty_archive", "The zip holds no videos or transcripts.")
    used = {member for pair in pairing.pairs for member in pair}
    return Unpacked(archive, takes, [member.name for member in members if member not in used])


def _check_total(total: int, limit: int, unit: str) -> None:
    if total > limit:
        detail = f"The zip's transcripts are over {limit:,} {unit} in all. Send smaller zips."
        raise InputError("archive_too_large", detail)


def _videos(
    members: Sequence[Member], exhibit: Exhibit, new_draft: NewDraft, faults: list[Fault]
) -> dict[Member, Footage | None]:
    """Judged by content. A video at fault has None, and what is no video at all is left out."""
    videos: dict[Member, Footage | None] = {}
    for member in members:
        try:
            videos[member] = checked_footage(member.unpacked(new_draft()), Purpose.ENROLMENT, exhibit)
        except InputError as error:
            if error.code not in ("not_video", "empty_file") or is_named_as_video(member):
                videos[member] = None
                faults.append(Fault(member.name, error.code, error.detail))
    return videos
