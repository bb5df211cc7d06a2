import shutil
from pathlib import Path

import pytest

from v2t.jobs.runner import run_jobs
from v2t_cli.processes import in_background
from v2t_cli.remote.results import transcription_lines
from v2t_worker.main import WORK_BY_KIND

HOSTILE = "[bold red]Al\x1b]0;x\x07\u202e\nBo"


@pytest.fixture
def worker(runtime, trained):
    def work(stopping):
        while not stopping.wait(0.05):
            run_jobs(runtime, WORK_BY_KIND, stopping)

    with in_background(work):
        yield


def test_clips_are_read_and_searched_with_no_id_given(v2t, client, trained, worker, faceless_video):
    clip = trained.corpus.test[0]
    Path("cctv").mkdir()
    shutil.copy(clip.path, "cctv/a.mp4"), shutil.copy(faceless_video, "cctv/b.mp4")
    Path("grammar").write_text(trained.corpus.grammar, encoding="utf-16")
    Path("broken.mp4").write_text("Not a video")

    read, wall, broken = v2t(
        "transcribe", "cctv", "broken.mp4", "--grammar", "grammar", "--json", code=1
    ).data["items"]
    assert read["transcription"]["text"].split()[:2] == list(clip.words[:2])
    assert (wall["transcription"]["outcome"], broken["error"]["code"]) == ("unreadable", "not_video")

    assert "Face 1: 0:00.00" in v2t("faces", "cctv/a.mp4", "--thumbnails", "faces").out
    assert Path("faces/a.mp4.face-1.jpg").read_bytes().startswith(b"\xff\xd8")
    by_id = "transcribe", read["transcription"]["clip_id"], "--grammar", "grammar"
    assert "Expected word error rate: " in v2t(*by_id, "--face", 1, "--end", "0:02").out
    assert "no face '2'" in v2t(*by_id, "--face", 2, code=2).err

    shown = v2t("search", "cctv", "-k", clip.words[1], "-k", "purple", code=3).out
    (search,) = client.items(f"/v1/cases/{trained.case_id}/searches")
    assert f"  [{clip.words[1]}" in shown
    assert search["note"] in shown
    assert "cctv/b.mp4, 0:00.00 to" in shown
    assert "UNREADABLE" in shown
    assert "Nothing was searched. 'broken.mp4'" in v2t("search", "cctv", "broken.mp4", "-k", "a", code=1).err
    assert len(v2t("cases", "show", "--json").data["clips"]) == 2
    assert search["id"] in v2t("cases", "show").out


def test_no_choice_is_guessed(v2t, client, trained, faceless_video):
    second = v2t("train", "--no-wait", "--json").data["id"]
    assert v2t("train", "--no-wait", "--json").data["id"] == second
    reading = "transcribe", faceless_video, "--pronounce", "z=NOT PHONES", "--json"

    def error(*options, code):
        return v2t(*reading, *options, code=code).data["error"]

    assert all(each in error(code=2)["detail"] for each in ("--model", trained.model_id, second))
    assert error("--model", "latest", code=1)["code"] == "bad_pronunciation"

    client.post(f"/v1/cases/{trained.case_id}/subjects", label=HOSTILE)
    assert "--subject" in error("--model", "latest", code=2)["detail"]
    assert error("--model", second[:8], code=1)["code"] == "bad_pronunciation"
    assert error("--model", second, "--subject", HOSTILE, code=1)["code"] == "not_found"
    shown = v2t("cases", "show").out + v2t("train", code=2).err
    assert shown.count(r"[bold red]Al\x1b]0;x\x07\u202e\nBo") == 2

    other = client.post("/v1/cases", reference="B/1", authority="Warrant")
    assert other["id"] in error(code=2)["detail"]
    assert error("--case", "trial", "--model", second, code=1)["code"] == "bad_pronunciation"

    clip_id = client.get(f"/v1/cases/{trained.case_id}/clips")["items"][0]["id"]
    client.post(f"/v1/clips/{clip_id}/retime", frame_rate=12.5)
    (item,) = v2t(*reading, "--case", "Trial", "--model", second, code=1).data["items"]
    assert "different clocks" in item["error"]["detail"]


def test_training_reports_what_was_measured(v2t, client, trained, monkeypatch):
    monkeypatch.setattr("v2t_cli.remote.train._started", lambda *_: {"id": trained.model_id})
    rows = client.get(f"/v1/models/{trained.model_id}/validation-sheet")["rows"]
    lines = v2t("train").out.splitlines()[-len(rows) :]
    assert all(row["name"] in line and "95% interval" in line for row, line in zip(rows, lines, strict=True))


def test_doubt_and_gaps_are_in_the_line_of_words():
    def word(text, start, confidence, **rivals):
        alternatives = [{"word": name, "confidence": share} for name, share in rivals.items()]
        span = {"start": start, "end": start + 0.2, "clock_start": None}
        return span | {"word": text, "confidence": confidence, "alternatives": alternatives}

    job = {
        "reason": None,
        "words": [word("set", 1, 0.95), word("pat", 1.2, 0.8999, bat=0.1), word("now", 61.5, 0.31)],
        "gaps": [{"start": 1.4, "end": 61.5, "clock_start": None, "reason": "no_face", "detail": "Gone."}],
        "expected_word_error_rate": None,
        "basis": {"kind": "none", "detail": "Too little."},
        "enrolment_warning": "It flatters.",
        "timing": {"source": "assumed_rate", "detail": "No rate."},
    }
    assert list(transcription_lines(job)) == [
        "0:01.00  set [pat? 89%]",
        "    [pat? 89%] could also be [bat?? 10%]",
        "0:01.40  [not read until 1:01.50: no face] Gone.",
        "1:01.50  [now?? 31%]",
        "The word error rate is UNKNOWN. Too little.",
        "WARNING: It flatters.",
        "WARNING: No rate.",
    ]
