"""Evidence that the model was given to learn from."""

from collections.abc import Iterable
from functools import cache
from uuid import UUID

from sqlalchemy import Select, bindparam, select

from v2t.clips.tables import Clip
from v2t.enrolments.tables import Enrolment
from v2t.files.tables import File
from v2t.models.tables import Model, ModelPair
from v2t.transaction import Transaction


def enrolled_among(tx: Transaction, model_id: UUID, clip_ids: Iterable[UUID]) -> set[UUID]:
    """The clips with the bytes of one of the model's enrolments or pairs, as a second upload has a new id."""
    return set(tx.scalars(_enrolled(), {"model_id": model_id, "ids": list(set(clip_ids))}))


@cache
def _enrolled() -> Select[UUID]:
    model_id = bindparam("model_id", type_=Model.id.type)
    enrolled = select(File.sha256).select_from(Model).join(Model.enrolments).join(Enrolment.clip)
    hashes = enrolled.join(Clip.file).where(Model.id == model_id).correlate(None)
    paired = select(File.sha256).select_from(ModelPair).join(ModelPair.clip).join(Clip.file)
    hashes_of_pairs = paired.where(ModelPair.model_id == model_id).correlate(None)
    clips = select(Clip.id).join(Clip.file).where(Clip.id.in_(bindparam("ids", expanding=True)))
    return clips.where(File.sha256.in_(hashes) | File.sha256.in_(hashes_of_pairs))
