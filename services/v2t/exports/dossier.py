"""All that one export says, read beforehand so that no connection is held while it is written."""

from dataclasses import dataclass, replace
from datetime import datetime
from functools import cached_property
from typing import Self
from uuid import UUID

from v2t.clips.tables import Clip
from v2t.exports.findings import Examined, Look, Mark
from v2t.exports.remarks import Remark
from v2t.exports.writing import moment
from v2t_models.errors import InputError
from v2t_models.results import Gap


@dataclass(frozen=True)
class Dossier:
    job: Examined
    looks: tuple[Look, ...]
    marks: tuple[Mark, ...]
    remarks: tuple[Remark, ...]
    exporter: str
    at: datetime

    @property
    def kind(self) -> str:
        return self.job.kind

    @property
    def origin(self) -> str:
        return f"From v2t {self.kind} {self.job.id}. Exported by {self.exporter} at {moment(self.at)}."

    @cached_property
    def clips(self) -> dict[UUID, Clip]:
        return {look.clip.id: look.clip for look in self.looks}

    @cached_property
    def clip_names(self) -> dict[UUID, str]:
        """Short, and unlike exhibit references never the same."""
        return {clip_id: f"Clip {number}" for number, clip_id in enumerate(self.clips, 1)}

    def look_at(self, mark: Mark) -> Look:
        """The target that it was found in."""
        looks = (look for look in self.looks if look.clip.id == mark.clip_id)
        return min(
            looks,
            key=lambda look: (
                mark.face_id not in (look.face_ids or (None,)),
                not look.reach.start <= mark.middle <= look.reach.end,
            ),
        )

    def of_clip(self, clip_id: UUID | None) -> Self:
        """For a format that has one time axis. The properties below hold only after this."""
        if clip_id not in self.clips and (clip_id or len(self.clips) > 1):
            detail = f"This format shows one clip. Give as `clip_id` one that the {self.kind} covers."
            raise InputError("clip_not_chosen", detail)
        chosen = clip_id or self.looks[0].clip.id
        looks = tuple(look for look in self.looks if look.clip.id == chosen)
        if len({frozenset(look.face_ids) for look in looks}) > 1:
            detail = "This format cannot say which of the clip's faces a hit is on. Use csv, json or pdf."
            raise InputError("format_does_not_fit", detail)
        return replace(
            self,
            looks=looks,
            marks=tuple(mark for mark in self.marks if mark.clip_id == chosen),
            remarks=tuple(remark for remark in self.remarks if remark.clip_id == chosen),
        )

    @cached_property
    def span(self) -> tuple[float, float]:
        """Seconds. A word at the edge of a range can reach beyond it."""
        stretches = [(look.reach.start, look.reach.end) for look in self.looks]
        starts, ends = zip(*stretches, *((mark.start, mark.end) for mark in self.marks), strict=True)
        return min(starts), max(ends)

    @property
    def gaps(self) -> list[Gap]:
        return list(dict.fromkeys(gap for look in self.looks for gap in look.reach.unread))

    @property
    def unexamined(self) -> list[Gap]:
        """What lies between a search's targets."""
        between, reached = [], None
        for start, end in sorted((look.reach.start, look.reach.end) for look in self.looks):
            if reached is not None and start > reached:
                between.append(Gap(reached, start, "not_searched"))
            reached = max(end, reached or 0)
        return between
