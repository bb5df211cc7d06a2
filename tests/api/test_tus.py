import hashlib
from base64 import b64encode
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from email.utils import parsedate_to_datetime
from io import BytesIO

import pytest
from sqlalchemy import func, select, update
from tusclient.client import TusClient

from tests.support.databases import embedded_and_deployed, on_sqlite
from tests.support.problems import problem
from tests.support.s3 import on_both_stores
from tests.support.servers import eventually
from tests.support.sockets import begun_request
from tests.support.tus import PATCH, TUS, begin, creation, head, offset_of, patch, uploaded, use
from tests.support.zips import zipped
from v2t.audit.tables import Entry
from v2t.database import now
from v2t.housekeeping import tidy
from v2t.runtime import Runtime
from v2t.uploads.tables import Piece, Upload
from v2t.users.roles import Role
from v2t_api.tus import body


@pytest.fixture
def case(client, subject):
    return client.get(subject)["case_id"]


@pytest.fixture
def clips(case):
    return f"/v1/cases/{case}/clips"


@pytest.fixture
def video(faceless_video):
    return faceless_video.read_bytes()


def left_over(runtime):
    """The numbers of uploads, pieces and stored keys."""
    with runtime.transaction() as tx:
        rows = [tx.scalar(select(func.count()).select_from(table)) for table in (Upload, Piece)]
    return *rows, len(list(runtime.store.keys()))


@embedded_and_deployed
def test_an_independent_client_stops_and_resumes(runtime, client, case, clips, video, monkeypatch):
    monkeypatch.setenv("no_proxy", "*")
    key = {"Authorization": client.http.headers["Authorization"]}
    tus = TusClient(str(client.http.base_url.join(f"/v1/cases/{case}/uploads")), key)
    first = tus.uploader(file_stream=BytesIO(video), chunk_size=100, metadata={"filename": "Überfall, 1.mp4"})
    first.upload(stop_at=300)
    assert "Only 300 of" in problem(use(client, clips, first.url), 409, "upload_unfinished")
    second = tus.uploader(file_stream=BytesIO(video), url=first.url, chunk_size=500, upload_checksum=True)
    assert second.offset == 300
    second.upload()

    clip = use(client, clips, first.url, source="Till").json()
    assert (clip["filename"], clip["source"]) == ("Überfall, 1.mp4", "Till")
    assert clip["sha256"] == hashlib.sha256(video).hexdigest()
    assert client.http.get(f"/v1/clips/{clip['id']}/file").content == video
    assert left_over(runtime) == (0, 0, 1)
    with runtime.transaction() as tx:
        logged = tx.scalars(
            select(Entry).where(Entry.action.contains("upload")).order_by(Entry.sequence)
        ).all()
    assert [each.action for each in logged] == [
        "begin_upload",
        "get_upload_offset",
        "continue_upload",
        "upload_clip",
    ]
    assert first.url.endswith(logged[-1].details["upload"])
    assert "berfall" not in str([vars(each) for each in logged])


@on_sqlite
def test_the_protocols_headers(client, case):
    options = client.http.options(f"/v1/cases/{case}/uploads")
    assert (options.status_code, options.headers["Tus-Version"]) == (204, "1.0.0")
    assert options.headers["Tus-Extension"] == "creation,expiration,termination,checksum"
    assert options.headers["Tus-Max-Size"] == str(16 * 2**30)

    sent = {"Upload-Metadata": "filename YS5tcDQ=,is_secret", "Idempotency-Key": "k"}
    created, again = (creation(client, case, 4, **sent) for _ in "ab")
    upload = created.json()["id"]
    assert created.headers["Location"] == again.headers["Location"] == f"/v1/uploads/{upload}"
    assert parsedate_to_datetime(created.headers["Upload-Expires"]) > now() + timedelta(hours=23)

    overridden = PATCH | {"Upload-Offset": "0", "X-HTTP-Method-Override": "PATCH"}
    patched = client.http.post(f"/v1/uploads/{upload}", content=b"ab", headers=overridden)
    assert (patched.status_code, patched.headers["Upload-Offset"]) == (204, "2")
    assert "Upload-Expires" in patched.headers
    expected = TUS | {"Upload-Offset": "2", "Upload-Length": "4", "Cache-Control": "no-store"}
    expected["Upload-Metadata"] = sent["Upload-Metadata"]
    assert {name: head(client, upload).headers[name] for name in expected} == expected


