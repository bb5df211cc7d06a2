from datetime import datetime
from typing import Annotated
from uuid import UUID

from fastapi import Path
from pydantic import BaseModel, Field

from v2t_api.metadata import NewLabelled
from v2t_api.schemas import CaseRecord, Input, Job
from v2t_models.tracking.points import Point, Points
from v2t_models.tracking.points import Suggestion as Suggested

FrameNumber = Annotated[int, Path(ge=0, lt=2**31, description="Counted from 0.")]


class NewLandmarks(Input):
    points: list[Point | None] = Field(
        max_length=1000,
        description="`[x, y]` in displayed pixels, where the top left pixel's centre is `[0, 0]`, or null if "
        "hidden. They are in the order of `GET /v1/landmarks/layout`, or of the 68-point iBUG layout.",
    )


class KeyFrame(CaseRecord):
    clip_id: UUID
    frame: int
    time: float
    points: Points = Field(description="In v2t's layout, whichever was sent.")
    withdrawn_at: datetime | None
    withdrawn_by: UUID | None
    supersedes_id: UUID | None = Field(description="The key frame that this one corrects.")


class Landmark(BaseModel):
    name: str = Field(description="Right and left are the person's own.")
    twin: str | None = Field(description="Its mirror image. One of the two may be hidden.")
    optional: bool = Field(description="It marks no feature, and is placed from the others if it is null.")
    sub_models: list[str]
    ibug: dict[int, float] = Field(description="Its weights on the iBUG points, which are numbered from 1.")


class Layout(BaseModel):
    items: list[Landmark]
    next: None = Field(default=None, description="The layout is always one page.")


def described_layout() -> Layout:
    from v2t_models.tracking import layout  # Late, so that the API starts without OpenCV.

    return Layout(
        items=[
            Landmark(
                name=each.name,
                twin=each.twin if each.half_width else None,
                optional=each.between is not None,
                sub_models=layout.sub_models_of(place),
                ibug=each.ibug,
            )
            for place, each in enumerate(layout.LAYOUT)
        ]
    )


class NewSuggestion(NewLabelled, Input):
    count: int = Field(default=20, ge=1, le=100, description="The most frames to suggest.")


class Suggestion(Job):
    enrolment_id: UUID
    count: int
    items: list[Suggested] = Field(
        description="`points` is the generic model's, or null. None is learned from until it is `PUT`."
    )
