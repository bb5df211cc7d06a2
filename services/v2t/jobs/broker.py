"""The message that wakes a worker. It carries nothing, so it may be lost or repeated without harm."""

import logging
from collections.abc import Sequence
from typing import Any

from celery import Celery
from kombu.exceptions import OperationalError
from kombu.transport import TRANSPORT_ALIASES

from v2t.jobs.queues import Queue
from v2t.settings import Settings

RUN_JOBS = "v2t.run_jobs"
_TIMEOUT_SECONDS = 2
_MOST_WOKEN = 32

TRANSPORT_ALIASES["folder"] = "v2t.jobs.folder_transport:Transport"

log = logging.getLogger(__name__)


class Broker:
    def __init__(self, settings: Settings) -> None:
        self.celery = Celery("v2t", set_as_current=False)
        url, options = _transport(settings)
        self.celery.conf.update(
            broker_read_url=url,  # Unlike `broker_url`, these yield to no other program's CELERY_BROKER_URL.
            broker_write_url=url,
            broker_transport_options=options,
            task_ignore_result=True,
            task_publish_retry=False,
            broker_connection_max_retries=None,
            broker_connection_retry_on_startup=True,
            worker_enable_remote_control=False,
            worker_hijack_root_logger=False,
        )

    def wake(self, queues: Sequence[Queue]) -> None:
        """Wake a worker for each. Never fails: the jobs are in the table, and the sweeper sends again."""
        try:
            for queue in queues[:_MOST_WOKEN]:
                self.celery.send_task(RUN_JOBS, queue=name_in_broker(queue), ignore_result=True)
        except Exception as error:
            log.warning("The broker took no message (%s). Jobs stay queued until it is back.", error)

    def answers(self) -> bool:
        try:
            with self.celery.connection_for_write() as connection:
                connection.ensure_connection(max_retries=0)
        except OperationalError:
            return False
        return True


def name_in_broker(queue: Queue) -> str:
    return f"v2t-{queue}"


def _transport(settings: Settings) -> tuple[str, dict[str, Any]]:
    """The broker's URL and its options."""
    if settings.broker_url:
        timeouts = {"socket_connect_timeout": _TIMEOUT_SECONDS, "socket_timeout": _TIMEOUT_SECONDS}
        return settings.broker_url, {"max_retries": 0, **timeouts}
    folder = settings.folder("broker")
    return "folder://localhost", {
        "data_folder_in": str(folder),
        "data_folder_out": str(folder),
        "control_folder": str(folder / "exchanges"),
        "polling_interval": 0.01,
    }
