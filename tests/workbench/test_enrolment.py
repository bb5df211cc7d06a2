import subprocess
from uuid import UUID

import pytest
from playwright.sync_api import expect

from tests.support.browser import check_page
from tests.support.pages import address, fill, follow, is_at, press, sees
from v2t.drafts.tables import Drafting
from v2t_models.synthetic.footage import SIZE

SUBTITLES = (
    "1\n00:00:00,000 --> 00:00:01,000\nAl Smith: Set blue.\n\n2\n00:00:01,000 --> 00:00:02,000\nJo: No.\n"
)


def latest(client, subject):
    return client.get(f"/v1/enrolments/{client.get(f'{subject}/enrolments')['items'][-1]['id']}")


def test_a_draft_is_corrected_line_by_line_without_the_other_speaker(
    page, visit, client, runtime, subject, voiced_video
):
    path = f"/v1/enrolments/{client.upload(f'{subject}/enrolments', voiced_video)['id']}"
    visit(address(path))
    sees(page, "Waiting for earlier work")
    check_page(page, "draft-waiting")
    heard = [(0, "Good morning.", 0.9), (1, "Thank ewe very much.", 0.4), (2, "Subscribe.", 0.7)]
    with runtime.transaction() as tx:
        job = tx.get_one(Drafting, UUID(client.get(f"{path}/draft")["id"]))
        job.segments = [{"start": at, "end": at + 1, "text": text, "confidence": c} for at, text, c in heard]
        job.status = "succeeded"
    expect(page.get_by_label("The sound")).to_have_js_property("readyState", 4)
    press(page, "Play 0:01.0")
    sound = page.get_by_label("The sound")  # Browsers cannot show the drawn talker's MPEG-4 pictures.
    expect(sound).to_have_js_property("paused", True)
    assert sound.evaluate("audio => [audio.played.start(0), audio.currentTime >= 2]") == [1, True]
    page.get_by_label("Somebody else says the line at 0:00.0").check()
    fill(page, {"Words at 0:01.0": "Thank you\n\nvery much & more.", "Words at 0:02.0": ""})
    check_page(page, "draft")
    press(page, "Confirm the draft")
    sees(page, "6 words of the subject's")
    assert client.get(path)["words"] == ["thank", "you", "very", "much", "and", "more"]


def test_a_correction_changes_only_what_was_edited(page, visit, client, subject, crowded_video, work):
    files = {"file": ("two.mp4", crowded_video.read_bytes()), "transcript": ("two.srt", SUBTITLES)}
    first = client.http.post(f"{subject}/enrolments", files=files).json()
    visit(f"#/enrolments/{first['id']}")
    press(page, "Save correction")
    sees(page, "Nothing has been changed")
    page.get_by_text("Choose the face").click()
    sees(page, "Finding faces")
    work()
    page.get_by_label("Face 1", exact=True).check()
    fill(page, {"To": "0:01.5"})
    check_page(page, "enrolment")
    press(page, "Save correction")
    sees(page, "The subject's face is chosen")
    second = latest(client, subject)
    assert (second["transcript"], second["end"], len(second["face_ids"])) == (first["transcript"], 1.5, 1)

    fill(page, {"Transcript": "Set green."})
    press(page, "Save correction")
    sees(page, "with all of the speech taken as theirs")
    third = latest(client, subject)
    assert (third["words"], third["end"], third["face_ids"]) == (["set", "green"], 1.5, second["face_ids"])

    press(page, "Withdraw")
    press(page.get_by_role("dialog"), "Withdraw")
    sees(page, "It is withdrawn")
    press(page, "Save correction")
    expect(page.get_by_text("Ready", exact=True)).to_be_visible()
    page.goto(f"./#/enrolments/{first['id']}")
    sees(page, "This is an earlier version")
    expect(page.get_by_role("textbox")).to_have_count(0)


