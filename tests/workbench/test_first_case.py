"""A whole case in the browser, against `v2t serve` and its worker."""

import hashlib
import re

from playwright.sync_api import expect

from tests.support.browser import check_page, key_of, log_in, watched_page
from tests.support.deployment import embedded
from tests.support.pages import HOSTILE, choose_files, fill, follow, is_at, press, sees
from tests.support.readers import pdf_pages

TAKES = 10
TRAINING_MS = 900_000


def test_from_log_in_to_the_downloaded_report(browser, drawn_corpus, tmp_path):
    takes = drawn_corpus.train[:TAKES]
    known = {word for take in takes for word in take.words}
    evidence = next(clip for clip in drawn_corpus.test if known.issuperset(clip.words))
    with (
        embedded(home=tmp_path) as service,
        watched_page(browser, f"http://127.0.0.1:{service.port}/") as page,
    ):
        log_in(page, key_of(service.client))
        open_case(page)
        enrol(page, takes)
        train(page)
        transcribe(page, evidence.path)
        words = review(page)
        with page.expect_download() as download:
            follow(page, "Download report")
        report = " ".join(pdf_pages(download.value.path()))

    assert sum(word in words for word in evidence.words) >= 3
    for expected in "2027/014", "Warrant 88", "JS/4", HOSTILE, "Checked frame by frame", "corroborat", *words:
        assert expected in report
    assert hashlib.sha256(evidence.path.read_bytes()).hexdigest() in report.replace(" ", "")


def open_case(page):
    press(page, "Open a case")
    fill(page, {"Reference": "2027/014", "Authority": "Warrant 88"})
    press(page, "Open case")
    is_at(page, "2027/014")
    check_page(page, "case")
    press(page, "Add a subject")
    fill(page, {"Label": HOSTILE})
    press(page, "Add subject")
    is_at(page, HOSTILE)


def enrol(page, takes):
    videos = {take.path.name: take.path.read_bytes() for take in takes}
    choose_files(page, videos | {f"{take.path.stem}.txt": " ".join(take.words).encode() for take in takes})
    press(page, f"Upload {len(takes)} files")
    sees(page, f"{len(takes)} recordings ready")


def train(page):
    follow(page, "Check and train")
    page.get_by_label("Training", exact=True).select_option("Quick")
    press(page, "Train")
    expect(page.get_by_role("progressbar", name="Training")).to_be_visible()
    expect(page.get_by_text("The model is trained").or_(page.get_by_role("alert"))).to_be_visible(
        timeout=TRAINING_MS
    )
    sees(page, "Nothing was measured")
    follow(page, "Go to the clips")
    sees(page, "No clips yet")


def transcribe(page, video):
    choose_files(page, [video])
    fill(page, {"Exhibit reference": "JS/4"})
    press(page, "Upload 1 file")
    follow(page, f"JS/4 · {video.name}")
    expect(page.get_by_label("Face 1", exact=True)).to_be_checked()
    press(page, "Start transcription")


def review(page):
    """Accept the first word, and give them all."""
    shown = page.get_by_role("listbox", name="The machine's words").get_by_role("option")
    shown.first.click()
    page.get_by_placeholder("Note, if any").fill("Checked frame by frame")
    press(page, "Accept")
    sees(page, "Accepted")
    check_page(page, "first-review")
    return [re.search("[a-z]+", text)[0] for text in shown.all_inner_texts()]
