"""Planted secrets, through real processes."""

import json
import logging
import sys
from contextlib import ExitStack
from pathlib import Path

import psycopg

from tests.support.deployment import Deployment, environment, v2t
from tests.support.problems import problem
from tests.support.servers import eventually, redis_server, running
from v2t.logs.lines import Formatter

WORD = "marmalade"
GREETINGS = ("The workbench is at", "worker: Warm shutdown")
"""All that goes to standard output."""
FAULTS = f"""
ALTER TABLE subjects ADD CHECK (label = '');
ALTER TABLE jobs ADD CHECK (attempts < 2);
CREATE FUNCTION blurt() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN RAISE EXCEPTION '{WORD}'; END $$;
"""
"""A failed check quotes the whole row. That of the jobs fails a second claim, which Celery then reports."""
FAILING_SWEEP = "CREATE TRIGGER blurt BEFORE DELETE ON replies EXECUTE FUNCTION blurt()"


def misuse(client, video):
    """Gives the ids of a request that met an unexpected error, and of a job."""
    case = client.post("/v1/cases", reference=WORD, authority=WORD)["id"]
    client.http.get(f"/v1/cases?reference={WORD}", headers={"X-Request-ID": WORD, "User-Agent": WORD})
    client.http.get(f"/v1/cases/{WORD}")
    client.http.request(WORD, f"/{WORD}")
    client.http.get("/v1/me", headers={"Authorization": f"Bearer {WORD}"})
    client.http.post("/v1/cases", json={WORD: WORD})
    clips = f"/v1/cases/{case}/clips"
    client.http.post(clips, files={"file": (f"{WORD}.mp4", video.read_bytes()[:60] + WORD.encode() * 99)})
    client.http.post(clips, content=WORD, headers={"Content-Type": f"multipart/form-data; boundary={WORD}"})
    clip = client.http.post(clips, files={"file": (f"{WORD}.mp4", video.read_bytes())}).json()["id"]
    failed = client.http.post(f"/v1/cases/{case}/subjects", json={"label": WORD})
    problem(failed, 500, "internal_error")
    job = client.post(f"/v1/clips/{clip}/surveys", box=[0, 0, 9, 9], metadata={"word": WORD})
    return failed.headers["X-Request-ID"], job["id"]


def test_no_log_holds_a_word_or_a_secret(postgres, tmp_path, faceless_video):
    log, url = tmp_path / "log", postgres.new_database()
    with redis_server() as redis, log.open("ab") as output, ExitStack() as stack:
        service = Deployment(
            environment(home=tmp_path, database_url=url, broker_url=redis.url), stack, output
        )
        v2t("migrate", env=service.env)
        with psycopg.connect(url) as database:
            database.execute(FAULTS + FAILING_SWEEP)
        worker = [sys.executable, "-P", Path(__file__).parents[1] / "support/indiscreet.py", "worker"]
        stack.enter_context(running(worker, env=service.env, stdout=output, stderr=output))
        service.start("scheduler")
        service.connect(service.start("api", "--port", str(service.port)))
        user = service.client.post("/v1/session")
        request_id, job_id = misuse(service.client, faceless_video)
        eventually(lambda: "celery.app.trace" in log.read_text() and "A chore failed" in log.read_text())
        redis.process.kill()
        service.client.post(f"/v1/surveys/{job_id}/cancel")
        eventually(lambda: "celery.worker.consumer" in log.read_text())

    text, http = log.read_text(), service.client.http
    key = http.headers["Authorization"].removeprefix("Bearer v2t_")
    for secret in (WORD, key, http.cookies["v2t_session"], postgres.password, redis.password):
        assert secret not in text
    lines = [json.loads(line) for line in text.splitlines() if line and not line.startswith(GREETINGS)]

    error, request = (each for each in lines if each.get("request_id") == request_id)
    assert error["exception"][-1]["error"] == "psycopg.errors.CheckViolation (23514)"
    assert any("subjects/service.py" in frame for frame in error["exception"][0]["frames"])
    expected = {"route": "/v1/cases/{case_id}/subjects", "status": 500, "user_id": user["id"]}
    assert request.items() > expected.items()
    assert request["duration_ms"] > 0
    of_job = [each for each in lines if each.get("job_id") == job_id]
    assert 202 in [each.get("status") for each in of_job]
    (trace,) = (each["exception"] for each in of_job if "exception" in each)
    assert [each["error"].rpartition(".")[2] for each in trace] == ["KeyError", "ValidationError"]
    for sign in ("UserWarning", '"library"', "v2t.mistaken", "An error was not caught", "The broker took no"):
        assert sign in text


def test_a_terminal_gets_text_with_the_same_things_left_out():
    error = OSError(28, WORD, f"{WORD}.mp4")
    values = (f"redis://:p@{WORD}@host/0", f"v2t_{WORD:_<43}")
    record = logging.LogRecord("v2t.jobs", logging.ERROR, "", 1, "%s %s", values, (OSError, error, None))
    line = Formatter(is_terminal=True).format(record)
    assert "redis://[withheld]@host/0 [withheld]" in line
    assert line.endswith("\nOSError (No space left on device)")
    assert WORD not in line