@on_sqlite
def test_a_refusal_names_its_cause_and_changes_nothing(runtime, client, case, clips):
    upload, other_hash = begin(client, case, 4), b64encode(hashlib.sha1(b"ba").digest()).decode()
    refusals = [
        (creation(client, case, 2**40), 413, "request_too_large"),
        (creation(client, case, -1), 422, "invalid_request"),
        (creation(client, case, filename="a\0"), 422, "invalid_request"),
        (creation(client, case, **{"Upload-Metadata": "filename a.mp4"}), 422, "invalid_request"),
        (creation(client, case, **{"Upload-Metadata": "a YQ==,a YQ=="}), 422, "invalid_request"),
        (creation(client, case, **{"Tus-Resumable": "0.2.2"}), 412, "unsupported_version"),
        (client.http.delete(f"/v1/uploads/{upload}"), 412, "unsupported_version"),
        (patch(client, upload, 1, b"ab"), 409, "wrong_offset"),
        (patch(client, upload, 2**70, b"ab"), 409, "wrong_offset"),
        (patch(client, upload, 0, b"abcde"), 413, "request_too_large"),
        (patch(client, upload, 0, iter([b"abcde"])), 413, "request_too_large"),
        (patch(client, upload, 0, b"ab", **{"Content-Type": "video/mp4"}), 415, "unsupported_media_type"),
        (patch(client, upload, 0, b"ab", **{"Upload-Checksum": "crc32 YQ=="}), 400, "bad_request"),
        (
            patch(client, upload, 0, b"ab", **{"Upload-Checksum": f"sha1 {other_hash}"}),
            460,
            "checksum_mismatch",
        ),
    ]
    for response, status, code in refusals:
        problem(response, status, code)
        assert response.headers["Tus-Resumable"] == "1.0.0"
    assert (offset_of(client, upload), left_over(runtime)) == (0, (1, 0, 0))

    problem(use(client, clips, "soon"), 422, "invalid_request")
    problem(client.http.post(clips, files={"file": b"x"}, data={"upload_id": upload}), 422, "invalid_request")
    problem(use(client, clips, begin(client, case, 0)), 422, "empty_file")


@embedded_and_deployed
def test_an_upload_outlasts_refusals_and_is_used_once(runtime, client, case, subject, video):
    upload, path, key = uploaded(client, case, video), f"{subject}/enrolments", {"Idempotency-Key": "k"}
    problem(use(client, path, upload, key, text="..."), 422, "no_words")
    problem(use(client, path, upload, key, text="set", expected_sha256="0" * 64), 422, "hash_mismatch")
    with ThreadPoolExecutor(4) as pool:
        replies = list(pool.map(lambda _: use(client, path, upload, key, text="set"), range(4)))
    replies.append(use(client, path, upload, key, text="set"))
    assert {(each.status_code, each.json().get("id")) for each in replies} == {(201, replies[0].json()["id"])}
    problem(use(client, path, upload, text="set"), 404, "not_found")
    assert (len(client.get(path)["items"]), left_over(runtime)) == (1, (0, 0, 1))


@on_sqlite
def test_a_zip_can_be_resumable(runtime, client, case, subject, video):
    packed = zipped({"a.mp4": video, "a.txt": "set blue"})
    enrolled = use(client, f"{subject}/enrolments/zip", uploaded(client, case, packed)).json()
    assert [each["clip"]["sha256"] for each in enrolled["items"]] == [hashlib.sha256(video).hexdigest()]
    assert left_over(runtime) == (0, 0, 2)


