import json
import time
from concurrent.futures import ThreadPoolExecutor

import anyio
import pytest
from cryptography.hazmat.primitives.asymmetric import rsa
from pydantic import ValidationError
from sqlalchemy import select

from tests.support.databases import on_sqlite
from tests.support.problems import problem
from tests.support.provider import Provider, new_key, oidc_provider
from v2t.audit.tables import Entry
from v2t.errors import UnauthenticatedError, UnavailableError
from v2t.settings import Settings
from v2t.users.tables import BrowserSession
from v2t_api.oidc import signing_keys
from v2t_api.oidc.tokens import Verifier
from v2t_cli.processes import free_port
from v2t_models.errors import InputError


@pytest.fixture
def provider():
    with oidc_provider() as provider:
        yield provider


@pytest.fixture
def configured(provider):
    return {"oidc_issuer": provider.issuer, "oidc_audience": "v2t"}


def verifier(provider, **settings):
    settings = Settings(oidc_issuer=provider.issuer, oidc_audience="v2t", **settings)
    identity_in = Verifier(provider.issuer, settings).identity_in
    return lambda token: anyio.run(identity_in, token)


def get(client, token, path="/v1/me"):
    return client.http.get(path, headers={"Authorization": f"Bearer {token}"})


def test_a_token_is_its_subject_and_nobody_of_the_same_name(runtime, provider, client_for):
    holder = client_for("alex")
    case = f"/v1/cases/{holder.post('/v1/cases', reference='A/1', authority='Warrant')['id']}"
    token = provider.token()
    with ThreadPoolExecutor(6) as pool:
        me, *again = pool.map(lambda _: get(holder, token).json(), range(6))
    assert again == [me] * 5
    assert me["role"] == "investigator"
    assert get(holder, provider.token(preferred_username="married")).json() == me
    problem(get(holder, token, case), 404, "not_found")

    holder.post(f"{case}/members", name=me["name"])
    assert get(holder, token, case).json()["reference"] == "A/1"
    for number, name in enumerate(["alex", me["name"], "\0\ud800"]):
        problem(get(holder, provider.token(sub=str(number), preferred_username=name), case), 404, "not_found")
    with pytest.raises(InputError, match="holds no keys"):
        client_for(me["name"])
    with runtime.transaction() as tx:
        added = tx.scalars(select(Entry).filter_by(action="add_user").order_by(Entry.sequence)).all()
    assert [each.details["subject"] for each in added] == ["17", "0", "1", "2"]


@on_sqlite
def test_a_token_with_no_role_is_refused_under_its_name(runtime, provider, client):
    problem(get(client, provider.token(v2t_role=None, roles=["admin"])), 403, "no_role")
    with runtime.transaction() as tx:
        entry = tx.scalars(select(Entry)).one()
    assert (entry.action, entry.outcome, entry.actor[:11]) == ("get_caller", "refused", "alex (oidc ")


@on_sqlite
def test_a_session_ends_with_its_token(runtime, provider, client):
    expiry = int(time.time()) + 600
    client.http.headers["Authorization"] = f"Bearer {provider.token(exp=expiry, v2t_role='viewer')}"
    me = client.post("/v1/session")
    del client.http.headers["Authorization"]
    assert client.get("/v1/me") == me
    with runtime.transaction() as tx:
        assert tx.scalar(select(BrowserSession.expires_at)).timestamp() == expiry


@on_sqlite
@pytest.mark.parametrize("configured", [{}])
def test_tokens_are_off_unless_configured(provider, client):
    problem(get(client, provider.token()), 401, "bad_key")
    assert not provider.asked


@on_sqlite
@pytest.mark.parametrize(
    "configured", [{"oidc_issuer": f"http://127.0.0.1:{free_port()}", "oidc_audience": "v2t"}]
)
def test_an_unreachable_provider_gives_503_and_keys_still_work(settings, client):
    response = get(client, Provider(settings.oidc_issuer).token())
    problem(response, 503, "provider_unavailable")
    assert response.headers["Retry-After"] == "10"
    problem(get(client, "not.a.token"), 401, "bad_token")
    assert client.get("/v1/me")["name"] == "owner"


