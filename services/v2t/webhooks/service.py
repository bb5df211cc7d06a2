"""What an admin does with destinations."""

import base64
import secrets
from uuid import UUID

from sqlalchemy import delete

from v2t.cases.access import readable, require_admin
from v2t.cases.tables import Case
from v2t.paging import Page, Paging, page_of
from v2t.transaction import Transaction
from v2t.users.service import Caller
from v2t.webhooks.addresses import checked_url
from v2t.webhooks.tables import Delivery, Webhook


def new_secret() -> str:
    return f"whsec_{base64.b64encode(secrets.token_bytes(32)).decode()}"


def register(
    tx: Transaction, caller: Caller, url: str, case_id: UUID | None, secret: str, allow_http: bool
) -> Webhook:
    require_admin(caller)
    if case_id:
        tx.deed.case_id = readable(tx, caller, Case, case_id).id
    checked = checked_url(url, allow_http)
    webhook = Webhook(case_id=case_id, created_by=caller.id, url=str(checked), signing_secret=secret)
    tx.insert(webhook)
    tx.deed.details["host"] = checked.netloc.decode()  # The path and query may hold a token.
    return webhook


def list_webhooks(tx: Transaction, caller: Caller, paging: Paging) -> Page[Webhook]:
    require_admin(caller)
    return page_of(tx, Webhook, paging)


def get_webhook(tx: Transaction, caller: Caller, webhook_id: UUID) -> Webhook:
    require_admin(caller)
    webhook = readable(tx, caller, Webhook, webhook_id)
    tx.deed.case_id = webhook.case_id
    return webhook


def remove(tx: Transaction, caller: Caller, webhook_id: UUID) -> None:
    """Its deliveries go with it, sent or not."""
    tx.execute(delete(Webhook).filter_by(id=get_webhook(tx, caller, webhook_id).id))


def list_deliveries(tx: Transaction, caller: Caller, webhook_id: UUID, paging: Paging) -> Page[Delivery]:
    return page_of(tx, Delivery, paging, Delivery.webhook_id == get_webhook(tx, caller, webhook_id).id)
