"""An upload's bytes. They are durable in the store before its row counts them."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from uuid import UUID, uuid4

from sqlalchemy import delete, select

from v2t.database import now
from v2t.errors import ConflictError
from v2t.files.service import Draft
from v2t.files.store import PIECE_SUFFIX, Store
from v2t.runtime import Runtime
from v2t.transaction import Transaction
from v2t.uploads.service import KEPT_FOR, change, own
from v2t.uploads.tables import Piece, Upload
from v2t.users.service import Caller


def awaiting(tx: Transaction, caller: Caller, upload_id: UUID, offset: int) -> Upload:
    """The upload, if its next byte is at this offset."""
    upload = own(tx, caller, upload_id)
    if upload.received_bytes != offset:
        raise _wrong_offset()
    return upload


def add_piece(
    tx: Transaction, caller: Caller, upload_id: UUID, offset: int, draft: Path, until_commit: ExitStack
) -> Upload:
    """Of requests that race, one is counted, and the bytes of the others are never part of the file."""
    upload, end = awaiting(tx, caller, upload_id, offset), offset + draft.stat().st_size
    first = tx.get(Piece, (upload_id, 0))
    with _explained():
        append = until_commit.enter_context(tx.store.growing(first.key)) if first else None
        if append:
            if tx.scalar(select(Upload.received_bytes).filter_by(id=upload_id)) != offset:
                raise _wrong_offset()
            append(offset, draft)
    if not append:
        key = f"{upload.case_id}/{upload_id}.{uuid4().hex}{PIECE_SUFFIX}"
        tx.stored_keys.append(key)
        tx.store.put(key, draft)
    if not change(
        tx, upload_id, Upload.received_bytes == offset, received_bytes=end, expires_at=now() + KEPT_FOR
    ):
        raise _wrong_offset()
    if not append:
        tx.add(Piece(upload_id=upload_id, start=offset, key=key))
    tx.refresh(upload)
    return upload


def finished(tx: Transaction, caller: Caller, upload_id: UUID) -> tuple[Upload, list[str]]:
    """With its pieces' keys, in order."""
    upload = own(tx, caller, upload_id)
    if not upload.is_finished:
        detail = f"Only {upload.received_bytes:,} of the upload's {upload.size_bytes:,} bytes have arrived."
        raise ConflictError("upload_unfinished", f"{detail} Send the rest first.")
    return upload, list(tx.scalars(select(Piece.key).filter_by(upload_id=upload_id).order_by(Piece.start)))


def as_draft(store: Store, upload: Upload, keys: list[str], drafts: ExitStack) -> Draft:
    """The whole file. The pieces stay, whatever becomes of the draft."""
    with _explained():
        draft = Draft.of(drafts.enter_context(store.joined(keys) if keys else store.draft()), upload.filename)
        if draft.size_bytes != upload.size_bytes:
            raise FileNotFoundError
    return draft


def remove(runtime: Runtime, upload: Upload) -> None:
    """For one that has ended. The store is listed, as a killed process may have left a piece with no row."""
    for key in list(runtime.store.keys(upload.case_id, f"{upload.id}.")):
        runtime.store.delete(key)
    with runtime.transaction() as tx:
        tx.execute(delete(Piece).filter_by(upload_id=upload.id))
        tx.execute(delete(Upload).filter_by(id=upload.id))


def remove_expired(runtime: Runtime) -> None:
    with runtime.transaction() as tx:
        expired = tx.scalars(select(Upload).where(Upload.expires_at <= now()).limit(100)).all()
    for upload in expired:
        remove(runtime, upload)


def _wrong_offset() -> ConflictError:
    return ConflictError(
        "wrong_offset", "The upload is at another offset. Ask with HEAD, and go on from there."
    )


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except BlockingIOError:
        raise _wrong_offset() from None
    except FileNotFoundError:
        detail = "The upload's bytes are no longer stored. Delete it, and begin another."
        raise ConflictError("upload_lost", detail) from None