@pytest.mark.filterwarnings("ignore::jwt.InsecureKeyLengthWarning")
def test_unsound_tokens_are_refused_after_one_fetch(provider):
    provider.keys |= {
        "rsa": rsa.generate_private_key(65537, 2048),
        "weak": rsa.generate_private_key(65537, 1024),
    }
    verify, soon = verifier(provider), int(time.time()) + 600
    unsound = [
        *({claim: None} for claim in ("iss", "aud", "sub", "exp")),
        *({"iss": other} for other in (f"{provider.issuer}/2", provider.issuer[:-1], [provider.issuer])),
        *({"sub": other} for other in ("", "\0", 17)),
        *({"exp": other} for other in ("soon", [soon], float("inf"), float("nan"))),
        *({"kid": f"made up {number}", "key": new_key()} for number in range(20)),
        {"aud": "another"},
        {"nbf": soon},
        {"key": new_key()},
        {"kid": None},
        {"algorithm": "none"},
        {"algorithm": "HS256", "key": "s" * 32},
        {"algorithm": "RS256", "key": provider.keys["rsa"]},
        {"algorithm": "RS256", "kid": "weak"},
    ]
    for token in [*(provider.token(**each) for each in unsound), "a.b", "..", "é.é.é", "W10.W10.W10"]:
        with pytest.raises(UnauthenticatedError, match="is refused"):
            verify(token)
    with pytest.raises(UnauthenticatedError, match="has expired"):
        verify(provider.token(exp=int(time.time()) - 60))
    for sound in ({"aud": ["another", "v2t"]}, {"algorithm": "RS256", "kid": "rsa"}, {"exp": 10**30}):
        assert verify(provider.token(**sound)).subject == "17"
    assert provider.asked.count("/realm/keys") == 1


def test_keys_rotate_and_outlast_a_short_outage(provider, monkeypatch):
    monkeypatch.setattr(signing_keys, "PAUSE_SECONDS", 0)
    verify, old = verifier(provider), provider.token()
    verify(old)
    provider.keys = {"second": new_key()}
    verify(old)
    monkeypatch.setattr(signing_keys, "FRESH_SECONDS", 0)
    with pytest.raises(UnauthenticatedError):
        verify(old)
    provider.keys["third"] = new_key()
    assert verify(provider.token("third")).subject == "17"

    provider.outage = 500, b""
    assert verify(provider.token("second")).subject == "17"
    monkeypatch.setattr(signing_keys, "USABLE_SECONDS", 0)
    with pytest.raises(UnavailableError):
        verify(provider.token("second"))


@pytest.mark.parametrize(
    "outage", [(502, b""), (200, b"<html>"), (200, b"[]"), (200, b'{"issuer": "other"}')]
)
def test_a_broken_provider_is_asked_once(provider, outage):
    provider.outage, verify = outage, verifier(provider)
    for _ in range(3):
        with pytest.raises(UnavailableError):
            verify(provider.token())
    assert len(provider.asked) == 1


def test_keys_come_from_a_file_or_a_url_with_no_discovery(provider, tmp_path):
    (tmp_path / "keys.json").write_text(json.dumps(provider.jwks), "utf-8-sig")
    for source in (str(tmp_path / "keys.json"), f"{provider.issuer}/keys"):
        assert verifier(provider, oidc_jwks=source)(provider.token(kid=None)).subject == "17"
    assert provider.asked == ["/realm/keys"]


@pytest.mark.parametrize(
    ("claim", "claims", "role"),
    [
        ("groups", {"groups": ["staff", "cn=Lips", "cn=Chiefs", {}]}, "admin"),
        ("access.roles", {"access": {"roles": ["cn=Lips"]}}, "viewer"),
        ("https://v2t.example/role", {"https://v2t.example/role": "cn=Lips"}, "viewer"),
        ("groups", {"groups": ["admin"]}, None),
        ("access.roles", {"access": "cn=Chiefs"}, None),
    ],
)
def test_the_role_comes_from_the_configured_claim(provider, monkeypatch, claim, claims, role):
    monkeypatch.setenv("V2T_OIDC_ROLES", "cn=Chiefs=admin, cn=Lips = viewer,")
    assert verifier(provider, oidc_role_claim=claim)(provider.token(**claims)).role == role


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"oidc_issuer": "https://id.example"}, "together"),
        ({"oidc_audience": "v2t"}, "together"),
        ({"oidc_issuer": "http://id.example", "oidc_audience": "v2t"}, "https"),
        ({"oidc_jwks": "http://id.example/keys"}, "https"),
        ({"oidc_roles": "staff=root"}, "investigator"),
    ],
)
def test_unsafe_settings_are_refused(given, message):
    with pytest.raises(ValidationError, match=message):
        Settings(**given)
