import json
import re
import subprocess
from uuid import UUID
from zipfile import ZipFile

import bagit
from sqlalchemy import insert

from tests.support.databases import on_sqlite
from tests.support.planted_exports import HOSTILE, SECRET, SHOWN
from tests.support.readers import htk_lattice, pdf_pages, run
from v2t.transcriptions.tables import Word


def unpacked(path):
    with ZipFile(path) as archive:
        archive.extractall(path.parent / "unpacked")
    (folder,) = (path.parent / "unpacked").iterdir()
    return folder


def checks_in(folder):
    readme = (folder / "data/README.txt").read_text()
    return re.search(r"sha256sum -c .*", readme)[0], re.search(r"(?s)python3 - .*\nEND", readme)[0]


def follow_readme(folder):
    return run("sh", "-ec", "\n".join(checks_in(folder)), cwd=folder)


@on_sqlite
def test_the_report_warns_first_and_keeps_users_text_as_text(client, planted, export):
    client.post(f"/v1/clips/{planted.clip['id']}/readings", text=HOSTILE)
    client.post(f"{planted.transcription}/reviews", position=0, decision="unsure", note="Z" * 10_000)
    client.post(f"/v1/clips/{planted.clip['id']}/readings", text="set", end=1)
    path = export(planted.transcription, "pdf")
    pages = pdf_pages(path)
    text = " ".join(pages)
    assert "It is fallible" in pages[0]
    assert "claims compliance with no standard" in pages[0]
    assert all(f"Page {n} of {len(pages)}" in page and "by owner" in page for n, page in enumerate(pages, 1))
    for expected in (
        " ".join(SHOWN[:3]),
        "0:00.500 0:00.900 23:59:59.500 [blue? 89%] 89% blew 7%",
        planted.clip["sha256"],
        "Simulated means",
        "an active appearance model",
        "Gaussian mixtures",
        "the pairs of words in the training footage, steered by",
        "Vocabulary “van”",
        "Own reading (blind)",
        "Own reading (not blind",
        '<b>x</b><img src="none.png"/> &amp;',
        "[U+0007][U+202E] [Li: U+674E]",
    ):
        assert expected in text
    assert text.count("Z") == 10_000
    assert "Neural" not in text
    edges = re.findall(r'xMax="([\d.]+)" yMax="([\d.]+)"', run("pdftotext", "-bbox", path, "-"))
    assert all(float(x) < 540 and float(y) < 815 for x, y in edges)


def test_the_report_lists_every_other_run_on_the_same_bytes(
    client, planted, export, three_seconds, other_video
):
    clips = f"/v1/cases/{planted.case}/clips"
    retimed = client.post(f"/v1/clips/{planted.clip['id']}/retime", frame_rate=12.5)
    model = {"model_id": planted.reading["model_id"]}
    for clip, word in (
        (client.upload(clips, three_seconds), "knife"),
        (client.upload(clips, other_video), "pear"),
    ):
        job = client.post("/v1/searches", **model, targets=[{"clip_id": clip["id"]}], keywords=[word])
        client.post(f"/v1/searches/{job['id']}/cancel")
    client.post("/v1/transcriptions", **model, clip_id=retimed["id"], vocabulary=["money"])
    text = " ".join(pdf_pages(export(planted.comparison, "pdf")))
    for expected in (
        "4 in all",
        "“knife”",
        "cancelled",
        "12.5 frames",
        "“money”",
        "queued",
        "[blue 97%]",
        SHOWN[1],
    ):
        assert expected in text
    assert "pear”" not in text


@on_sqlite
def test_a_long_report_loses_no_word_and_gives_its_grounds_first(runtime, planted, export):
    own = {"transcription_id": UUID(planted.transcription[-36:]), "confidence": 0.6, "alternatives": []}
    words = [own | {"position": n, "word": f"w{n}", "start": n, "end": n + 0.9} for n in range(4, 400)]
    with runtime.transaction() as tx:
        tx.execute(insert(Word), words)
    text = " ".join(pdf_pages(export(planted.transcription, "pdf")))
    assert re.findall(r"\[(w\d+)\? 60%\]", text) == [each["word"] for each in words] * 2
    assert text.index("How often it is wrong") < text.index("What the machine read")


@on_sqlite
def test_a_bundle_verifies_alone_and_holds_only_what_bears_on_its_result(
    client, client_for, planted, export, three_seconds, other_video
):
    elsewhere = client.post("/v1/cases", reference="B/1", authority="Another warrant")["id"]
    twin = client.upload(f"/v1/cases/{elsewhere}/clips", three_seconds)["id"]
    unrelated = client.upload(f"/v1/cases/{planted.case}/clips", other_video)
    client.post("/v1/transcriptions", **planted.reading | {"clip_id": unrelated["id"]})
    client_for("stranger").http.get(planted.transcription)
    review = client.post(f"{planted.transcription}/reviews", decision="accept", note=HOSTILE)
    folder = unpacked(export(planted.transcription, "zip"))
    bagit.Bag(str(folder)).validate()
    assert "entries are sound" in follow_readme(folder)

    data = folder / "data"
    assert json.loads((data / "reviews.json").read_text())["reviews"] == [review]
    actions = [json.loads(line)["action"] for line in (data / "audit.jsonl").read_text().splitlines()]
    assert {"upload_clip", "transcribe", "search", "end_job", "review_transcription"} <= set(actions)
    texts = [path.read_text() for path in data.rglob("*.*") if path.suffix != ".pdf"]
    everything = " ".join(texts + pdf_pages(data / "report.pdf"))
    for private in (SECRET, elsewhere, twin, unrelated["id"], unrelated["sha256"], "stranger", '"ours"'):
        assert private not in everything

    (data / "audit.jsonl").write_text((data / "audit.jsonl").read_text().replace('"owner"', '"other"', 1))
    for check, complaint in zip(checks_in(folder), ("did NOT match", "has changed"), strict=True):
        assert (
            complaint
            in subprocess.run(["sh", "-c", check], cwd=folder, capture_output=True, text=True).stderr
        )


@on_sqlite
def test_a_real_reading_has_stills_and_whole_lattices(client, trained, work, export):
    clip = trained.upload(trained.corpus.test[0].path)
    job = client.post("/v1/transcriptions", model_id=trained.model_id, clip_id=clip, start=0.6, end=1.5)
    work()
    result = client.get(path := f"/v1/transcriptions/{job['id']}")
    folder = unpacked(export(path, "zip"))
    assert "entries are sound" in follow_readme(folder)
    text = " ".join(pdf_pages(folder / "data/report.pdf"))
    assert result["words"]
    assert "the only face found, and its mouth" in text
    assert "Neural networks" in text
    assert result["provenance"]["result_sha256"] in text
    assert len(run("pdfimages", "-list", folder / "data/report.pdf").splitlines()) >= 2 + 3
    for level in ("word", "viseme"):
        _, links = htk_lattice((folder / f"data/lattices/{level}.slf").read_text())
        arcs = client.get(f"{path}/lattice", level=level)["arcs"]
        assert [link.W for link in links if link.W != "!NULL"] == [arc["label"] for arc in arcs]
    manifest = (folder / "data/model-manifest.json").read_text()
    assert not [word for take in trained.corpus.train for word in take.words if f'"{word}"' in manifest]
