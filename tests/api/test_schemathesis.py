"""schemathesis against the served document, so a new route is tested as soon as it exists.

V2T_FUZZ_EXAMPLES=15 makes a harder run: on both databases, with every boundary value as well.
"""

import os
import socket
from collections import defaultdict
from contextlib import suppress
from uuid import UUID

import pytest
import schemathesis
from schemathesis.engine import events, from_schema

from tests.support.databases import on_sqlite
from tests.support.operations import calls, send
from tests.support.trained import install_model
from tests.support.tus import PATCH, TUS
from v2t.users.roles import Role

EXAMPLES = int(os.environ.get("V2T_FUZZ_EXAMPLES", 0))

CONFIG = {
    "seed": 1,
    "continue-on-failure": True,
    "max-redirects": 0,
    "suppress-health-check": ["all"],  # They judge the speed of generation.
    "cache": {"enabled": False},
    "analysis": {"constants": {"enabled": False}},
    "generation": {
        "max-examples": EXAMPLES or 3,
        "no-shrink": True,
        "database": "none",
        "allow-extra-parameters": False,  # It would count ignoring an unknown header as a fault.
    },
    "phases": {
        # It takes minutes. The checks of methods, `Allow` and missing headers run only here.
        "coverage": {"enabled": bool(EXAMPLES)},
        # The document has no links, and `plant` gives real ids instead. So the checks that follow links,
        # `use_after_free` and `ensure_resource_availability`, do not run. test_access.py does the work of
        # `object_level_authorization`, for every route.
        "stateful": {"enabled": False},
    },
    "checks": {
        # No schema can say that a file is a video, a grammar parses, or `end` is after `start`.
        "positive_data_acceptance": {"enabled": False},
        # Its default lacks the statuses that tus prescribes, such as 412.
        "negative_data_rejection": {"expected-statuses": ["4xx"]},
    },
}

pytestmark = [on_sqlite for _ in range(not EXAMPLES)]


@pytest.fixture
def admin(client_for):
    return client_for("owner", Role.ADMIN)


@pytest.fixture
def results(runtime, client, ids, work, saved_model, drawn_corpus):
    """`ids`, with a model that reads, and with jobs that have words, hits and faces."""
    install_model(runtime, ids.model_id, saved_model)
    clip = drawn_corpus.test[0]
    clock = {"recorder_start": "2027-03-14T21:05:09+01:00"}
    ids.clip_id = client.upload(f"/v1/cases/{ids.case_id}/clips", clip.path, **clock)["id"]
    target, model = {"clip_id": ids.clip_id}, {"model_id": ids.model_id}
    reading = target | model | {"grammar": drawn_corpus.grammar}
    ids.transcription_id = client.post("/v1/transcriptions", **reading)["id"]
    ids.search_id = client.post("/v1/searches", **model, targets=[target], keywords=clip.words[:1])["id"]
    ids.comparison_id = client.post("/v1/comparisons", **target, **model, phrases=clip.words[:2])["id"]
    ids.survey_id = client.get(f"/v1/clips/{ids.clip_id}/faces")["id"]
    work()
    assert client.get(f"/v1/transcriptions/{ids.transcription_id}")["words"]
    return ids


@pytest.fixture
def only_our_server(admin, monkeypatch):
    """No courier runs, so no webhook is sent. A look-up of any other host is stopped, and fails the test."""
    attempts, look_up = [], socket.getaddrinfo

    def guarded(host, port, *arguments, **options):
        if host != admin.http.base_url.host:
            attempts.append(host)
            raise OSError("The test reaches only its own servers.")
        return look_up(host, port, *arguments, **options)

    monkeypatch.setattr(socket, "getaddrinfo", guarded)
    monkeypatch.setenv("no_proxy", "*")
    yield
    assert attempts == []


@pytest.fixture
def schema(admin, only_our_server, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    schemathesis.serializer.alias(PATCH["Content-Type"], "application/octet-stream")
    config = schemathesis.Config.from_dict(
        CONFIG | {"headers": TUS | {"Authorization": admin.http.headers["Authorization"]}}
    )
    return schemathesis.openapi.from_url(str(admin.http.base_url.join("/openapi.json")), config=config)


def plant(value, ids, name=""):
    """A real id in place of each well-formed one, so that requests get past 404. Faulty values stay."""
    if isinstance(value, dict):
        return {key: plant(each, ids, str(key)) for key, each in value.items()}
    if isinstance(value, list):
        return [plant(each, ids, name.removesuffix("s")) for each in value]
    with suppress(ValueError, TypeError, AttributeError, OverflowError):
        if name == "wait" and 0 <= float(value) <= 60:
            return 0.01
        if isinstance(vars(ids).get(name), int) and int(value) in range(0, 2**31, 2):
            return vars(ids)[name]  # For half of the numbers of frames and the like.
        return vars(ids).get(name.removeprefix("match_"), value) if UUID(value) else value
    return value


def fuzzed(schema, statuses):
    """Every failure and error. Each response's status is added to `statuses`."""
    for event in from_schema(schema).execute():
        if isinstance(event, events.NonFatalError):
            yield f"{event.label}: {event.info}"
        elif isinstance(event, events.FatalError):
            raise event.exception
        elif isinstance(event, events.ScenarioFinished):
            recorder = event.recorder
            statuses[recorder.label] += [
                each.response.status_code for each in recorder.interactions.values() if each.response
            ]
            failures = (each.failure_info for checks in recorder.checks.values() for each in checks)
            found = {str(each.failure): each.code_sample for each in failures if each}
            yield from (
                f"{recorder.label}: {failure:.600}\n{sample:.1000}" for failure, sample in found.items()
            )


@pytest.fixture
def planting(results):
    @schemathesis.hook
    def before_call(context, case, kwargs):
        for part in ("path_parameters", "query", "body"):
            if (planted := plant(getattr(case, part), results)) != getattr(case, part):
                setattr(case, part, planted)

    yield
    schemathesis.hooks.unregister(before_call)


def test_the_service_keeps_to_its_document(schema, admin, results, planting):
    """Reads come first and deletions last, so that each stage still has records to work on."""
    sound, statuses = calls(admin, results), defaultdict(list)
    deletions = [name for name, call in sound.items() if call.method == "delete"]
    faults = list(fuzzed(schema.include(method="GET"), statuses))
    for name in sorted(sound.keys() - deletions):  # Generated bodies are seldom accepted.
        schema.find_operation_by_id(name).validate_response(send(admin, sound[name]))
    faults += fuzzed(schema.exclude(method="GET").exclude(operation_id=deletions), statuses)
    for name in deletions:
        faults += fuzzed(schema.include(operation_id=name), statuses)
    assert not faults, "\n\n".join(faults)
    assert len(statuses) == sum(map(len, schema.raw_schema["paths"].values()))
    assert sum(bool(set(each) - {400, 401, 403, 404}) for each in statuses.values()) > 0.9 * len(statuses)
