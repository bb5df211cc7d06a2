"""An export in three steps: gather in one transaction, write with none, and log it in another."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from v2t.cases.access import readable
from v2t.database import now
from v2t.exports.background import Background, background_of
from v2t.exports.dossier import Dossier
from v2t.exports.findings import Examined, looks_of, marks_of
from v2t.exports.formats import FITTING, OF_ONE_CLIP, REPORTS, Format
from v2t.exports.remarks import remarks_of, with_disputes
from v2t.exports.writing import short_id
from v2t.files.service import Draft
from v2t.jobs.service import require_result
from v2t.reviews.service import Opinions, opinions_on
from v2t.transaction import Transaction
from v2t.transcriptions.tables import Level
from v2t.users.service import Caller
from v2t_models.errors import InputError

Json = dict[str, Any]
_OPTIONS = {"level": (Format.SLF,), "start": (Format.MP4,), "end": (Format.MP4,), "clip_id": OF_ONE_CLIP}


@dataclass(frozen=True)
class Order:
    table: type[Examined]
    job_id: UUID
    format: Format
    level: Level | None = None
    start: float | None = None
    end: float | None = None
    clip_id: UUID | None = None


@dataclass(frozen=True)
class Gathered:
    order: Order
    dossier: Dossier
    background: Background | None
    """Only for a report."""
    shown: Json
    """The result and the opinions as the API gives them, for the formats that hold those."""

    @property
    def filename(self) -> str:
        """It holds no user's text."""
        order, dossier = self.order, self.dossier
        level = f"-{order.level or Level.WORD}" * (order.format is Format.SLF)
        clip = f"-clip-{short_id(order.clip_id)}" if order.clip_id else ""
        name = f"machine-lip-reading-{dossier.kind}-{short_id(dossier.job.id)}"
        return f"{name}{clip}{level}.{order.format.suffix}"


def exportable(tx: Transaction, caller: Caller, order: Order) -> Examined:
    job = readable(tx, caller, order.table, order.job_id)
    if order.format not in FITTING[job.kind]:
        detail = (
            f"A {job.kind} cannot be given as {order.format}. Use one of: {', '.join(FITTING[job.kind])}."
        )
        raise InputError("format_does_not_fit", detail)
    for name, formats in _OPTIONS.items():
        if getattr(order, name) is not None and order.format not in formats:
            raise InputError("invalid_request", f"`{name}` applies only to: {', '.join(formats)}.")
    require_result(job)
    return job


def gather(
    tx: Transaction, caller: Caller, order: Order, show: Callable[[Examined, Opinions], Json]
) -> Gathered:
    job = exportable(tx, caller, order)
    opinions = opinions_on(tx, job)
    looks, marks = looks_of(job), marks_of(job)
    remarks = tuple(remarks_of(opinions, looks, marks))
    dossier = Dossier(job, looks, tuple(with_disputes(marks, opinions.reviews)), remarks, caller.name, now())
    return Gathered(
        order,
        dossier.of_clip(order.clip_id) if order.format in OF_ONE_CLIP else dossier,
        background_of(tx, dossier) if order.format in REPORTS else None,
        show(job, opinions) if order.format in (Format.JSON, Format.ZIP) else {},
    )


def record_export(tx: Transaction, caller: Caller, order: Order, file: Draft) -> None:
    """The entry has the file's hash, so that a copy can later be shown to be what the service gave."""
    readable(tx, caller, order.table, order.job_id)
    tx.deed.details |= {"format": order.format.value, "sha256": file.sha256, "size_bytes": file.size_bytes}
