from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeVar
from uuid import UUID

from v2t.cases.access import readable
from v2t.clips.targets import Target
from v2t.examinations.tables import Examination
from v2t.models.use import clips_of, laid_over, usable_model
from v2t.transaction import Transaction
from v2t.users.service import Caller
from v2t.validations.service import check_validation
from v2t.validations.tables import Validation
from v2t_models.language.lexicon import Pronunciations

Kind = TypeVar("Kind", bound=Examination)


@dataclass(frozen=True)
class Reader:
    """What the footage is to be read with."""

    model_id: UUID
    validation_id: UUID | None
    pronunciations: Pronunciations


def new_examination(
    tx: Transaction, caller: Caller, table: type[Kind], reader: Reader, targets: Sequence[Target]
) -> Kind:
    """Check what all kinds share, and give the job for its own service to fill in and submit.

    It waits for its validation, if it has one, as that in turn waits for the model.
    """
    model = usable_model(tx, caller, reader.model_id)
    clips = clips_of(tx, caller, model, targets)
    if reader.validation_id is not None:
        check_validation(readable(tx, caller, Validation, reader.validation_id), model, clips)
    return table(
        case_id=model.case_id,
        created_by=caller.id,
        waits_for_id=reader.validation_id or model.id,
        model_id=model.id,
        validation_id=reader.validation_id,
        pronunciations=laid_over(model, reader.pronunciations),
    )
