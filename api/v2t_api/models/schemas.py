from typing import Annotated, Any
from uuid import UUID

from pydantic import BaseModel, ConfigDict, Discriminator, Field, Tag

from v2t_api.schemas import File, Input, Job, Name, Pronunciations
from v2t_models.recipe import RECIPES, Recipe
from v2t_models.validation.sheet import Sheet

# The discriminator keeps the error for a faulty object free of "should be a string".
NameOrRecipe = Annotated[
    Annotated[Name, Tag("name")] | Annotated[Recipe, Tag("object")],
    Discriminator(lambda recipe: "name" if isinstance(recipe, str) else "object"),
]


class NewModel(Input):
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


class ModelSummary(Job):
    subject_id: UUID
    recipe: dict[str, Any]
    match_clip_id: UUID | None
    match_face_id: UUID | None
    file: File | None


class Manifest(BaseModel):
    model_config = ConfigDict(extra="allow")

    validation: Sheet | dict[str, Any] | None = Field(
        union_mode="left_to_right", description="The sheet. A model from a release before sheets has none."
    )


class Model(ModelSummary):
    pronunciations: dict[str, list[str]]
    manifest: Manifest | None = Field(
        description="What the model was made from. `left_out` names each enrolment or stretch not used."
    )
