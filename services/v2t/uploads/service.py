"""An upload's life. Only its creator can touch it, and only while they may write to its case."""

from datetime import UTC, datetime, timedelta
from typing import Any
from uuid import UUID

from sqlalchemy import ColumnElement, func, select, update

from v2t.cases.access import writable
from v2t.cases.tables import Case
from v2t.database import now
from v2t.errors import ConflictError, ForbiddenError, NotFoundError, TooManyError
from v2t.transaction import Transaction
from v2t.uploads.tables import Upload
from v2t.users.service import Caller
from v2t.users.tables import User
from v2t_models.errors import InputError

KEPT_FOR = timedelta(hours=24)
"""After the last byte that arrived."""
_LONG_AGO = datetime(2000, 1, 1, tzinfo=UTC)


def begin(
    tx: Transaction,
    caller: Caller,
    case_id: UUID,
    size_bytes: int,
    filename: str | None,
    tus_metadata: str,
    max_open: int,
) -> Upload:
    case = writable(tx, caller, Case, case_id)
    tx.lock(tx.get_one(User, caller.id))
    open_ones = select(func.count()).where(Upload.created_by == caller.id, Upload.expires_at > now())
    if tx.execute(open_ones).scalar_one() >= max_open:
        detail = f"You have {max_open:,} uploads that are unfinished or unused. Use or delete one first."
        raise TooManyError("too_many_uploads", detail, retry_seconds=30)
    upload = Upload(
        case_id=case.id,
        created_by=caller.id,
        size_bytes=size_bytes,
        filename=filename,
        tus_metadata=tus_metadata,
        expires_at=now() + KEPT_FOR,
    )
    tx.insert(upload)
    return upload


def own(tx: Transaction, caller: Caller, upload_id: UUID) -> Upload:
    upload = writable(tx, caller, Upload, upload_id)
    if upload.expires_at <= now():
        raise NotFoundError("upload")
    if upload.created_by != caller.id:
        raise ForbiddenError("not_your_upload", "Only the user who began an upload can continue or use it.")
    return upload


def cancel(tx: Transaction, caller: Caller, upload_id: UUID) -> Upload:
    upload = own(tx, caller, upload_id)
    upload.expires_at = _LONG_AGO
    return upload


def consume(tx: Transaction, upload_id: UUID) -> None:
    """The last step of the transaction that makes records of the upload, so that it is used once."""
    case_id, upload = tx.deed.case, tx.get(Upload, upload_id)
    if upload is None or not change(tx, upload_id, expires_at=_LONG_AGO):
        raise ConflictError("upload_ended", "The upload was used or deleted by another request.")
    if upload.case_id != case_id:
        raise InputError("different_cases", "The upload was begun in another case. Upload it to this one.")
    tx.deed.details["upload"] = str(upload_id)


def change(tx: Transaction, upload_id: UUID, *conditions: ColumnElement[bool], **values: Any) -> bool:
    """One atomic statement. False if the upload has ended, or a condition fails."""
    statement = update(Upload).where(Upload.id == upload_id, Upload.expires_at > now(), *conditions)
    return tx.connection().execute(statement.values(values)).rowcount > 0
