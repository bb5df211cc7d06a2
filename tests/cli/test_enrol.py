import hashlib
import shutil
from pathlib import Path
from zipfile import ZipFile

import pytest
from sqlalchemy import update

from tests.support.receivers import answer, receiver, relay
from v2t.database import now
from v2t.uploads.tables import Upload

AL = ("--subject", "Al Smith")


@pytest.fixture
def case(v2t):
    return v2t("cases", "open", "2027/014", "--authority", "Warrant 88", "--json").data


@pytest.fixture
def interview(case, faceless_video, other_video):
    """Two takes, laid out as people leave them."""
    for folder in ("interview/videos", "interview/transcripts"):
        Path(folder).mkdir(parents=True)
    shutil.copy(faceless_video, "interview/videos/One.MP4")
    shutil.copy(other_video, "interview/videos/two.bin")
    texts = {"transcripts/one.txt": "set blue", "transcripts/two.en.txt": "lay red now", "README.txt": "Hi"}
    for name, text in (texts | {"videos/._One.MP4": "", "videos/One.jpg": "A picture"}).items():
        Path("interview", name).write_text(text)
    return Path("interview")


@pytest.fixture
def enrolled(client, case):
    def words():
        (subject,) = client.items(f"/v1/cases/{case['id']}/subjects")
        found = client.items(f"/v1/subjects/{subject['id']}/enrolments")
        return [(each["clip"]["filename"], each["excerpt"]) for each in found if each["status"] == "ready"]

    return words


def outcomes(result):
    return [each["error"]["code"] if each["error"] else each["outcome"] for each in result.data["items"]]


def test_a_folder_is_enrolled_once_and_changed_words_need_a_correction(v2t, interview, enrolled):
    first = v2t("enrol", interview, *AL, "--json")
    clip = first.data["items"][0]["enrolments"][0]["clip"]
    assert (
        clip["expected_sha256"]
        == hashlib.sha256(Path(first.data["items"][0]["file"]).read_bytes()).hexdigest()
    )
    assert "Al Smith: 2 already enrolled." in v2t("enrol", interview, "--subject", " al  smith").out
    assert enrolled() == [("One.MP4", "set blue"), ("two.bin", "lay red now")]

    (interview / "transcripts/one.txt").write_text("set green")
    assert outcomes(v2t("enrol", interview, *AL, "--json", code=1)) == ["other_words", "already_enrolled"]
    for outcome in ("corrected", "already_enrolled"):
        assert outcomes(v2t("enrol", interview, *AL, "--correct", "--json")) == [outcome, "already_enrolled"]
    assert enrolled() == [("two.bin", "lay red now"), ("One.MP4", "set green")]


def test_named_videos_take_the_words_beside_them_or_those_given(v2t, client, case, faceless_video, enrolled):
    for name in ("a.mp4", "unnamed.mp4"):
        shutil.copy(faceless_video, name)
    Path("a.txt").write_text("set blue")
    (first,) = v2t("enrol", "a.mp4", "a.txt", *AL, "--json").data["items"][0]["enrolments"]
    client.post(f"/v1/enrolments/{first['id']}/withdraw")
    assert "withdrawn, so not trained on" in v2t("enrol", "a.mp4", *AL).out
    assert outcomes(v2t("enrol", "a.mp4", *AL, "--correct", "--end", "0.2", "--json")) == ["enrolled"]
    for outcome in ("enrolled", "already_enrolled"):
        assert outcomes(v2t("enrol", "a.mp4", *AL, "--text", "now", "--start", "0.2", "--json")) == [outcome]
    assert outcomes(v2t("enrol", "a.mp4", *AL, "--text", "now", "--start", "0.1", "--json", code=1)) == [
        "other_words"
    ]
    assert enrolled() == [("a.mp4", "set blue"), ("a.mp4", "now")]


def test_a_zip_is_enrolled_once(v2t, interview, enrolled):
    shutil.make_archive("all", "zip", interview)
    for outcome in ("enrolled", "already_enrolled"):
        assert outcomes(v2t("enrol", "all.zip", *AL, "--json")) == [outcome]
    with ZipFile("all.zip", "a") as archive:
        archive.writestr("notes.txt", "Packed again")
    assert outcomes(v2t("enrol", "all.zip", *AL, "--json", code=1)) == ["partly_enrolled"]
    assert outcomes(v2t("enrol", interview, *AL, "--json")) == ["already_enrolled"] * 2
    assert len(enrolled()) == 2


def test_mistakes_are_named_before_anything_is_made(v2t, client, case, interview):
    assert "'typo.mp4'" in v2t("enrol", interview, "typo.mp4", *AL, code=1).err
    assert "one video" in v2t("enrol", interview, *AL, "--text", "set", code=2).err
    (interview / "transcripts/one.txt").unlink()
    assert "One.MP4': It has no transcript" in v2t("enrol", interview, *AL, code=1).err
    assert client.get(f"/v1/cases/{case['id']}/subjects")["items"] == []


def test_a_refused_file_stops_no_other_and_a_typo_makes_no_subject(v2t, interview, enrolled):
    (interview / "videos/One.MP4").write_text("Not a video")
    assert outcomes(v2t("enrol", interview, *AL, "--json", code=1)) == ["not_video", "enrolled"]
    assert "--new-subject" in v2t("enrol", interview, "--subject", "Al Smiht", code=2).err
    assert enrolled() == [("two.bin", "lay red now")]


@pytest.mark.parametrize("piece_bytes", [2**24, 500])
def test_losing_each_reply_once_enrols_nothing_twice(
    v2t, client, interview, enrolled, monkeypatch, piece_bytes
):
    monkeypatch.setattr("v2t_cli.remote.uploads.PIECE_BYTES", piece_bytes)
    seen = set()

    def is_first(request):
        name = (
            request.command,
            request.path,
            request.headers["Idempotency-Key"],
            request.headers["Upload-Offset"],
        )
        return request.path != "/v1/me" and name not in seen and not seen.add(name)

    with receiver(relay(client.http.base_url, is_first)) as lossy:
        assert "Trying again" in v2t("enrol", interview, *AL, url=lossy.url).err
    assert enrolled() == [("One.MP4", "set blue"), ("two.bin", "lay red now")]


@pytest.mark.parametrize("has_expired", [False, True])
def test_a_large_upload_goes_on_from_where_an_earlier_run_stopped(
    v2t, client, runtime, case, faceless_video, enrolled, monkeypatch, has_expired
):
    monkeypatch.setattr("v2t_cli.remote.uploads.PIECE_BYTES", 500)
    onward, arguments = relay(client.http.base_url), ("enrol", faceless_video, *AL, "--text", "set")
    with receiver(
        lambda each: (answer(413) if each.headers["Upload-Offset"] == "1000" else onward)(each)
    ) as proxy:
        v2t(*arguments, url=proxy.url, code=4)
    if has_expired:
        with runtime.transaction() as tx:
            tx.execute(update(Upload).values(expires_at=now()))
    with receiver(onward) as proxy:
        v2t(*arguments, url=proxy.url)
    sent = b"".join(each.body for each in proxy.requests if each.method == "PATCH")
    assert sent == faceless_video.read_bytes()[0 if has_expired else 1000 :]
    assert enrolled() == [(faceless_video.name, "set")]
