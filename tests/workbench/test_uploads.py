import hashlib
import io
import zipfile

import pytest
from playwright.sync_api import expect

from tests.support.browser import call_module, check_page
from tests.support.pages import HOSTILE, address, case_of, choose_files, fill, follow, is_at, press, sees

INTERVIEW = b"Jo Brown: Lay red now.\nO'Hara: Set blue soon.\nJo Brown: Bin green.\n"


@pytest.fixture
def clips(client, subject):
    return f"{case_of(client, subject)}/clips"


def drop(page, path):
    zone, browser = page.locator(".drop-zone").bounding_box(), page.context.new_cdp_session(page)
    dragged = {"items": [], "files": [str(path)], "dragOperationsMask": 1}
    for kind in "dragEnter", "dragOver", "drop":
        event = {"type": kind, "x": zone["x"] + 20, "y": zone["y"] + 20, "data": dragged}
        browser.send("Input.dispatchDragEvent", event)


def row_of(page, name):
    return page.get_by_role("listitem").filter(has_text=name)


def test_each_file_has_its_own_fields_and_faults(page, visit, client, clips, faceless_video, tmp_path):
    video = faceless_video.read_bytes()
    visit(address(clips))
    check_page(page, "clips-empty")
    (tmp_path / "disc/day 1").mkdir(parents=True)
    (tmp_path / "disc/day 1/b.mp4").write_bytes(video)
    (tmp_path / "disc/Thumbs.db").touch()
    choose_files(page, {"a.mp4": video, "notes.mp4": b"Not a video."})
    drop(page, tmp_path / "disc")
    fill(page, {"Source of these files": "Till 2"})
    fill(row_of(page, "a.mp4"), {"Exhibit reference": "JS/4"})
    row_of(page, "b.mp4").get_by_text("More details").click()
    fill(page, {"Expected SHA-256": "0" * 64, "Seconds that the clock was fast": "90"})
    fill(page, {"Recorder's clock at the first frame": "2027-03-14 21:05:09"})
    press(page, "Upload 3 files")
    sees(page, "Put right or remove")
    expect(row_of(page, "b.mp4").get_by_role("alert")).to_contain_text(hashlib.sha256(video).hexdigest())
    expect(row_of(page, "notes.mp4").get_by_role("alert")).to_be_visible()
    check_page(page, "clips-refused")

    press(page, "Remove notes.mp4")
    fill(page, {"Expected SHA-256": hashlib.sha256(video).hexdigest()})
    press(page, "Upload 1 file")
    expect(page.get_by_role("link", name="b.mp4")).to_be_visible()
    fields = "filename", "exhibit_reference", "source", "clock_error_seconds"
    assert [tuple(clip[name] for name in fields) for clip in client.get(clips)["items"]] == [
        ("a.mp4", "JS/4", "Till 2", None),
        ("b.mp4", None, "Till 2", 90),
    ]


def test_a_large_file_resumes_where_it_was_cut_off(page, visit, client, clips, faceless_video, tmp_path):
    large, offsets = faceless_video.read_bytes() + bytes(9 * 2**20), []
    (tmp_path / "größe.mp4").write_bytes(large)

    def drop_once(route):
        if route.request.method == "PATCH":
            offsets.append(route.request.headers["upload-offset"])
        if offsets != ["0"] or route.request.method != "PATCH":
            return route.continue_()
        tus = {
            name: route.request.headers[name] for name in ("tus-resumable", "upload-offset", "content-type")
        }
        client.http.patch(route.request.url, content=large[:1000], headers=tus)
        return route.abort("connectionreset")

    visit(address(clips))
    page.route("**/v1/uploads/*", drop_once)
    choose_files(page, [tmp_path / "größe.mp4"])
    press(page, "Upload 1 file")
    expect(page.get_by_role("link", name="größe.mp4")).to_be_visible()
    assert offsets == ["0", "1000"]
    assert [clip["sha256"] for clip in client.get(clips)["items"]] == [hashlib.sha256(large).hexdigest()]


