"""What the client commands make of servers that misbehave, and of what people type."""

import json
import socket
import ssl
from pathlib import Path

import pytest
import trustme
import typer

from tests.support.receivers import answer, receiver
from v2t.urls import is_safe_url
from v2t_cli.remote.connection import server_url
from v2t_cli.remote.typed import keywords_in, seconds_in, text_of
from v2t_models.errors import InputError

KEY = {"V2T_KEY": "v2t_s3cret"}
ID = "7d8f3c0a-51a2-4a52-9d57-2d3e0f6b9c11"
HELLO = answer(200, b'{"name": "al", "role": "investigator"}')
NO_CASES = answer(200, b'{"items": [], "next": null}')


def refusal(status, code, **headers):
    body = json.dumps({"code": code, "detail": "No."}).encode()
    return answer(status, body, content_type="application/problem+json", **headers)


@pytest.fixture
def pauses(monkeypatch):
    monkeypatch.setattr("v2t_cli.remote.connection.sleep", (taken := []).append)
    return taken


@pytest.mark.parametrize(
    ("reply", "code", "error", "message"),
    [
        (answer(502, b"<html>Bad Gateway</html>"), 4, "not_v2t", "502 Bad Gateway"),
        (answer(200, b"<html>Please log in</html>"), 4, "not_v2t", "V2T_URL"),
        (answer(404, b'{"detail": "Not Found"}'), 4, "not_v2t", "404"),
        (answer(301, location="/elsewhere"), 4, "not_v2t", "points to /elsewhere"),
        (lambda _: None, 4, "unreachable", "V2T_URL"),
        (refusal(401, "bad_key"), 5, "bad_key", "No."),
        (refusal(429, "too_many_failures", retry_after=3600), 5, "too_many_failures", "No."),
    ],
)
def test_a_wrong_server_is_named_at_once(command, reply, code, error, message):
    with receiver(reply) as site:
        plain, as_json = (
            command(site.url, "cases", "list", *each, code=code, **KEY) for each in ([], ["--json"])
        )
    assert (plain.out, as_json.err, as_json.data["error"]["code"], len(site.requests)) == ("", "", error, 2)
    assert message in plain.err
    assert "<html>" not in plain.err
    assert "s3cret" not in plain.err


def test_a_port_where_nothing_listens_is_named(command):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{unused.getsockname()[1]}"
        assert url in command(url, "cases", "list", code=4, **KEY).err


def test_a_busy_server_is_waited_for_with_the_same_idempotency_key(command, pauses):
    case = answer(201, json.dumps({"id": ID, "created_at": "2027", "reference": "A"}).encode())
    troubles = refusal(429, "busy", retry_after=400), refusal(429, "busy", retry_after=7)
    with receiver(
        HELLO, answer(502), lambda _: None, refusal(503, "unavailable"), NO_CASES, *troubles, case
    ) as site:
        assert command(site.url, "cases", "open", "A", "--authority", "W", "--json", **KEY).data["id"] == ID
    assert [pause / asked for pause, asked in zip(pauses[3:], (400, 7), strict=True)] == [
        pytest.approx(1.1, abs=0.1)
    ] * 2
    (key,) = {each.headers["Idempotency-Key"] for each in site.requests if each.method == "POST"}
    assert key


def test_a_server_that_stays_down_is_given_up(command, pauses):
    with receiver(HELLO, refusal(503, "unavailable")) as site:
        assert (
            command(site.url, "cases", "list", "--json", code=4, **KEY).data["error"]["code"] == "unavailable"
        )
    assert 300 <= sum(pauses) < 400


