"""Sends the events that are due. Each destination has a thread of its own, so none waits for another."""

import asyncio
import logging
import time
from threading import Event, Thread
from uuid import UUID

from sqlalchemy.exc import SQLAlchemyError

from v2t.runtime import Runtime
from v2t.webhooks import outbox
from v2t.webhooks.sending import Sender

_LOOK_SECONDS = 0.25
_SETTLE_SECONDS = 10
"""How long after its timeout an attempt counts as lost."""
_STOP_SECONDS = 2

log = logging.getLogger(__name__)


class Courier:
    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self._sender = Sender(runtime.settings)

    def deliver_until(self, stopping: Event) -> None:
        """An attempt that is cut short by the stop is made again later, with the same id."""
        lanes: dict[UUID, Thread] = {}
        while not stopping.is_set():
            lanes = {webhook_id: lane for webhook_id, lane in lanes.items() if lane.is_alive()}
            for webhook_id in self._due(stopping) - lanes.keys():
                lanes[webhook_id] = Thread(target=self.deliver, args=(webhook_id, stopping), daemon=True)
                lanes[webhook_id].start()
            stopping.wait(_LOOK_SECONDS)
        deadline = time.monotonic() + _STOP_SECONDS
        for lane in lanes.values():
            lane.join(deadline - time.monotonic())

    def deliver(self, webhook_id: UUID, stopping: Event) -> None:
        """Send one destination its events, one at a time, until none is due or one fails."""
        try:
            with asyncio.Runner() as runner:
                while not stopping.is_set() and self._deliver_one(webhook_id, runner):
                    pass
        except SQLAlchemyError as error:
            log.warning("A delivery to webhook %s could not be recorded: %s", webhook_id, error)

    def _due(self, stopping: Event) -> set[UUID]:
        try:
            with self._runtime.transaction() as tx:
                return set(outbox.destinations_due(tx))
        except SQLAlchemyError as error:
            log.warning("The webhooks' events could not be read: %s", error)
            stopping.wait(self._runtime.settings.sweep_seconds)
            return set()

    def _deliver_one(self, webhook_id: UUID, runner: asyncio.Runner) -> bool:
        with self._runtime.transaction() as tx:
            seconds = self._runtime.settings.webhook_timeout_seconds + _SETTLE_SECONDS
            message = outbox.claim(tx, webhook_id, seconds)
        if message is None:
            return False
        answer = runner.run(self._sender.send(message))
        with self._runtime.transaction() as tx:
            outbox.settle(tx, message, answer)
        if not answer.is_success:
            cause = answer.fault or answer.http_status
            log.warning(
                "Webhook %s, delivery %s, attempt %d: %s", webhook_id, message.id, message.attempt, cause
            )
        return answer.is_success