def test_a_file_whose_reply_is_lost_is_stored_once(page, visit, client, clips, faceless_video):
    def lose_reply(route):
        files, headers = (
            {"file": ("a.mp4", video)},
            {"Idempotency-Key": route.request.headers["idempotency-key"]},
        )
        assert client.http.post(clips, files=files, headers=headers).status_code == 201
        route.abort("connectionreset")

    video = faceless_video.read_bytes()
    visit(address(clips))
    page.route("**/clips", lose_reply, times=1)
    choose_files(page, {"a.mp4": video})
    press(page, "Upload 1 file")
    sees(page, "1 file uploaded")
    assert len(client.get(clips)["items"]) == 1


def test_leaving_during_an_upload_asks_first(page, visit, client, clips, faceless_video):
    held, asked = [], []
    visit(address(clips))
    page.route("**/clips", lambda route: held.append(route))
    page.on("dialog", lambda dialog: (asked.append(dialog.message), dialog.dismiss()))
    choose_files(page, [faceless_video])
    press(page, "Upload 1 file")
    expect(page.get_by_role("progressbar")).to_be_visible()
    check_page(page, "clips-uploading")
    with page.expect_event("dialog"):
        follow(page, "Members")
    expect(page).to_have_url(f"./{address(clips)}")
    held[0].continue_()
    follow(page, "wall.mp4")
    is_at(page, "wall.mp4")
    assert asked == ["1 file is not uploaded yet. Leave anyway?"]


def test_enrolling_by_typed_words_paired_transcripts_and_a_zip(page, visit, client, subject, faceless_video):
    video, archive = faceless_video.read_bytes(), io.BytesIO()
    with zipfile.ZipFile(archive, "w") as members:
        members.writestr("zipped.mp4", video)
        members.writestr("zipped.txt", "Place white.")
    visit(address(subject))
    check_page(page, "subject-empty")
    choose_files(page, {"typed.mp4": video, "Talk.MP4": video, "all.zip": archive.getvalue()})
    choose_files(page, {"talk.txt": INTERVIEW, f"{HOSTILE}.txt": b"Lay green."})
    sees(page, f"No single video fits 1 transcript: {HOSTILE}.txt")
    fill(row_of(page, "typed.mp4"), {"Words spoken": "Bin red again."})
    check_page(page, "subject-staged")
    press(page, "Upload 3 files")
    sees(page, "Put right or remove")
    assert page.locator("datalist option").evaluate_all("all => all.map(o => o.value)") == [
        "Jo Brown",
        "O'Hara",
    ]
    check_page(page, "subject-speaker")
    fill(page, {"Speaker": "O'Hara"})
    press(page, "Upload 1 file")
    sees(page, "3 recordings ready, with 8 words")
    enrolled = [
        client.get(f"/v1/enrolments/{each['id']}") for each in client.get(f"{subject}/enrolments")["items"]
    ]
    assert {each["clip"]["filename"]: " ".join(each["words"]) for each in enrolled} == {
        "zipped.mp4": "place white",
        "typed.mp4": "bin red again",
        "Talk.MP4": "set blue soon",
    }


def test_a_transcript_is_paired_only_where_there_is_no_doubt(page):
    videos = ["a.mp4", "b.mp4", "c.mp4", "d.mp4", "d.avi", "e.mp4", "1/f.mp4", "g.1.mp4", "g.2.mp4", "h.mp4"]
    texts = ["A.txt", "b.mp4.txt", "c.en.srt", "d.txt", "e.txt", "e.srt", "2/f.txt", "g.2.txt", "h.fr.srt"]
    pairing = """(module, lists) => [...module.pair(...lists.map((paths) => paths.map((path) => ({ path }))))]
      .map(([video, transcript]) => [video.path, transcript.path])"""
    page.goto("./")
    assert dict(call_module(page, "uploads/pairing.js", pairing, [videos, texts])) == {
        "a.mp4": "A.txt",
        "b.mp4": "b.mp4.txt",
        "c.mp4": "c.en.srt",
        "g.2.mp4": "g.2.txt",
    }