@on_sqlite
def test_only_its_creator_uses_it_in_its_case_while_a_member(runtime, client, client_for, case, clips, video):
    colleague, members = client_for("colleague"), f"/v1/cases/{case}/members"
    member = client.post(members, name="colleague")["id"]
    upload = uploaded(colleague, case, video)
    for other in (client, client_for("chief", Role.ADMIN)):
        problem(use(other, clips, upload), 403, "not_your_upload")
        problem(patch(other, upload, len(video), b""), 403, "not_your_upload")
    elsewhere = f"/v1/cases/{colleague.post('/v1/cases', reference='B', authority='W')['id']}/clips"
    problem(use(colleague, elsewhere, upload), 422, "different_cases")
    assert colleague.get(elsewhere)["items"] == []

    client.http.delete(f"{members}/{member}")
    problem(use(colleague, elsewhere, upload), 404, "not_found")
    client.post(members, name="colleague")
    assert use(colleague, clips, upload).status_code == 201
    assert left_over(runtime) == (0, 0, 1)


@on_sqlite
def test_bytes_before_a_cut_or_a_silence_are_kept(client, case, clips, video, monkeypatch):
    upload = begin(client, case, len(video))

    def sending(start, end):
        headers = PATCH | {"Upload-Offset": start, "Content-Length": len(video) - start}
        return begun_request(client, f"PATCH /v1/uploads/{upload}", headers, video[start:end])

    monkeypatch.setattr(body, "PIECE_BYTES", 100)
    with sending(0, 150) as connection:
        eventually(lambda: offset_of(client, upload) == 150)
        connection.sendall(video[150:200])
    eventually(lambda: offset_of(client, upload) == 200)

    monkeypatch.setattr(body, "PIECE_SECONDS", 0.05)
    monkeypatch.setattr(body, "SILENT_SECONDS", 0.3)
    with sending(200, 250) as connection:
        assert connection.recv(1000).split()[1] == b"408"
    assert offset_of(client, upload) == 250
    monkeypatch.undo()
    patch(client, upload, 250, video[250:])
    assert use(client, clips, upload).json()["sha256"] == hashlib.sha256(video).hexdigest()


@on_both_stores
def test_of_racing_patches_one_is_counted(client, case, clips, video):
    upload, expected = begin(client, case, len(video) + 3 * 200_000), video
    patch(client, upload, 0, video)
    for _ in range(3):
        bodies = [bytes([value]) * 200_000 for value in range(5)]
        with ThreadPoolExecutor(5) as pool:
            replies = pool.map(patch, [client] * 5, [upload] * 5, [len(expected)] * 5, bodies)
        statuses = [each.status_code for each in replies]
        assert sorted(statuses) == [204, 409, 409, 409, 409]
        expected += bodies[statuses.index(204)]
    assert use(client, clips, upload).json()["sha256"] == hashlib.sha256(expected).hexdigest()


@embedded_and_deployed
def test_uploads_are_capped_until_they_are_deleted_or_expire(runtime, settings, serving, case):
    with serving(Runtime(settings.model_copy(update={"max_open_uploads": 2}))) as client_for:
        client = client_for()
        deleted, expired = (uploaded(client, case, b"ab") for _ in "ab")
        problem(refusal := creation(client, case), 429, "too_many_uploads")
        assert refusal.headers["Retry-After"]
        assert client.http.delete(f"/v1/uploads/{deleted}", headers=TUS).status_code == 204
        tidy(runtime)
        assert (head(client, deleted).status_code, offset_of(client, expired)) == (404, 2)

        with runtime.transaction() as tx:
            tx.execute(update(Upload).values(expires_at=now()))
        assert head(client, expired).status_code == 404
        tidy(runtime)
        assert left_over(runtime) == (0, 0, 0)
        assert creation(client, case).status_code == 201


@on_sqlite
@on_both_stores
def test_an_upload_whose_bytes_are_gone_says_so(runtime, client, case, clips, video):
    upload = uploaded(client, case, video)
    runtime.store.delete(next(runtime.store.keys()))
    problem(use(client, clips, upload), 409, "upload_lost")
