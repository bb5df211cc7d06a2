import json
import re
from uuid import UUID

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from tests.support.databases import on_sqlite
from tests.support.footage import pictures_of
from tests.support.planted_exports import SHOWN, planted_case
from tests.support.problems import problem
from tests.support.readers import pdf_pages, run
from v2t.exports import fonts, video
from v2t.surveys.tables import Face
from v2t.transcriptions.tables import Transcription
from v2t_models.synthetic.footage import write_video

pytestmark = on_sqlite


def probed(path):
    shown = "stream=codec_name,pix_fmt,duration:packet=pts_time"
    return json.loads(run("ffprobe", "-v", "error", "-show_entries", shown, "-of", "json", path))


def inked(grey):
    rows, columns = np.nonzero(grey > 128)
    return grey[rows.min() : rows.max() + 1, columns.min() : columns.max() + 1] > 128


def shows(band, text):
    """Whether the band holds this caption, and nothing else."""
    font = ImageFont.truetype(fonts.REGULAR, 22, layout_engine=ImageFont.Layout.BASIC)
    ImageDraw.Draw(page := Image.new("L", (640, 60))).text((320, 10), text, 255, font, "ma")
    expected, found = inked(np.asarray(page)), inked(band.mean(axis=2))
    return expected.shape == found.shape and (expected == found).mean() > 0.97


def test_captions_follow_the_words_under_a_notice_that_stands(planted, export):
    path = export(planted.transcription, "mp4", start=1, end=2.8)
    (stream,) = probed(path)["streams"]
    assert (stream["codec_name"], stream["pix_fmt"], float(stream["duration"])) == ("h264", "yuv420p", 1.8)
    assert path.read_bytes().index(b"moov") < path.read_bytes().index(b"mdat")
    pictures = pictures_of(path)
    bottom = np.flatnonzero(pictures[0][:, 2, 0] > 50).max() + 1
    for time, text in ((1, " ".join(SHOWN[:3])), (1.52, "[not read: mouth hidden]"), (2.6, "now")):
        assert shows(pictures[round((time - 1) * 25)][bottom + 2 : bottom + 46], text), time
    assert all((picture[:30, :, 0] > 128).sum() > 500 for picture in pictures)


def test_a_video_is_upright_on_its_own_clock_with_the_chosen_face_boxed(
    client, runtime, export, faceless_video, tmp_path
):
    sideways = np.full((48, 64, 3), 60, np.uint8)
    sideways[:, :16] = 250
    write_video(stored := tmp_path / "stored.mp4", [sideways] * 5, numbers=[0, 1, 4, 30, 74])
    run("ffmpeg", "-i", stored, "-c", "copy", *("-metadata:s:v", "rotate=270"), turned := tmp_path / "t.mp4")
    planted = planted_case(client, runtime, turned, faceless_video)
    survey = UUID(client.post(f"/v1/clips/{planted.clip['id']}/surveys", box=[0, 0, 9, 9])["id"])
    box = [12, 32, 24, 24]
    seen = [{"time": time, "box": box} for time in (0, 3)]
    with runtime.transaction() as tx:
        tx.insert(
            face := Face(
                survey_id=survey, position=0, box=box, start=0, end=3, lip_height_px=9, sightings=seen
            )
        )
        tx.get_one(Transcription, UUID(planted.transcription[-36:])).face_ids = (face.id,)

    path = export(planted.transcription, "mp4")
    assert [float(each["pts_time"]) for each in probed(path)["packets"]] == [0, 0.04, 0.16, 1.2, 2.96]
    run("ffmpeg", "-i", turned, "-frames", "1", tmp_path / "upright.png")
    upright = np.asarray(Image.open(tmp_path / "upright.png").convert("L"))
    picture = pictures_of(path)[0]
    top = np.flatnonzero((picture[:, 60:580, 2] > 40).all(axis=1)).min()
    shown = picture[top : top + 720, 50:590]
    assert upright.shape == (64, 48)
    assert np.abs(shown[[20, 700], 20, 2] - upright[[2, 62], 2].astype(int)).max() < 12
    red, _, blue = shown[360, 270].astype(int)
    assert red > blue + 100
    assert "and the chosen face" in " ".join(pdf_pages(export(planted.transcription, "pdf")))


def test_too_long_a_video_is_refused_with_a_range_that_works(client, planted, export, monkeypatch):
    monkeypatch.setattr(video, "MAX_FRAMES", 10)
    response = client.http.get(f"{planted.transcription}/export?format=mp4&start=1")
    advice = dict(re.findall(r"`(\w+)=([\d.]+)`", problem(response, 422, "export_too_long")))
    assert len(pictures_of(export(planted.transcription, "mp4", **advice))) == 10
