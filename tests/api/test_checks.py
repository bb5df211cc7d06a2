import pytest

from tests.support.databases import on_sqlite
from tests.support.problems import problem
from tests.support.talkers import SAID
from v2t_models.synthetic.footage import SIZE


def test_a_check_names_each_enrolment_at_fault(client, subject, voiced_video, faceless_video, work):
    problem(client.http.post(f"{subject}/checks"), 422, "no_enrolments")
    good = client.upload(f"{subject}/enrolments", voiced_video, text=SAID)
    wall = client.upload(f"{subject}/enrolments", faceless_video, text="blorfle")["id"]
    bad = {"pronunciations": {"blorfle": ["QQ"]}}
    problem(client.http.post(f"{subject}/checks", json=bad), 422, "bad_pronunciation")
    cancelled = client.post(f"/v1/checks/{client.post(f'{subject}/checks')['id']}/cancel")
    assert (cancelled["status"], cancelled["usable"]) == ("cancelled", None)
    asked = [client.post(f"{subject}/checks", pronunciations=each) for each in ({}, {"blorfle": ["B L"]})]
    client.post(f"/v1/enrolments/{wall}/withdraw")
    work()

    check = client.get(f"/v1/checks/{asked[0]['id']}", wait=1)
    assert [(each["name"], each["usable"]["words"]) for each in check["recordings"]] == [
        (good["id"], 6),
        (wall, 0),
    ]
    assert check["usable"]["minutes"] == pytest.approx(good["clip"]["duration"] / 60, rel=0.05)
    assert [(each["name"], each["code"]) for each in check["left_out"]] == [(wall, "no_face")]
    assert [(each["word"], each["recordings"]) for each in check["unknown_words"]] == [("blorfle", [wall])]
    assert [each["can_train"] for each in client.get(f"{subject}/checks")["items"]] == [None, False, True]


@on_sqlite
def test_the_remedy_for_a_crowd_is_named_and_works(client, subject, crowded_video, work):
    enrolment = client.upload(f"{subject}/enrolments", crowded_video, text="set blue")
    clip = f"/v1/clips/{enrolment['clip']['id']}"
    model, before = client.post(f"{subject}/models"), client.post(f"{subject}/checks")
    drawn = client.post(f"{clip}/surveys", box=[0, 0, *SIZE])
    client.get(f"{clip}/faces")
    work()
    error = client.get(f"/v1/models/{model['id']}")["error"]
    (left_out,) = client.get(f"/v1/checks/{before['id']}")["left_out"]
    assert (error["code"], left_out["code"]) == ("no_usable_enrolment", "face_not_chosen")
    assert enrolment["id"] in error["detail"]
    assert all("/faces" in each["detail"] and "/correct" in each["detail"] for each in (error, left_out))

    faces = client.get(f"{clip}/faces")["items"]
    assert [client.http.get(face["thumbnail_url"]).content[:2] for face in faces] == [b"\xff\xd8"] * 2
    correct = f"/v1/enrolments/{enrolment['id']}/correct"
    problem(
        client.http.post(correct, json={"face_ids": [face["id"] for face in faces]}), 422, "faces_overlap"
    )
    (face,) = client.get(f"/v1/surveys/{drawn['id']}")["items"]
    assert client.post(correct, face_id=face["id"])["face_ids"] == [face["id"]]
    after = client.post(f"{subject}/checks")
    work()
    check = client.get(f"/v1/checks/{after['id']}")
    assert (check["can_train"], check["usable"]["words"], check["left_out"]) == (True, 2, [])
