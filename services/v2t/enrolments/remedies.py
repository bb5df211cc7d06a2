"""The calls that mend an enrolment, which the lip reader does not know."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from uuid import UUID

from v2t_models.language.text import some_of
from v2t_models.results import LeftOut

CHOOSE_FACE = (
    "Find the subject in GET /v1/clips/{id}/faces, using the enrolment's `clip.id`, and send that `face_id` "
    "to POST /v1/enrolments/{id}/correct."
)

_NAMED = 10


def wants_a_face(left_out: LeftOut) -> bool:
    return left_out.code == "face_not_chosen"


def with_remedies(left_out: Iterable[LeftOut]) -> tuple[LeftOut, ...]:
    return tuple(
        replace(each, detail=f"{each.detail} {CHOOSE_FACE}") if wants_a_face(each) else each
        for each in left_out
    )


def confirm_drafts(draft_ids: Sequence[UUID]) -> str:
    return (
        f"Drafts are not used until they are confirmed: {named(draft_ids)}. Correct the text of "
        "GET /v1/enrolments/{id}/draft, and send it to POST /v1/enrolments/{id}/confirm."
    )


def named(enrolment_ids: Sequence[UUID]) -> str:
    return some_of([str(each) for each in enrolment_ids], _NAMED)