def test_a_private_authority_is_trusted_only_when_named(command):
    authority, tls = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("localhost").configure_cert(tls)
    authority.cert_pem.write_to_path("ca.pem")
    with receiver(HELLO, NO_CASES, tls=tls) as site:
        assert "--ca-file" in command(site.url, "cases", "list", code=4, **KEY).err
        assert command(site.url, "cases", "list", "--ca-file", "ca.pem", "--json", **KEY).data == {
            "items": []
        }


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_key_file_is_read_as_editors_save_it(command, encoding):
    Path("key").write_bytes(" v2t_a-b\r\n".encode(encoding))
    with receiver(HELLO, NO_CASES) as site:
        command(f"{site.url}/v1/", "cases", "list", "--key-file", "key", **KEY)
    assert (site.requests[0].path, site.requests[0].headers["Authorization"]) == ("/v1/me", "Bearer v2t_a-b")


def test_mistakes_in_options_are_json_too(command):
    with receiver(HELLO) as site:
        for arguments, env, code, error in [
            (["search", "--nonsense"], KEY, 2, "bad_option"),
            (["transcribe", "a.mp4", "--start", "soon"], KEY, 2, "bad_option"),
            (["transcribe", "missing.mp4"], KEY, 1, "bad_file"),
            (["train", "--url", "v2t.example"], KEY, 2, "bad_url"),
            (["train", "--key-file", "missing"], KEY, 1, "bad_file"),
            (["train"], {}, 5, "no_key"),
            (["train"], {"V2T_KEY": "“s3cret”"}, 5, "bad_key"),
        ]:
            result = command(site.url, *arguments, "--json", code=code, **env)
            assert result.data["error"]["code"] == error
            assert "s3cret" not in result.out


def test_an_export_is_saved_whole_or_not_at_all(command):
    cut = answer(200, b"%PD", content_length=9)
    with receiver(HELLO, cut, HELLO, refusal(404, "not_found"), answer(200, b"%PDF"), HELLO) as site:
        command(site.url, "export", ID, "-o", "Report.PDF", code=4, **KEY)
        assert list(Path().iterdir()) == []
        command(site.url, "export", ID, "-o", "Report.PDF", **KEY)
        assert site.requests[-1].path == f"/v1/searches/{ID}/export?format=pdf"
        assert "--force" in command(site.url, "export", ID, "-o", "Report.PDF", code=1, **KEY).err
    assert Path("Report.PDF").read_bytes() == b"%PDF"


def test_only_plain_http_beyond_this_machine_is_warned_of(command, monkeypatch):
    safe = ["https://a.example", "http://localhost:1", "http://127.0.0.2", "http://[::1]"]
    assert all(map(is_safe_url, safe))
    assert not any(map(is_safe_url, ["http://a.example", "http://10.0.0.1"]))
    monkeypatch.setattr("v2t_cli.remote.connection.is_safe_url", lambda _: False)
    with receiver(HELLO, NO_CASES) as site:
        assert "unencrypted" in command(site.url, "cases", "list", "--json", **KEY).err


def test_a_url_keeps_its_prefix_and_holds_no_password():
    assert str(server_url(" https://a.example/lips/docs#/Cases ")) == "https://a.example/lips"
    with pytest.raises(InputError, match="password"):
        server_url("https://al:pw@a.example")


def test_times_are_seconds_or_a_clock():
    assert [*map(seconds_in, ["83.5", "1:23.5", "01:01:23", "90s", ".5", "75:00"])] == [
        83.5,
        83.5,
        3683,
        90,
        0.5,
        4500,
    ]
    for unclear in ("1,5", "1:5", "1:75", "-1", "nan", "1:2:3:4", ""):
        with pytest.raises(typer.BadParameter):
            seconds_in(unclear)


def test_keywords_are_one_to_a_line(tmp_path):
    text = '# Places\r\n\r\n- Gate 9,\r\n"café";\r\n1,000 pounds\r\nGate 9\r\n'
    (path := tmp_path / "keywords").write_bytes(text.encode("utf-16"))
    assert keywords_in(text_of(path).splitlines()) == ["Gate 9", "café", "1,000 pounds"]
    for unclear in ("red, blue", "red;blue", "red\tblue", "1. red", "9,10"):
        with pytest.raises(InputError, match="looks like a list"):
            keywords_in([unclear])
