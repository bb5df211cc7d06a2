import json
import re

from opentelemetry import trace

from tests.support.databases import on_sqlite
from tests.support.sockets import begun_request
from v2t_cli.processes import free_port


@on_sqlite
def test_the_docs_page_needs_only_this_server(client):
    page = client.http.get("/docs").text
    assets = re.findall(r'(?:src|href)="([^"]+)"', page)
    assert len(assets) >= 2
    assert "://" not in page
    assert {client.http.get(asset).status_code for asset in assets} == {200}


@on_sqlite
def test_the_document_tells_callers_to_send_a_key(client):
    document = client.get("/openapi.json")
    assert document["components"]["securitySchemes"]["ApiKey"]["scheme"] == "bearer"
    for path, methods in document["paths"].items():
        for operation in methods.values():
            assert ("security" in operation) == path.startswith("/v1/")
            assert "application/problem+json" in operation["responses"]["4XX"]["content"]


@on_sqlite
def test_nothing_is_traced_whatever_the_environment_says(runtime, serving, monkeypatch, caplog):
    """FastAPI reports to any global provider, and sets up exporters when these variables ask it to."""
    tracers = []

    class Provider(trace.TracerProvider):
        def get_tracer(self, name, *args, **kwargs):
            tracers.append(name)
            return trace.NoOpTracer()

    monkeypatch.setattr(trace, "_TRACER_PROVIDER", Provider())
    monkeypatch.setenv("FASTAPI_OTEL_AUTO_CONFIGURE", "true")
    monkeypatch.setenv("OTEL_EXPORTER_OTLP_ENDPOINT", f"http://127.0.0.1:{free_port()}")
    with serving(runtime) as client_for:
        assert client_for().get("/v1/me")["role"] == "investigator"
    assert not tracers
    assert "telemetry" not in caplog.text  # FastAPI warns when it looks for an exporter and finds none.


@on_sqlite
def test_a_wrong_method_is_told_all_the_right_ones(client):
    assert client.http.put("/v1/cases").headers["Allow"] == "GET, POST"


@on_sqlite
def test_a_request_that_is_not_http_gets_a_problem(client):
    with begun_request(client, "GET /v1/me", {"Bad Name": "a"}) as connection:
        head, _, body = connection.makefile("rb").read().partition(b"\r\n\r\n")
    assert b"application/problem+json" in head
    assert json.loads(body)["code"] == "bad_request"
