import re
from threading import Event, Thread

import pytest
from playwright.sync_api import expect

from tests.support.browser import check_page
from tests.support.hour import HITS, WORDS, looped, plant_hits, plant_transcription
from tests.support.numbered import barred, number_in
from tests.support.pages import HOSTILE, fill, press, sees
from v2t.users.roles import Role
from v2t_models.synthetic.footage import write_video

ONE_LINE = """canvas => {
  const { data } = canvas.getContext("2d").getImageData(0, 9, canvas.width, 1);
  return [...data].filter((_, place) => place % 4 === 1);
}"""
HAS_PICTURE = (
    """canvas => new Set(canvas.getContext("2d").getImageData(0, 150, canvas.width, 1).data).size > 30"""
)
FRAMES_SEEN = """readout => new Promise((resolve) => {
  const seen = [];
  new MutationObserver(() => {
    seen.push(Number(readout.textContent.slice(6)));
    if (seen.filter((frame, place) => frame < seen[place - 1]).length === 2) resolve(seen);
  }).observe(readout, { childList: true });
})"""
COUNT_VIDEOS = """const [videos, make] = [[], document.createElement.bind(document)];
document.createElement = (tag) => (tag === "video" ? videos[videos.push(make(tag)) - 1] : make(tag));
window.loadedVideos = () => videos.filter((video) => video.src).length;"""


@pytest.fixture
def start_worker(work):
    stopping = Event()

    def run():
        while not stopping.wait(0.1):
            work()

    thread = Thread(target=run)
    yield thread.start
    stopping.set()
    if thread.ident:
        thread.join()


@pytest.fixture
def colleague(client, client_for, trained):
    def join(name, role=Role.INVESTIGATOR):
        joined = client_for(name, role)
        client.post(f"/v1/cases/{trained.case_id}/members", name=name)
        return joined

    return join


def shows(page, frame, period=4096):
    """The readout names the frame, and the picture is that frame's."""
    expect(page.locator(".readout")).to_contain_text(re.compile(f"Frame {frame}$"))
    assert (
        number_in(page.get_by_role("img", name="The clip", exact=True).evaluate(ONE_LINE)) == frame % period
    )


def keys(page, *names):
    for name in names:
        page.keyboard.press(name)


def word(page, text):
    return page.get_by_role("option", name=re.compile(f"^{text}\\b"))


