from uuid import UUID

from v2t.cases.access import require_admin
from v2t.webhooks import service
from v2t_api.guard import Calling, guarded_router
from v2t_api.schemas import Page
from v2t_api.webhooks.schemas import (
    DeliveriesListed,
    Delivery,
    NewWebhook,
    RegisteredWebhook,
    Webhook,
    WebhooksListed,
)

router = guarded_router("Webhooks")


@router.post("/webhooks", status_code=201)
async def register_webhook(body: NewWebhook, call: Calling) -> RegisteredWebhook:
    """Admins only. From now on the URL is told of each job that ends, by ids and status alone."""
    await call.check(lambda _, caller: require_admin(caller))  # A replay would not reach the service's check.
    secret, allow_http = service.new_secret(), call.runtime.settings.webhook_allow_http
    shown = await call.show(RegisteredWebhook, service.register, body.url, body.case_id, secret, allow_http)
    return shown.model_copy(update={"secret": secret})  # Only now, so that no kept reply holds it.


@router.get("/webhooks")
async def list_webhooks(listing: WebhooksListed, call: Calling) -> Page[Webhook]:
    return await call.show(Page[Webhook], service.list_webhooks, listing.paging)


@router.get("/webhooks/{webhook_id}/deliveries")
async def list_deliveries(webhook_id: UUID, listing: DeliveriesListed, call: Calling) -> Page[Delivery]:
    return await call.show(Page[Delivery], service.list_deliveries, webhook_id, listing.paging)


@router.get("/webhooks/{webhook_id}")
async def get_webhook(webhook_id: UUID, call: Calling) -> Webhook:
    return await call.show(Webhook, service.get_webhook, webhook_id)


@router.delete("/webhooks/{webhook_id}", status_code=204)
async def remove_webhook(webhook_id: UUID, call: Calling) -> None:
    """Events that have not been sent are dropped."""
    await call.run(service.remove, webhook_id)
