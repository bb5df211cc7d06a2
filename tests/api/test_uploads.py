import hashlib
import socket
import stat

import pytest

from tests.support.databases import on_sqlite
from tests.support.problems import problem
from tests.support.s3 import on_both_stores
from tests.support.servers import eventually
from tests.support.sockets import begun_request
from v2t.runtime import Runtime
from v2t_models.language.text import MAX_CHARACTERS

MULTIPART = {"Content-Type": "multipart/form-data; boundary=b"}


def part(name: str, data: bytes, filename: bytes = b"f") -> bytes:
    return b'--b\r\nContent-Disposition: form-data; name="%b"; filename="%b"\r\n\r\n%b\r\n' % (
        name.encode(),
        filename,
        data,
    )


def start_upload(client, path: str, length: int) -> socket.socket:
    """Send the headers of an upload, and none of its body."""
    return begun_request(client, f"POST {path}", MULTIPART | {"Content-Length": length})


def test_an_original_is_kept_whole_and_read_only(client, ids, faceless_video, stored_files):
    before, data, name = stored_files(), faceless_video.read_bytes(), "../../Überfall <b>.txt"
    response = client.http.post(f"/v1/cases/{ids.case_id}/clips", files={"file": (name, data)})
    clip = response.json()
    (path,) = set(stored_files()) - set(before)

    assert response.status_code == 201
    assert clip["id"] != ids.clip_id
    assert clip == client.get(f"/v1/clips/{clip['id']}")
    assert (clip["sha256"], clip["size_bytes"]) == (hashlib.sha256(data).hexdigest(), len(data))
    assert (clip["filename"], clip["width"], clip["height"], clip["frame_rate"]) == (name, 64, 48, 25)
    assert path.read_bytes() == data
    assert stat.S_IMODE(path.stat().st_mode) == 0o400
    assert "berfall" not in str(path)
    assert [each["id"] for each in client.get(f"/v1/cases/{ids.case_id}/clips")["items"]] == [
        ids.clip_id,
        ids.known_clip_id,
        clip["id"],
    ]


@on_sqlite
def test_a_refused_upload_names_its_cause_and_leaves_nothing(client, ids, faceless_video, stored_files):
    video, end, before = part("file", faceless_video.read_bytes()), b"--b--\r\n", stored_files()
    text = part("text", b"set blue")
    refusals = [
        (part("file", b"") + text + end, 422, "empty_file"),
        (part("file", b"Not a video. " * 100) + text + end, 422, "not_video"),
        (text + end, 422, "invalid_request"),
        (video + end, 422, "no_sound"),
        (video + part("transcript", b"", b"empty.txt") + end, 422, "no_words"),
        (video + text + part("start", b"soon") + end, 422, "invalid_request"),
        (video + text + part("start", b"2") + part("end", b"1") + end, 422, "invalid_request"),
        (video + text, 422, "invalid_request"),
        (video + video + text + end, 422, "invalid_request"),
        (video + text + part("transcript", b"set blue") + end, 422, "invalid_request"),
        (video + text + part("txet", b"set blue") + end, 422, "invalid_request"),
        (part("file", faceless_video.read_bytes(), b"a\0b") + text + end, 422, "invalid_request"),
        (b"no boundary here", 422, "invalid_request"),
        (video + part("text", b"...") + end, 422, "no_words"),
        (video + part("transcript", b"%PDF-1.7") + end, 422, "bad_transcript"),
        (video + part("text", b"set\0blue") + end, 422, "bad_text"),
        (video + part("text", b"set \xed\xa0\x80") + end, 422, "bad_text"),
        (video + part("text", b"a" * (MAX_CHARACTERS + 1)) + end, 422, "invalid_request"),
    ]
    path = f"/v1/subjects/{ids.subject_id}/enrolments"
    for body, status, code in refusals:
        problem(client.http.post(path, content=body, headers=MULTIPART), status, code)
    problem(client.http.post(path, json={"text": "set blue"}), 422, "invalid_request")
    assert stored_files() == before
    assert len(client.get(path)["items"]) == 1


@on_sqlite
def test_a_transcript_file_is_read_and_kept(client, ids, faceless_video):
    transcript = "Lay GREEN, please.\r\n".encode("utf-8-sig")
    files = {"file": faceless_video.read_bytes(), "transcript": ("said.txt", transcript)}
    enrolment = client.http.post(
        f"/v1/subjects/{ids.subject_id}/enrolments", files=files, data={"text": ""}
    ).json()
    assert enrolment["words"] == ["lay", "green", "please"]
    assert enrolment["transcript"]["sha256"] == hashlib.sha256(transcript).hexdigest()


@on_sqlite
@pytest.mark.parametrize(
    ("name", "length", "status"), [("stranger", 2**30, b"404"), ("owner", 2**40, b"413")]
)
def test_an_upload_is_refused_before_its_body_is_sent(client_for, ids, name, length, status):
    with start_upload(client_for(name), f"/v1/cases/{ids.case_id}/clips", length) as connection:
        assert connection.recv(1000).split()[1] == status


@on_sqlite
def test_an_upload_of_undeclared_length_stops_at_the_limit(settings, serving, ids, stored_files):
    before = stored_files()
    with serving(Runtime(settings.model_copy(update={"max_upload_bytes": 10_000}))) as client_for:
        chunks = iter([part("file", bytes(20_000)), b"--b--\r\n"])
        response = client_for().http.post(f"/v1/cases/{ids.case_id}/clips", content=chunks, headers=MULTIPART)
    assert "10,000 bytes" in problem(response, 413, "request_too_large")
    assert stored_files() == before


@on_sqlite
def test_a_dropped_connection_leaves_nothing(client, ids, stored_files):
    before = stored_files()
    with start_upload(client, f"/v1/cases/{ids.case_id}/clips", 2**20) as connection:
        connection.sendall(part("file", bytes(1000)))
        eventually(lambda: stored_files() != before)
    assert eventually(lambda: stored_files() == before)


@on_both_stores
@on_sqlite
def test_the_original_comes_back_whole_or_in_part(client, subject, faceless_video):
    sent = {"file": ("a; b é.html", faceless_video.read_bytes())}
    clip = client.http.post(f"/v1/cases/{client.get(subject)['case_id']}/clips", files=sent).json()
    whole = client.http.get(f"/v1/clips/{clip['id']}/file")
    assert whole.content == faceless_video.read_bytes()
    assert whole.headers["Content-Disposition"] == "attachment; filename*=utf-8''a%3B%20b%20%C3%A9.html"
    assert (whole.headers["ETag"], whole.headers["Cache-Control"]) == (f'"{clip["sha256"]}"', "no-store")
    data, size = whole.content, len(whole.content)
    spans = {
        "4-11": (4, 12),
        "9-": (9, size),
        "-5": (size - 5, size),
        "0-999999": (0, size),
        "-999999": (0, size),
    }
    for asked, (start, end) in spans.items():
        part = client.http.get(
            whole.url, headers={"Range": f"bytes={asked}", "If-Range": whole.headers["ETag"]}
        )
        assert (part.status_code, part.content) == (206, data[start:end])
        assert part.headers["Content-Range"] == f"bytes {start}-{end - 1}/{size}"
    for ignored in ({"Range": "bytes=0-1,4-5"}, {"Range": "bytes=0-1", "If-Range": '"other"'}):
        assert client.http.get(whole.url, headers=ignored).content == data
    problem(client.http.get(whole.url, headers={"Range": f"bytes={size}-"}), 416, "bad_range")
