"""Prometheus metrics. No label names a case, a record or a user."""

import logging
import secrets
import shutil
from collections.abc import Iterator, Mapping
from typing import Any

from fastapi import APIRouter, Request, Response
from fastapi.concurrency import run_in_threadpool
from prometheus_client import (
    CollectorRegistry,
    Counter,
    Histogram,
    ProcessCollector,
    disable_created_metrics,
    generate_latest,
)
from prometheus_client.core import GaugeMetricFamily, Metric
from prometheus_client.exposition import CONTENT_TYPE_PLAIN_0_0_4
from prometheus_client.registry import Collector
from sqlalchemy import func, select
from sqlalchemy.exc import SQLAlchemyError

from v2t.cases.access import require_admin
from v2t.files.tables import File
from v2t.jobs import figures
from v2t.runtime import Runtime
from v2t.transaction import Transaction
from v2t_api.credentials import BEARER

_BUCKETS = (0.01, 0.025, 0.1, 0.25, 1, 2.5, 10, 60)

log = logging.getLogger(__name__)
router = APIRouter(include_in_schema=False)


@router.get("/metrics")
async def get_metrics(request: Request) -> Response:
    """For an admin, or for a scraper that holds the metrics token, which opens nothing else."""
    state = request.app.state
    token, bearer = state.runtime.settings.metrics_token, await BEARER(request)
    if not (token and bearer and secrets.compare_digest(token.encode(), bearer.credentials.encode())):
        call = await state.gate.admit(request, "get_metrics")
        await call.check(lambda _, caller: require_admin(caller))
    text = await run_in_threadpool(generate_latest, state.metrics.registry)
    return Response(text, media_type=CONTENT_TYPE_PLAIN_0_0_4)


class Metrics:
    def __init__(self, runtime: Runtime) -> None:
        disable_created_metrics()  # type: ignore[no-untyped-call]
        self.registry = registry = CollectorRegistry()
        self._requests = Counter(
            "v2t_http_requests", "Requests answered.", ["method", "route", "status"], registry=registry
        )
        self._seconds = Histogram(
            "v2t_http_request_duration_seconds",
            "From a request's headers to its reply's last byte.",
            ["method", "route"],
            registry=registry,
            buckets=_BUCKETS,
        )
        ProcessCollector(registry=registry)
        registry.register(_Deployment(runtime))

    def observe(self, method: str, route: str, status: int, seconds: float) -> None:
        self._requests.labels(method, route, status).inc()
        self._seconds.labels(method, route).observe(seconds)


class _Deployment(Collector):
    """What is read at each scrape."""

    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime

    def collect(self) -> Iterator[Metric]:
        free = shutil.disk_usage(self._runtime.settings.folder("files")).free
        yield GaugeMetricFamily("v2t_disk_free_bytes", "Free space in this API's data folder.", free)
        try:
            with self._runtime.transaction() as tx:
                recorded = list(_recorded(tx))
        except SQLAlchemyError as error:
            log.warning("The metrics lack the database's figures: %s", error)
            recorded = []
        yield GaugeMetricFamily("v2t_database_up", "1 if the database answered.", bool(recorded))
        yield from recorded


def _recorded(tx: Transaction) -> Iterator[Metric]:
    yield _gauges("v2t_jobs", "Jobs on record.", ["kind", "status"], figures.counts(tx))
    yield _gauges(
        "v2t_job_duration_seconds",
        "Running time of the jobs that succeeded in the last hour.",
        ["kind", "quantile"],
        figures.recent_durations(tx),
    )
    yield GaugeMetricFamily("v2t_oldest_queued_job_seconds", "0 if none is queued.", figures.longest_wait(tx))
    stored = tx.scalar(select(func.sum(File.size_bytes))) or 0
    yield GaugeMetricFamily("v2t_stored_bytes", "The size of all stored files.", stored)


def _gauges(name: str, meaning: str, labels: list[str], values: Mapping[Any, float]) -> Metric:
    family = GaugeMetricFamily(name, meaning, labels=labels)
    for key, value in values.items():
        family.add_metric([str(each) for each in key], value)
    return family
