"""`v2t train`."""

from collections.abc import Iterator
from typing import Annotated

import typer

from v2t_cli.display import progress_bar, say
from v2t_cli.remote.choices import chosen_case, chosen_subject, models_of, short, subjects_of
from v2t_cli.remote.clips import Faces, chosen_faces, one_clip
from v2t_cli.remote.commands import CaseOption, Report, SubjectOption
from v2t_cli.remote.results import error_range, stretch
from v2t_cli.remote.server import Json, Server, keyed
from v2t_cli.remote.typed import Pronounce, pronunciations_in
from v2t_models.errors import InputError


def train(
    server: Server,
    case: CaseOption = None,
    subject: SubjectOption = None,
    match: Annotated[
        str | None, typer.Option(metavar="CLIP", help="Train for the picture quality of this video or clip.")
    ] = None,
    face: Faces = None,
    pronounce: Pronounce = None,
    recipe: Annotated[str, typer.Option(help="Leave it, unless you are comparing methods.")] = "default",
    wait: Annotated[bool, typer.Option(help="Readings can be asked for while it trains.")] = True,
) -> Report:
    """Learn a subject's lips from their enrolment. Run again meanwhile, it waits for the same model."""
    if face and (not match or len(face) > 1):
        raise InputError("bad_option", "--face chooses one face, in the clip of --match.")
    found_case = chosen_case(server, case)
    found = chosen_subject(subjects_of(server, found_case), subject)
    request: Json = {"recipe": recipe, "pronunciations": pronunciations_in(pronounce)}
    if match:
        clip = one_clip(server, found_case, match)
        request |= {
            "match_clip_id": clip["id"],
            "match_face_id": min(chosen_faces(server, clip, face), default=None),
        }
    enrolments = {each["id"]: each for each in server.items(f"/v1/subjects/{found['id']}/enrolments")}
    model = _started(
        server, found, request, [name for name, e in enrolments.items() if e["status"] == "ready"]
    )
    if not wait:
        return Report(model, [f"Model {short(model)} of {found['label']} is in training."])
    say(f"Model {short(model)} of {found['label']}")
    with progress_bar("Training") as progress:
        model = server.result(f"/v1/models/{model['id']}", progress)
    return Report(model, _lines(found, model, enrolments))


def _started(server: Server, subject: Json, request: Json, enrolment_ids: list[str]) -> Json:
    """The key stays the same until a model ends, or the enrolment changes."""
    path = f"/v1/subjects/{subject['id']}/models"
    ended = [each["id"] for each in models_of(server, subject) if each["finished_at"]]
    return server.json("POST", path, json=request, headers=keyed(path, request, enrolment_ids, ended))


def _lines(subject: Json, model: Json, enrolments: dict[str, Json]) -> Iterator[str]:
    manifest = model["manifest"]
    yield f"Model {short(model)} of {subject['label']} is trained, on {len(manifest['takes']):,} takes."
    for each in manifest["left_out"]:
        name = enrolments[each["name"]]["clip"]["filename"] if each["name"] in enrolments else each["name"]
        where = "" if each["start"] is None else f", {stretch(each)}"
        yield f"  Left out: {name}{where}. {each['detail']}"
    rows = manifest["validation"]["rows"]
    if not rows:
        yield "Too little was enrolled to hold any out, so its error rate is unknown."
        return
    yield "Word error on held-out enrolment. Another day, or a real camera, may read worse."
    for row in rows:
        rate = error_range(row["word_error_rate"], row["interval"])
        yield f"  {row['name']}{' (simulated)' * row['simulated']}: {rate}, on {row['words']:,} words"
