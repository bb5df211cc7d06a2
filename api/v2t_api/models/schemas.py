from typing import Annotated, Any
from uuid import UUID

from pydantic import BaseModel, ConfigDict, Discriminator, Field, Tag

from v2t.models.pairs import MAX_PAIRS, AskedPair
from v2t_api.examinations import ChosenFace, OfFace
from v2t_api.metadata import NewLabelled
from v2t_api.provenance import Sealed, Traced
from v2t_api.schemas import File, Input, Job, Name, Pronunciations
from v2t_models.limits import MAX_SPAN_SECONDS
from v2t_models.recipe import RECIPES, Recipe
from v2t_models.validation.sheet import Sheet

# The discriminator keeps the error for a faulty object free of "should be a string".
NameOrRecipe = Annotated[
    Annotated[Name, Tag("name")] | Annotated[Recipe, Tag("object")],
    Discriminator(lambda recipe: "name" if isinstance(recipe, str) else "object"),
]


class NewPair(ChosenFace):
    enrolment_id: UUID
    clip_id: UUID = Field(description="Another camera's clip of the same moments. The face is in this clip.")
    offset: float | None = Field(
        default=None,
        ge=-MAX_SPAN_SECONDS,
        le=MAX_SPAN_SECONDS,
        description="Roughly the seconds to add to a time in the enrolment to get that in the clip.",
    )

    @property
    def asked(self) -> AskedPair:
        return AskedPair(self.enrolment_id, self.clip_id, self.faces, self.offset)


class Pair(OfFace):
    enrolment_id: UUID
    offset: float | None = Field(description="As it was given. The manifest has the one that was found.")


class NewModel(NewLabelled, Input):
    model_config = ConfigDict(json_schema_extra={"examples": [{"recipe": "default"}]})

    recipe: NameOrRecipe | None = Field(
        default=None, description=f"An object, or one of: {', '.join(RECIPES)}."
    )
    pronunciations: Pronunciations | None = None
    match_clip_id: UUID | None = Field(
        default=None, description="Train for the picture quality of this clip."
    )
    match_face_id: UUID | None = Field(
        default=None, description="Needed when that clip shows several faces at once."
    )
    pairs: Annotated[list[NewPair], Field(max_length=MAX_PAIRS)] | None = Field(
        default=None, description="Simultaneous recordings, from which mappings between views are learned."
    )


class ModelSummary(Sealed, Job):
    subject_id: UUID
    recipe: dict[str, Any]
    match_clip_id: UUID | None
    match_face_id: UUID | None
    file: File | None
    enrolment_sha256: str | None = Field(description="One hash for all the footage and words it was given.")


class Manifest(BaseModel):
    model_config = ConfigDict(extra="allow")

    validation: Sheet | dict[str, Any] | None = Field(
        union_mode="left_to_right", description="The sheet. A model from a release before sheets has none."
    )


class Model(Traced, ModelSummary):
    pronunciations: dict[str, list[str]]
    key_frame_ids: list[UUID] = Field(description="Those on offer. The manifest names those that were used.")
    pairs: list[Pair]
    manifest: Manifest | None = Field(
        description="What the model was made from. `left_out` names each enrolment or stretch not used."
    )
