import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import check_page
from tests.support.pages import fill, follow, is_at, press, sees
from v2t_models.synthetic.footage import SIZE

WITH_WORDS = re.compile(r"/(transcriptions|searches|comparisons|readings|reviews)\b")


@pytest.fixture
def add_clip(client, trained):
    return lambda video: client.upload(f"/v1/cases/{trained.case_id}/clips", video)["id"]


def asked_for(page, client, kind):
    """The job whose page the workbench has gone to."""
    page.wait_for_url(re.compile(f"#/{kind}/"))
    return client.get(f"/v1{page.url.split('#')[1]}")


def test_one_of_several_faces_is_ticked_or_boxed(page, visit, client, add_clip, crowded_video, work):
    clip = add_clip(crowded_video)
    visit(f"#/clips/{clip}")
    sees(page, "Finding faces")
    check_page(page, "clip-waiting")
    work()
    sees(page, "Tick the subject.")
    sees(page, "Frame 0")
    press(page, "Start transcription")
    expect(page.get_by_role("alert")).to_contain_text("Tick the subject's face first")
    press(page, "Draw a box")
    frame = page.get_by_role("img", name="The frame").bounding_box()
    page.mouse.move(frame["x"] + 0.45 * frame["width"], frame["y"] + 0.9 * frame["height"])
    page.mouse.down()
    page.mouse.move(frame["x"] + 0.05 * frame["width"], frame["y"] + 0.1 * frame["height"])
    page.mouse.up()
    check_page(page, "clip-box")
    press(page, "Follow this face")
    sees(page, "Following the face")
    work()
    expect(page.get_by_label("Face 3", exact=True)).to_be_checked()
    survey = client.get(f"/v1/clips/{clip}/surveys")["items"][-1]
    width, height = SIZE
    assert survey["box"] == pytest.approx([0.1 * width, 0.1 * height, 0.8 * width, 0.8 * height], abs=2)

    page.get_by_text("Say what may have been said").click()
    fill(page, {"Vocabulary": "set\n\n Gate 9 ", "From": "0.2", "To": "soon"})
    press(page, "Start transcription")
    expect(page.get_by_role("alert")).to_contain_text('"soon" is not a time')
    page.set_viewport_size({"width": 900, "height": 800})
    check_page(page, "clip-faces")
    fill(page, {"To": "1:05.5"})
    press(page, "Start transcription")
    job = asked_for(page, client, "transcriptions")
    assert (job["face_id"], job["start"], job["end"]) == (survey["items"][0]["id"], 0.2, 65.5)
    assert job["vocabulary"] == ["set", "Gate 9"]


def test_chosen_clips_are_searched_for_rated_keywords(
    page, visit, client, trained, add_clip, drawn_corpus, work
):
    clips = [add_clip(each.path) for each in drawn_corpus.test[:3]]
    visit(f"#/cases/{trained.case_id}/clips")
    follow(page, "Search clips for keywords")
    fill(page, {"Keywords": "purple, Gate 9\n1,000 zorblats"})
    press(page, "Start search")
    expect(page.get_by_role("alert")).to_contain_text("Tick the clips")
    page.get_by_label(drawn_corpus.test[0].path.name).check()
    press(page.get_by_role("row").filter(has_text=drawn_corpus.test[2].path.name), "Choose face")
    sees(page, "Finding faces")
    work()
    sees(page, "One face was found")
    press(page, "Use this face")
    press(page, "See how well they can be found")
    sees(page, "Guessed from the spelling: zorblats =")
    check_page(page, "search")
    press(page, "Start search")
    search = asked_for(page, client, "searches")
    assert search["keywords"] == ["purple", "Gate 9", "1,000 zorblats"]
    assert [(each["clip_id"], len(each["face_ids"])) for each in search["targets"]] == [
        (clips[0], 0),
        (clips[2], 1),
    ]


def test_a_comparison_is_shown_and_the_lists_then_leave_a_colleague_blind(
    page, visit, client, client_for, trained, add_clip, drawn_corpus, work
):
    take = drawn_corpus.test[0]
    clip = add_clip(take.path)
    visit(f"#/clips/{clip}")
    press(page, "Compare")
    fill(page, {"Phrases": f"{' '.join(take.words[:2])}\npurple shoes"})
    press(page, "Start comparison")
    sees(page, "Comparing")
    client.post("/v1/transcriptions", clip_id=clip, model_id=trained.model_id)
    work()
    sees(page, f'The lips fit "{" ".join(take.words[:2])}" better')
    check_page(page, "comparison")

    colleague, fetched = client_for("colleague"), []
    client.post(f"/v1/cases/{trained.case_id}/members", name="colleague")
    press(page, "Log out")
    expect(page.get_by_label("Key or token")).to_be_visible()
    page.on("request", lambda request: fetched.append(request.url.partition("/v1/")[2]))
    visit(f"#/cases/{trained.case_id}/results", colleague)
    check_page(page, "results")
    page.get_by_role("link", name=take.path.name).first.click()
    sees(page, "One face was found")
    check_page(page, "clip")
    assert not [path for path in fetched if WITH_WORDS.search(f"/{path}")]
    assert colleague.get(f"/v1/clips/{clip}/blindness")["blind"]


def test_the_sheet_gives_the_measured_figures_and_says_which_are_simulated(page, visit, client, trained):
    rows = client.get(f"/v1/models/{trained.model_id}/validation-sheet")["rows"]
    visit(f"#/models/{trained.model_id}")
    shown = page.get_by_role("table", name="Validation sheet").locator("tbody tr")
    expect(shown).to_have_count(len(rows))
    for row, text in zip(rows, shown.all_inner_texts(), strict=True):
        assert ("Simulated" in text) == row["simulated"]
        assert int(text.split("\t")[3].rstrip("%")) == pytest.approx(100 * row["word_error_rate"], abs=0.5)
    page.get_by_text("What the columns mean").click()
    page.get_by_text("Whether its confidence").click()
    check_page(page, "model")
    follow(page, "Go to the clips")
    is_at(page, client.get(f"/v1/cases/{trained.case_id}")["reference"])