def test_every_step_shows_the_right_frame(page, visit, client, runtime, trained, start_worker, tmp_path):
    """Frames come unevenly, 0.04 or 0.16 s apart, and frame 150 is followed by a wait of 18 s."""
    stamps = [5 * (n // 2) + n % 2 + 450 * (n > 150) for n in range(154)]
    video = write_video(tmp_path / "v.mp4", map(barred, range(len(stamps))), numbers=stamps)
    clock = {"recorder_start": "2027-03-14T23:59:59+01:00", "clock_error_seconds": "-90"}
    clip = client.upload(f"/v1/cases/{trained.case_id}/clips", video, **clock)["id"]
    result = trained.start_reading(trained.model_id, clip)
    plant_transcription(runtime, result, words=31)
    start_worker()
    visit(f"#/transcriptions/{result}")
    shows(page, 1)
    sees(page, "2027-03-15 00:01:29.040 +01:00")
    for key, frame in ("ArrowLeft", 0), ("ArrowLeft", 0), ("ArrowRight", 1), ("ArrowRight", 2):
        keys(page, key)
        shows(page, frame)
    for start, frames in ("w20", range(101, 97, -1)), ("w23", range(115, 123)), ("w30", range(150, 154)):
        word(page, start).click()
        shows(page, frames[0])
        for frame in frames[1:]:
            keys(page, "ArrowRight" if frames.step > 0 else "ArrowLeft")
            shows(page, frame)
    for frame in (152, 151, 150, 149):
        press(page, "Previous frame")
        shows(page, frame)

    word(page, "w19").click()
    shows(page, 95)
    keys(page, "Shift+ArrowRight")
    expect(page.locator(".word.current")).to_contain_text("w21")
    keys(page, "f", "Space")
    shows(page, 153)
    word(page, "w19").click()
    keys(page, "l")
    seen = set(page.locator(".readout .strong").evaluate(FRAMES_SEEN))
    assert seen <= set(range(93, 102))
    keys(page, "l")
    word(page, "w11").click()
    keys(page, "n")
    shows(page, 61)
    expect(page.get_by_role("button", name="Play")).to_be_visible()


def test_a_blind_reading_and_decisions_are_stored_beside_a_real_result(
    page, visit, client, trained, colleague, start_worker
):
    take = trained.corpus.test[0]
    clip = trained.upload(take.path)
    result = trained.start_reading(trained.model_id, clip)
    search = client.post(
        "/v1/searches", model_id=trained.model_id, targets=[{"clip_id": clip}], keywords=take.words[:2]
    )["id"]
    start_worker()
    words = client.result(f"/v1/transcriptions/{result}")["words"]
    mouth = page.get_by_role("img", name="The mouth")

    visit(f"#/clips/{clip}", colleague("second"))
    page.get_by_role("link", name="Record your own reading").click()
    sees(page, "will be recorded as blind")
    expect(page.locator(".screen-note:not(:empty)")).to_have_count(0)
    assert mouth.evaluate(HAS_PICTURE)
    keys(page, "Shift+ArrowRight", "i")
    fill(page, {"What you see said": HOSTILE})
    press(page, "Record reading")
    expect(page.get_by_role("table", name="Readings")).to_contain_text(HOSTILE)
    check_page(page, "reading")
    (reading,) = client.get(f"/v1/clips/{clip}/readings")["items"]
    assert (reading["blind"], reading["start"], reading["text"]) == (True, 1, HOSTILE)

    page.goto(f"./#/transcriptions/{result}")
    word(page, words[1]["word"]).click()
    sees(page, f"Frame {words[1]['first_frame']}")
    sees(page, "Visemes here")
    expect(page.locator(".screen-note:not(:empty)")).to_have_count(0)
    assert mouth.evaluate(HAS_PICTURE)
    keys(page, "a")
    expect(word(page, words[1]["word"])).to_contain_text("accepted")
    keys(page, "c")
    page.keyboard.insert_text(HOSTILE)
    keys(page, "Enter")
    expect(word(page, words[1]["word"])).to_contain_text(HOSTILE)
    box = page.locator(".track").bounding_box()
    page.locator(".track").drag_to(page.locator(".track"), source_position={"x": box["width"] / 4, "y": 99})
    fill(page, {"Note on this stretch": HOSTILE})
    press(page, "Unsure")
    expect(page.get_by_role("table", name="Decisions").locator("tbody tr")).to_have_count(3)
    expect(page.get_by_role("option").filter(has_text=" to ")).to_contain_text("unsure")
    check_page(page, "review")
    page.get_by_text("Export").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Captioned video").click()
    assert download.value.suggested_filename.endswith(".mp4")
    stored = client.get(f"/v1/transcriptions/{result}/reviews")["items"]
    assert [(each["position"], each["decision"], each["text"], each["note"]) for each in stored] == [
        (1, "accept", None, None),
        (1, "correct", HOSTILE, None),
        (None, "unsure", None, HOSTILE),
    ]
    assert stored[2]["end"] == pytest.approx(2 * stored[2]["start"], abs=0.02)

    page.goto(f"./#/searches/{search}")
    hit = page.get_by_role("list", name="Hits").get_by_role("listitem").first
    hit.get_by_role("button", name="Reject").click()
    expect(hit).to_contain_text("Rejected second")
    expect(hit.locator(".during")).to_be_visible()
    expect(hit.locator(".screen-note")).to_be_empty()
    assert mouth.first.evaluate(HAS_PICTURE)
    sees(page, client.get(f"/v1/searches/{search}")["note"])
    check_page(page, "hits")
    press(page, "Play all")
    page.wait_for_selector(".hit:first-child .during", state="detached")
    page.wait_for_selector(".hit:first-child .during")
    assert [each["position"] for each in client.get(f"/v1/searches/{search}/reviews")["items"]] == [0]
    page.goto(f"./#/clips/{clip}/reading")
    sees(page, "will be recorded as not blind")


def test_a_viewer_is_told_why_nothing_was_read(page, visit, trained, colleague, faceless_video, start_worker):
    result = trained.start_reading(trained.model_id, trained.upload(faceless_video))
    visit(f"#/transcriptions/{result}", colleague("reader", Role.VIEWER))
    sees(page, "Waiting for earlier work")
    start_worker()
    sees(page, "Nothing could be read")
    sees(page, "What would help: Use footage in which the whole face is in view")
    sees(page, "No single face to follow")
    expect(page.get_by_role("button", name=re.compile("Accept|Correct|Cancel"))).to_have_count(0)
    check_page(page, "unreadable")


def test_an_hour_takes_no_more_of_the_page_than_a_minute(
    page, visit, client, runtime, trained, start_worker, tmp_path
):
    clip = trained.upload(looped(write_video(tmp_path / "v.mp4", map(barred, range(50)), rate=5)))
    result = trained.start_reading(trained.model_id, clip)
    search = client.post(
        "/v1/searches", model_id=trained.model_id, targets=[{"clip_id": clip}], keywords=["a"]
    )["id"]
    plant_transcription(runtime, result)
    plant_hits(runtime, search, clip)
    start_worker()
    asked, lattices = [], []
    page.on("request", lambda sent: asked.append(sent.url))
    page.on("response", lambda got: "/lattice" in got.url and lattices.append(got))
    page.add_init_script(COUNT_VIDEOS)
    visit(f"#/transcriptions/{result}")
    shows(page, 0)
    expect(word(page, "w1")).to_have_text("w1?Doubtful89%")
    expect(word(page, "w2")).to_have_text("w2??Very doubtful30%")
    expect(word(page, "w3")).to_have_text("w3Sure99%")
    for position in (4800, WORDS - 2):
        fill(page, {"Find a word": f"w{position}"})
        keys(page, "Enter")
        shows(page, position * 5 // 2, period=50)
        expect(word(page, f"w{position}")).to_have_attribute("aria-selected", "true")
        sees(page, "Visemes here")
        assert page.locator("#page *").count() < 2500
    expect(page.get_by_role("list", name="Alternatives")).to_contain_text("rival10%")
    page.get_by_text("Export").click()
    page.get_by_role("link", name="Captioned video").click()
    sees(page, "Select a shorter stretch")
    for _ in range(8):
        press(page, "Zoom out")
    page.get_by_role("slider").click()
    expect(page.locator(".readout")).to_contain_text(re.compile("^(29|30):"))
    assert len(lattices) <= 6
    assert max(len(each.body()) for each in lattices) < 1e6
    assert len({part for url in asked for part in re.findall(r"playback/(\d+)", url)}) == 4

    page.goto(f"./#/searches/{search}")
    sees(page, f"1 to 20 of {HITS:,}")
    press(page, "Next")
    page.get_by_role("heading", name="40. a").scroll_into_view_if_needed()
    expect(page.get_by_role("listitem").last.locator(".during")).to_be_visible()
    assert page.locator("#page *").count() < 1000
    assert 0 < page.evaluate("loadedVideos()") <= 7