def test_an_original_that_browsers_play_is_corrected_from_a_file(
    page, visit, client, subject, voiced_video, tmp_path
):
    subprocess.run(
        ["ffmpeg", "-v", "error", "-i", voiced_video, "-preset", "ultrafast", tmp_path / "a.mp4"], check=True
    )
    (tmp_path / "a.srt").write_text(SUBTITLES)
    visit(f"#/enrolments/{client.upload(f'{subject}/enrolments', tmp_path / 'a.mp4', text='Lay.')['id']}")
    expect(page.get_by_label("The recording")).to_have_js_property("videoWidth", SIZE[0])
    press(page, "Use a transcript file")
    page.get_by_label("Transcript file", exact=True).set_input_files(tmp_path / "a.srt")
    press(page, "Save")
    sees(page, "From a.srt")
    assert latest(client, subject)["words"] == ["set", "blue"]


def test_a_missing_pronunciation_is_supplied_and_training_is_cancelled(
    page, visit, client, subject, drawn_corpus, work
):
    take = drawn_corpus.train[0]
    client.upload(f"{subject}/enrolments", take.path, text=" ".join([*take.words[:-1], "zorblat"]))
    visit(f"{address(subject)}/training")
    press(page, "Train")
    expect(page.get_by_role("alert").get_by_role("link", name=take.path.name)).to_be_visible()
    work()
    press(page, "Use guess for zorblat")
    check_page(page, "training-unknown-word")
    press(page, "Train")
    sees(page, "Waiting for earlier work")
    check_page(page, "model-waiting")
    press(page, "Cancel")
    sees(page, "Training was cancelled")
    model = client.get(f"/v1/models/{client.get(f'{subject}/models')['items'][0]['id']}")
    follow(page, "Check the enrolment and train again")
    expect(page.get_by_role("textbox")).to_have_value(f"zorblat = {model['pronunciations']['zorblat'][0]}")


def test_a_failed_training_says_why(page, visit, client, subject, faceless_video, work):
    client.upload(f"{subject}/enrolments", faceless_video, text="Set.")
    model = client.post(f"{subject}/models")["id"]
    work()
    visit(f"#/models/{model}")
    expect(page.get_by_role("alert")).to_contain_text("Training failed")
    check_page(page, "model-failed")


def test_landmarks_are_dragged_nudged_hidden_and_saved(page, visit, client, subject, drawn_corpus, work):
    enrolment = client.upload(f"{subject}/enrolments", drawn_corpus.train[0].path, text="Set.")["id"]
    visit(f"#/enrolments/{enrolment}/landmarks")
    press(page, "Suggest frames")
    sees(page, "Choosing frames")
    work()
    first = min(client.get(f"/v1/suggestions/{page.url.split('=')[1]}")["items"], key=lambda it: it["frame"])
    stage = page.get_by_role("application")
    for key in "ArrowRight", "Shift+ArrowDown", "n", "h":
        stage.press(key)
    press(page, "Zoom in")
    dot = stage.locator("[data-index='9']")
    dot.hover()
    box, scale = dot.bounding_box(), stage.evaluate("stage => stage.getScreenCTM().a")
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"] / 2 + 2 * scale, box["y"] + box["height"] / 2)
    page.mouse.up()
    check_page(page, "landmarks")
    press(page, "Save frame")
    sees(page, f"Frame {first['frame']} is saved")

    expected = [list(point) for point in first["points"]]
    expected[0] = [expected[0][0] + 0.25, expected[0][1] + 2]
    expected[9][0] += 2
    saved = client.get(f"/v1/enrolments/{enrolment}/frames/{first['frame']}/landmarks")["points"]
    assert saved[1] is None
    for place in {*range(len(saved))} - {1}:
        assert saved[place] == pytest.approx(expected[place], abs=0.15)

    press(page, "Add a frame")
    fill(page, {"Frame number": "9999"})
    press(page, "Add frame")
    expect(page.get_by_role("dialog").get_by_role("alert")).to_be_visible()
    press(page, "Cancel")
    follow(page, "Al Smith")
    is_at(page, "Al Smith")
