import hashlib
from uuid import UUID

import pytest

from tests.support.databases import on_sqlite
from tests.support.problems import problem
from tests.support.talkers import SAID
from v2t.drafts import service
from v2t.drafts.tables import Drafting
from v2t.models.tables import Model
from v2t.settings import Settings
from v2t.users.roles import Role
from v2t_models.drafting.weights import WEIGHTS, model_folder

TINY = "openai/whisper-tiny"


@pytest.fixture
def settings(settings):
    return settings.model_copy(update={"whisper_model": TINY})


@pytest.fixture
def enrolment(client, subject, voiced_video):
    """The path of a draft."""
    created = client.upload(f"{subject}/enrolments", voiced_video, text="", speaker="Jo", end="60")
    assert (created["status"], created["words"], created["from_draft"]) == ("draft", [], False)
    return f"/v1/enrolments/{created['id']}"


@on_sqlite
def test_whisper_drafts_the_words_and_the_operator_confirms_them(client, client_for, enrolment, work):
    work()
    draft = client.get(f"{enrolment}/draft", wait=1)
    assert (draft["status"], draft["model"]) == ("succeeded", TINY)
    assert draft["model_sha256"] == hashlib.sha256((model_folder(TINY) / WEIGHTS).read_bytes()).hexdigest()
    assert "machine's draft" in draft["warning"]
    assert all(0 < each["confidence"] <= 1 and each["text"] in draft["text"] for each in draft["segments"])
    assert client.post(f"{enrolment}/draft") == draft
    assert client.get(enrolment)["status"] == "draft"

    viewer = client_for("reader", Role.VIEWER)
    client.post(f"/v1/cases/{draft['case_id']}/members", name="reader")
    assert viewer.get(f"{enrolment}/draft") == draft

    confirmed = client.post(f"{enrolment}/confirm", text=draft["text"].replace("\n", "\r\n"))
    assert len(set(confirmed["words"]) & set(SAID.split())) >= 4
    assert (confirmed["status"], confirmed["from_draft"], confirmed["draft_changed"]) == (
        "ready",
        True,
        False,
    )


def test_the_record_keeps_who_confirmed_a_draft_and_that_they_changed_it(
    runtime, client, client_for, enrolment
):
    draft, colleague = client.get(f"{enrolment}/draft"), client_for("colleague")
    with runtime.transaction() as tx:
        job = tx.get_one(Drafting, UUID(draft["id"]))
        job.status, job.segments = "succeeded", [{"start": 0, "end": 1, "text": "Set glue.", "confidence": 1}]
    member = client.post(f"/v1/cases/{draft['case_id']}/members", name="colleague")
    confirmed = colleague.post(f"{enrolment}/confirm", text="Al: Lay red.\nJo: Set blue.", start=0.5)
    assert confirmed == client.get(enrolment)
    assert (confirmed["word_count"], confirmed["excerpt"]) == (2, confirmed["text"])
    assert (confirmed["words"], confirmed["start"], confirmed["end"]) == (["set", "blue"], 0.5, 60)
    problem(client.http.post(f"{enrolment}/confirm", json={"text": "set"}), 409, "already_confirmed")
    problem(client.http.post(f"{enrolment}/draft"), 409, "already_confirmed")
    for each in confirmed, client.post(f"{enrolment}/correct", text="set red"):
        assert (each["from_draft"], each["draft_changed"]) == (True, True)
        assert (each["confirmed_by"], each["confirmed_at"]) == (member["user_id"], confirmed["confirmed_at"])
        assert client.get(f"/v1/enrolments/{each['id']}/draft")["id"] == draft["id"]


@on_sqlite
def test_a_draft_is_not_used_until_it_is_confirmed(runtime, client, subject, enrolment, faceless_video, work):
    draft_id = client.post(f"{enrolment}/draft/cancel")["enrolment_id"]
    assert draft_id in problem(client.http.post(f"{subject}/models"), 422, "only_drafts")
    problem(client.http.post(f"{enrolment}/correct", json={"text": "set"}), 409, "not_confirmed")
    problem(client.http.post(f"{enrolment}/confirm"), 422, "invalid_request")
    problem(client.http.post(f"{enrolment}/confirm", json={"text": " "}), 422, "no_words")

    check_id = client.post(f"{subject}/checks")["id"]
    work()
    check = client.get(f"/v1/checks/{check_id}")
    assert (check["can_train"], check["recordings"], check["unconfirmed_drafts"]) == (False, [], [draft_id])
    assert draft_id in check["advice"][0]

    ready = client.upload(f"{subject}/enrolments", faceless_video, text="set")["id"]
    with runtime.transaction() as tx:
        model = tx.get_one(Model, UUID(client.post(f"{subject}/models")["id"]))
        assert [str(each.id) for each in model.enrolments] == [ready]


def test_a_cancelled_draft_starts_again_and_typed_words_end_it(client, enrolment):
    first = client.post(f"{enrolment}/draft/cancel")
    second = client.post(f"{enrolment}/draft")
    assert (first["status"], second["status"]) == ("cancelled", "queued")
    assert client.post(f"{enrolment}/draft") == client.get(f"{enrolment}/draft") == second
    confirmed = client.http.post(f"{enrolment}/confirm", files={"transcript": ("a.txt", b"Set blue.")}).json()
    assert (confirmed["status"], confirmed["from_draft"]) == ("ready", False)
    assert (confirmed["words"], confirmed["transcript"]["name"]) == (["set", "blue"], "a.txt")
    assert client.get(f"{enrolment}/draft")["status"] == "cancelled"


@on_sqlite
def test_without_the_extra_an_upload_needs_its_words(
    client, subject, voiced_video, monkeypatch, stored_files
):
    monkeypatch.setattr(service, "is_installed", lambda: False)
    response = client.http.post(f"{subject}/enrolments", files={"file": voiced_video.read_bytes()})
    assert "`transcript`" in problem(response, 422, "whisper_not_installed")
    assert stored_files() == []


def test_an_empty_setting_means_the_default_model(monkeypatch):
    monkeypatch.setenv("V2T_WHISPER_MODEL", "")
    assert Settings().whisper_model is None
