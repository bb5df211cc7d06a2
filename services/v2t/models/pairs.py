"""Other cameras' clips of a model's enrolments, from which its mappings between views are learned."""

from collections.abc import Sequence
from typing import NamedTuple
from uuid import UUID

from v2t.cases.access import all_readable
from v2t.clips.tables import Clip
from v2t.clips.targets import naming_clip
from v2t.enrolments.tables import Enrolment
from v2t.models.tables import ModelPair
from v2t.surveys.service import chosen_faces
from v2t.transaction import Transaction
from v2t.users.service import Caller
from v2t_models.errors import InputError

MAX_PAIRS = 100


class AskedPair(NamedTuple):
    enrolment_id: UUID
    clip_id: UUID
    face_ids: tuple[UUID, ...] = ()
    offset: float | None = None


def checked_pairs(
    tx: Transaction, caller: Caller, asked: Sequence[AskedPair], enrolments: Sequence[Enrolment]
) -> list[ModelPair]:
    """`enrolments` are those that the model will learn from."""
    cases = {each.id: each.case_id for each in enrolments}
    if len({(each.enrolment_id, each.clip_id) for each in asked}) < len(asked):
        raise InputError("invalid_request", "The same enrolment and clip are paired twice.")
    for pair, clip in zip(
        asked, all_readable(tx, caller, Clip, [each.clip_id for each in asked]), strict=True
    ):
        if pair.enrolment_id not in cases:
            detail = f"Enrolment {pair.enrolment_id} is not one of the subject's that are ready for training."
            raise InputError("unusable_pair", detail)
        with naming_clip(clip.id):
            if clip.case_id != cases[pair.enrolment_id]:
                raise InputError(
                    "different_cases", "An enrolment is paired only with a clip of its own case."
                )
            chosen_faces(tx, clip.id, pair.face_ids)
    return [ModelPair(position=position, **pair._asdict()) for position, pair in enumerate(asked)]
