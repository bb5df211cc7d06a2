"""`python -m tests.stored.freeze` freezes what this release stores. Never run it for one that is published.

It takes seconds if the newest frozen home has a model of today's format, and else trains one.
"""

import json
import os
import tarfile
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event
from types import SimpleNamespace

from fastapi.testclient import TestClient

from tests.stored.homes import ARCHIVES, FACTS, FOLDER, unpacked
from tests.stored.shapes import freeze_shapes
from tests.stored.shrinking import shrunk
from tests.support.trained import install_model
from v2t.backups.making import back_up
from v2t.jobs.leases import SOFTWARE_VERSION
from v2t.jobs.runner import run_jobs
from v2t.runtime import Runtime
from v2t.settings import Settings
from v2t.users.roles import Role
from v2t.users.service import create_key
from v2t_api.app import create_app
from v2t_cli.client import Client
from v2t_migrations.schema import upgrade
from v2t_models.archive import FORMAT_VERSION
from v2t_models.language.script import plain_script
from v2t_models.model_file import load_model, manifest_of, save_model
from v2t_models.recipe import Recipe
from v2t_models.synthetic.corpus import GRAMMAR, draw_corpus
from v2t_models.synthetic.footage import draw_frames, write_video
from v2t_models.training import Recording, train
from v2t_models.video.source import Video
from v2t_worker.main import WORK_BY_KIND

ENROLLED, SAID = "move two black vans", "fetch seven purple maps"


def small_model(scratch):
    for archive in ARCHIVES[-1:]:
        home = unpacked(archive, scratch / "earlier")
        if home.model_format == FORMAT_VERSION:
            return load_model(max(home.folder.glob("files/*/*"), key=lambda path: path.stat().st_size))
    clips = draw_corpus(scratch / "corpus", train=40, test=1).train
    takes = [Recording(Video(clip.path), plain_script(clip.words), clip.name) for clip in clips]
    return shrunk(train(takes, Recipe(effort=0.5)))


def drawn(path, sentence):
    write_video(path, draw_frames(sentence.split(), 0).frames)
    return path


def work_a_case(runtime, model, scratch):
    with runtime.transaction() as tx:
        client = Client("http://testserver", create_key(tx, "owner", Role.INVESTIGATOR))
    client.http = TestClient(create_app(runtime), headers=client.http.headers)
    labelled = {"retain_until": "2999-01-01", "metadata": {"desk": "Zoë"}}
    case = client.post("/v1/cases", reference="Frozen", authority="A synthetic case", **labelled)["id"]
    subject = client.post(f"/v1/cases/{case}/subjects", label="The drawn talker")["id"]
    take = drawn(scratch / "interview.mp4", ENROLLED)
    enrolment = client.upload(f"/v1/subjects/{subject}/enrolments", take, text=ENROLLED)["id"]
    model_id = client.post(f"/v1/subjects/{subject}/models")["id"]
    save_model(model, scratch / "model")
    install_model(runtime, model_id, SimpleNamespace(path=scratch / "model", manifest=manifest_of(model)))
    clip = client.upload(f"/v1/cases/{case}/clips", drawn(scratch / "evidence.mp4", SAID))["id"]
    survey = client.post(f"/v1/clips/{clip}/faces")["id"]
    read = client.post("/v1/transcriptions", clip_id=clip, model_id=model_id, grammar=GRAMMAR)["id"]
    search = client.post("/v1/searches", model_id=model_id, targets=[{"clip_id": clip}], keywords=["purple"])[
        "id"
    ]
    run_jobs(runtime, WORK_BY_KIND, Event())
    paths = (
        *(
            f"cases/{case}",
            f"subjects/{subject}",
            f"enrolments/{enrolment}",
            f"clips/{clip}",
            f"surveys/{survey}",
        ),
        *(f"models/{model_id}", f"models/{model_id}/validation-sheet", f"searches/{search}"),
        *(f"transcriptions/{read}{part}" for part in ("", "/lattice?level=word", "/lattice?level=viseme")),
    )
    answers = {f"/v1/{path}": client.http.get(f"/v1/{path}").raise_for_status().json() for path in paths}
    assert answers[f"/v1/transcriptions/{read}"]["text"] == SAID, answers[f"/v1/transcriptions/{read}"]
    assert answers[f"/v1/searches/{search}"]["hits"]
    ids = {"case_id": case, "subject_id": subject, "model_id": model_id, "clip_id": clip}
    return ids | {"said": SAID, "grammar": GRAMMAR, "model_format": FORMAT_VERSION, "answers": answers}


def anonymous(member):
    member.uid = member.gid = 0
    member.uname = member.gname = ""
    return member


def freeze():
    os.environ["LOGNAME"] = "v2t"  # For the audit log.
    freeze_shapes()
    with TemporaryDirectory() as name:
        scratch = Path(name)
        runtime = Runtime(Settings(home=scratch / "home", database_url=None, broker_url=None))
        upgrade(runtime.engine)
        facts = work_a_case(runtime, small_model(scratch), scratch)
        back_up(runtime, scratch / "backup", upgrade)
        (scratch / "backup" / FACTS).write_text(json.dumps(facts))
        with tarfile.open(FOLDER / f"{SOFTWARE_VERSION}.tar.xz", "w:xz") as archive:
            archive.add(scratch / "backup", ".", filter=anonymous)


if __name__ == "__main__":
    freeze()
