"""Stopping and restarting the service's parts."""

import signal

import psutil
import pytest
from sqlalchemy import select

from tests.support.deployment import deployed, embedded
from tests.support.footage import faceless
from tests.support.problems import problem
from tests.support.servers import eventually, redis_server
from v2t.jobs.tables import Job
from v2t.runtime import Runtime
from v2t.settings import Settings


def has_ended(process):
    return not process.is_running() or process.status() == psutil.STATUS_ZOMBIE


def test_jobs_outlast_a_broker_that_comes_back_empty(postgres, tmp_path, faceless_video):
    with redis_server() as redis:
        settings = {"home": tmp_path, "database_url": postgres.new_database(), "broker_url": redis.url}
        with deployed(sweep_seconds=0.5, **settings) as service:
            assert service.client.result(service.survey_path(faceless_video))["items"] == []
            redis.process.kill()
            redis.process.wait()
            path = service.survey_path(faceless_video)
            assert service.client.get(path)["status"] == "queued"
            with redis_server(redis.port, redis.password):
                assert service.client.result(path)["attempts"] == 1


def test_a_job_outlasts_the_database_going_away(postgres, tmp_path):
    settings = {"home": tmp_path, "database_url": postgres.new_database("outage"), "sweep_seconds": 0.5}
    with embedded(lease_seconds=2, **settings) as service, postgres.connect() as admin:
        path = service.survey_path(faceless(tmp_path / "long.mp4", frames=300, rate=1))
        eventually(lambda: service.client.get(path)["status"] != "queued")
        admin.execute("ALTER DATABASE outage ALLOW_CONNECTIONS false")
        admin.execute(
            "SELECT pg_terminate_backend(pid, 60000) FROM pg_stat_activity WHERE datname = 'outage'"
        )
        problem(service.client.http.get(path), 503, "unavailable")
        admin.execute("ALTER DATABASE outage ALLOW_CONNECTIONS true")
        assert service.client.result(path)["items"] == []


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_the_worker_stops_with_serve_and_hands_its_job_back(tmp_path, stop):
    with embedded(home=tmp_path) as service:
        path = service.survey_path(faceless(tmp_path / "long.mp4", frames=3000, rate=1))
        eventually(lambda: service.client.get(path)["status"] != "queued")
        workers = psutil.Process(service.processes["serve"].pid).children()
        assert sorted(each.cmdline()[-1] for each in workers) == ["reading", "training", "viewing"]
        service.processes["serve"].send_signal(stop)
        eventually(lambda: all(map(has_ended, workers)), psutil.NoSuchProcess)
    with Runtime(Settings(home=tmp_path, database_url=None, broker_url=None)).transaction() as tx:
        assert tx.execute(select(Job.status, Job.attempts)).all() == [("queued", 0)]
