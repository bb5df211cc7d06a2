"""Events wait in a table until a destination takes them. Any number of couriers may work on it."""

import json
import random
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import timedelta
from typing import Any
from uuid import UUID

from sqlalchemy import bindparam, delete, exists, insert, select, update

from v2t.audit.deeds import Deed
from v2t.database import now
from v2t.jobs.tables import Job
from v2t.transaction import Transaction
from v2t.webhooks.tables import Delivery, DeliveryStatus, Webhook

RETRY_SECONDS = (5, 60, 300, 1800, *(3600 * hours for hours in (2, 5, 10, 14, 20, 24)))
KEPT_FOR = timedelta(days=30)
_JITTER = 0.1
_GONE = 410
_RELATED = ("case_id", "subject_id", "enrolment_id", "clip_id", "model_id")
_LISTENING = (
    select(Webhook.id)
    .where(
        Webhook.disabled_at.is_(None), Webhook.case_id.is_(None) | (Webhook.case_id == bindparam("case_id"))
    )
    .with_for_update(read=True, key_share=True)
)


@dataclass(frozen=True)
class Message:
    """One attempt at a delivery."""

    id: UUID
    webhook_id: UUID
    attempt: int
    body: bytes
    url: str = field(repr=False)
    secret: str = field(repr=False)


@dataclass(frozen=True)
class Answer:
    """An HTTP status, or the fault that kept it from coming."""

    http_status: int | None = None
    fault: str | None = None
    retry_after: int = 0

    @property
    def is_success(self) -> bool:
        return 200 <= (self.http_status or 0) < 300


def queue_event(tx: Transaction, job_id: UUID, case_id: UUID, event_type: str) -> None:
    """The lock keeps a destination that is being deleted from failing the job's own transaction."""
    event = {"job_id": job_id, "type": event_type, "next_attempt_at": now()}
    if webhook_ids := tx.scalars(_LISTENING, {"case_id": case_id}).all():
        tx.execute(insert(Delivery), [event | {"webhook_id": each} for each in webhook_ids])


def destinations_due(tx: Transaction) -> Sequence[UUID]:
    is_due = exists().where(Delivery.webhook_id == Webhook.id, Delivery.next_attempt_at <= now())
    return tx.scalars(select(Webhook.id).where(is_due)).all()


def claim(tx: Transaction, webhook_id: UUID, seconds: float) -> Message | None:
    """Take the event that has been due longest. If it is not settled in time, it is due again."""
    due = select(Delivery.id).where(Delivery.webhook_id == webhook_id, Delivery.next_attempt_at <= now())
    first = due.order_by(Delivery.next_attempt_at).limit(1).with_for_update(skip_locked=True)
    lost_at = now() + timedelta(seconds=seconds)
    delivery = tx.scalar(
        update(Delivery)
        .where(Delivery.id == first.correlate(None).scalar_subquery())
        .values(attempts=Delivery.attempts + 1, last_attempt_at=now(), next_attempt_at=lost_at)
        .returning(Delivery)
    )
    if delivery is None:
        return None
    webhook, body = tx.get_one(Webhook, webhook_id), _body(tx, delivery)
    return Message(delivery.id, webhook_id, delivery.attempts, body, webhook.url, webhook.signing_secret)


def settle(tx: Transaction, message: Message, answer: Answer) -> None:
    """An attempt that another has overtaken changes nothing."""
    if answer.http_status == _GONE:
        _disable(tx, message.webhook_id)
    values: dict[str, Any] = {"last_http_status": answer.http_status, "last_fault": answer.fault}
    if answer.is_success:
        values |= {"status": DeliveryStatus.DELIVERED, "next_attempt_at": None}
    elif answer.http_status == _GONE or message.attempt > len(RETRY_SECONDS):
        values |= {"status": DeliveryStatus.FAILED, "next_attempt_at": None}
    else:
        values |= {"status": DeliveryStatus.PENDING, "next_attempt_at": now() + _delay(message, answer)}
    tx.execute(update(Delivery).filter_by(id=message.id, attempts=message.attempt).values(values))


def forget_old_deliveries(tx: Transaction) -> None:
    is_old = Delivery.created_at < now() - KEPT_FOR
    tx.execute(delete(Delivery).where(is_old, Delivery.status != DeliveryStatus.PENDING))


def _body(tx: Transaction, delivery: Delivery) -> bytes:
    """Ids and the status. A job that has ended never changes, so every attempt has the same bytes."""
    kind = tx.execute(select(Job.kind).filter_by(id=delivery.job_id)).scalar_one()
    table = Job.__mapper__.polymorphic_map[kind]
    names = [name for name in ("id", "kind", "status", *_RELATED) if name in table.column_attrs]
    columns = (getattr(table.class_, name) for name in names)
    row = tx.execute(select(*columns).where(table.class_.id == delivery.job_id)).one()
    data = dict(zip(names, row, strict=True))
    event = {"type": delivery.type, "timestamp": delivery.created_at.isoformat(), "data": data}
    return json.dumps(event, separators=(",", ":"), default=str).encode()


def _delay(message: Message, answer: Answer) -> timedelta:
    planned = RETRY_SECONDS[message.attempt - 1] * random.uniform(1, 1 + _JITTER)
    return timedelta(seconds=max(planned, min(answer.retry_after, RETRY_SECONDS[-1])))


def _disable(tx: Transaction, webhook_id: UUID) -> None:
    disabling = update(Webhook).filter_by(id=webhook_id, disabled_at=None).values(disabled_at=now())
    if webhook := tx.scalar(disabling.returning(Webhook)):
        tx.log(Deed("disable_webhook", case_id=webhook.case_id, record_id=webhook_id))
    pending = update(Delivery).filter_by(webhook_id=webhook_id, status=DeliveryStatus.PENDING)
    tx.execute(pending.values(status=DeliveryStatus.FAILED, next_attempt_at=None))
