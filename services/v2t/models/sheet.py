"""A model's validation sheet, read from its manifest so that the model itself need not be loaded."""

from uuid import UUID

from pydantic import TypeAdapter

from v2t.cases.access import readable
from v2t.errors import ConflictError
from v2t.models.tables import Model
from v2t.models.use import refuse_untrained
from v2t.transaction import Transaction
from v2t.users.service import Caller
from v2t_models.validation.sheet import Sheet

_SHEET = TypeAdapter(Sheet)


def validation_sheet(tx: Transaction, caller: Caller, model_id: UUID) -> Sheet:
    return sheet_of(readable(tx, caller, Model, model_id))


def sheet_of(model: Model) -> Sheet:
    refuse_untrained(model)
    if model.manifest is None:
        raise ConflictError("model_not_trained", "The model is still training. Ask again when it has ended.")
    if "rows" not in (model.manifest["validation"] or {}):
        detail = "An earlier release trained this model, so it has no validation sheet. Train another."
        raise ConflictError("model_format", detail)
    return _SHEET.validate_python(model.manifest["validation"])
