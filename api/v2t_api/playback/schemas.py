from typing import Annotated
from uuid import UUID

from fastapi import Path, Query
from pydantic import Field

from v2t_api.examinations import MAX_FACES, OfFace
from v2t_api.schemas import Job
from v2t_models.playback.parts import MAX_PARTS, MOUTH_VIEW_SIZE, OVERLAP_SECONDS, PART_SECONDS, Copy, Mouth

PartNumber = Annotated[
    int,
    Path(
        ge=0,
        lt=MAX_PARTS,
        description=f"Part n starts at {PART_SECONDS} n seconds, and lasts {PART_SECONDS + OVERLAP_SECONDS}.",
    ),
]
TrackingModel = Annotated[
    UUID | None, Query(description="Without one, the landmarks are the generic model's.")
]
TrackedFaces = Annotated[
    list[UUID],
    Query(
        default_factory=list, max_length=MAX_FACES, description="Repeat it for each of the person's tracks."
    ),
]


class Playback(Job):
    clip_id: UUID
    part: int
    frames: Copy | None = Field(description="What the video holds, once the job has succeeded.")


class MouthTrack(OfFace, Job):
    part: int
    model_id: UUID | None
    view_size: tuple[int, int] = Field(default=MOUTH_VIEW_SIZE, description="Of the stabilised view.")
    mouths: list[Mouth] = Field(description="One for each frame in which the face was found.")
