from datetime import datetime
from typing import Annotated
from uuid import UUID

from fastapi import Query
from pydantic import Field, StringConstraints

from v2t.webhooks.tables import DeliveryStatus
from v2t_api.lists import Listing, Paged
from v2t_api.schemas import STORABLE, Input, Record


class NewWebhook(Input):
    url: Annotated[str, StringConstraints(strip_whitespace=True, max_length=2000), STORABLE] = Field(
        description="It must use https, unless it is loopback or the operator allows plain http."
    )
    case_id: UUID | None = Field(default=None, description="By default, it hears of every case.")


class Webhook(Record):
    created_by: UUID
    url: str
    case_id: UUID | None
    disabled_at: datetime | None = Field(description="When it answered 410. It is sent nothing more.")


class RegisteredWebhook(Webhook):
    secret: str | None = Field(
        default=None, description="For checking signatures. It is shown once: a replayed reply has null."
    )


class Delivery(Record):
    """Its `id` is the `webhook-id` header."""

    job_id: UUID
    type: str = Field(description="The job's kind and status, such as `transcription.succeeded`.")
    status: DeliveryStatus
    attempts: int
    next_attempt_at: datetime | None
    last_attempt_at: datetime | None
    last_http_status: int | None
    last_fault: str | None = Field(
        description="Why no status came: `timeout`, `connection`, `tls`, `unknown_host` or `refused_address`."
    )


class WebhookListing(Listing):
    case_id: UUID | None = None


class DeliveryListing(Paged):
    status: DeliveryStatus | None = None
    job_id: UUID | None = None


WebhooksListed = Annotated[WebhookListing, Query()]
DeliveriesListed = Annotated[DeliveryListing, Query()]
