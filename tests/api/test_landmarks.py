import cv2
import numpy as np
import pytest

from tests.support.databases import on_sqlite
from tests.support.footage import pictures_of
from tests.support.marking import PLAIN_FACE, right_side_only
from tests.support.problems import problem
from v2t_models.synthetic.footage import draw_frames, write_video
from v2t_models.tracking.landmarks import LIP_TOP
from v2t_models.tracking.pts import pts_text


@pytest.fixture
def enrolment(client, subject, faceless_video):
    return f"/v1/enrolments/{client.upload(f'{subject}/enrolments', faceless_video, text='set')['id']}"


def put(client, enrolment, frame, points=PLAIN_FACE):
    return client.http.put(f"{enrolment}/frames/{frame}/landmarks", json={"points": points})


@on_sqlite
def test_a_frame_is_given_by_its_number(client, enrolment, faceless_video):
    png = client.http.get(f"{enrolment}/frames/7").content
    picture = cv2.imdecode(np.frombuffer(png, np.uint8), cv2.IMREAD_COLOR_RGB)
    assert np.array_equal(picture, pictures_of(faceless_video)[7])
    assert "0 to 9" in problem(client.http.get(f"{enrolment}/frames/10"), 422, "no_such_frame")


def test_corrections_are_new_records_and_a_model_keeps_its_own(client, subject, enrolment):
    first = put(client, enrolment, 2).json()
    assert (first["points"], first["time"]) == (PLAIN_FACE, 0.08)
    assert put(client, enrolment, 2).json() == first
    model = client.post(f"{subject}/models")["id"]
    second = put(client, enrolment, 2, right_side_only(PLAIN_FACE)).json()
    assert second["supersedes_id"] == first["id"]
    assert client.get(f"{enrolment}/frames/2/landmarks") == second
    corrected = f"/v1/enrolments/{client.post(f'{enrolment}/correct', text='lay')['id']}"
    assert client.get(f"{corrected}/key-frames")["items"] == [second]
    assert client.post(f"{subject}/models")["key_frame_ids"] == [second["id"]]

    assert client.http.delete(f"{corrected}/frames/2/landmarks").status_code == 204
    problem(client.http.get(f"{corrected}/frames/2/landmarks"), 404, "not_found")
    assert client.post(f"{subject}/models")["key_frame_ids"] == []
    assert client.get(f"/v1/models/{model}")["key_frame_ids"] == [first["id"]]
    kept = client.get(f"/v1/key-frames/{first['id']}")
    assert kept["points"] == PLAIN_FACE
    assert kept["withdrawn_by"] == first["created_by"]


@on_sqlite
def test_a_pts_file_is_the_same_points_counted_from_one(client, enrolment):
    points, path = right_side_only(PLAIN_FACE), f"{enrolment}/frames/0/landmarks.pts"
    assert client.http.put(path, content=pts_text(points)).json()["points"] == points
    assert client.http.get(path).text.splitlines()[3:5] == ["19.000 20.000", "-1.000 -1.000"]
    problem(client.http.put(path, content=b" " * 70_000), 413, "request_too_large")


@on_sqlite
def test_faulty_landmarks_are_refused(client, subject, enrolment):
    assert "64 by 48" in problem(put(client, enrolment, 0, [[70, 9]] * 68), 422, "point_outside_picture")
    problem(put(client, enrolment, 10), 422, "no_such_frame")
    body, json = '{"points": [' + ", ".join(["[NaN, 1]"] * 52) + "]}", {"Content-Type": "application/json"}
    problem(client.http.put(f"{enrolment}/frames/0/landmarks", content=body, headers=json), 422, "bad_point")
    asked = client.http.post(f"{subject}/models", json={"recipe": {"landmarks": "operator"}})
    problem(asked, 422, "too_few_key_frames")


@on_sqlite
def test_the_layout_is_described_by_name(client):
    layout = client.get("/v1/landmarks/layout")["items"]
    assert len(layout) == len(PLAIN_FACE)
    assert (layout[LIP_TOP]["name"], layout[LIP_TOP]["ibug"]) == ("upper lip, top", {"52": 1})
    assert layout[0]["twin"] == layout[1]["name"] == "left eye, outer corner"


@pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)
def test_suggested_landmarks_can_be_put_and_are_learned_from(client, subject, enrolment, work, tmp_path):
    footage = draw_frames(["show", "two"], 3)
    write_video(tmp_path / "talker.mp4", footage.frames)
    talker = client.upload(f"{subject}/enrolments", tmp_path / "talker.mp4", text="show two")["id"]
    jobs = [client.post(f"{path}/suggestions", count=3) for path in (f"/v1/enrolments/{talker}", enrolment)]
    work()
    found, blank = (client.result(f"/v1/suggestions/{job['id']}")["items"] for job in jobs)
    assert [(each["frame"], each["points"]) for each in blank] == [(1, None), (5, None), (8, None)]
    assert len(found) == 3
    for each in found:
        assert np.linalg.norm(each["points"][LIP_TOP] - footage.lips[each["frame"], 2]) < 3
    kept = [put(client, f"/v1/enrolments/{talker}", each["frame"], each["points"]).json() for each in found]
    recipe = {"tracker": "aam", "scorer": "mixtures", "listen": False}
    model = client.post(f"{subject}/models", recipe=recipe)["id"]
    work()
    manifest = client.result(f"/v1/models/{model}")["manifest"]
    assert manifest["key_frames"] == [each["id"] for each in kept]
    assert manifest["generic_model"]
