"""`v2t faces`."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer

from v2t_cli.display import progress_bar
from v2t_cli.remote.choices import chosen_case
from v2t_cli.remote.clips import one_clip, survey_of
from v2t_cli.remote.commands import CaseOption, Report
from v2t_cli.remote.results import stretch
from v2t_cli.remote.server import Json, Server


def faces(
    server: Server,
    clip: Annotated[str, typer.Argument(help="A video, or the id of an uploaded clip.")],
    case: CaseOption = None,
    thumbnails: Annotated[
        Path | None, typer.Option(file_okay=False, help="Save a picture of each face in this folder.")
    ] = None,
) -> Report:
    """Number the faces in a clip, so that you can say with --face which is the subject's."""
    found = one_clip(server, chosen_case(server, case), clip)
    with progress_bar("Finding faces") as progress:
        survey = survey_of(server, found, progress)
    if thumbnails:
        thumbnails.mkdir(parents=True, exist_ok=True)
        for number, face in enumerate(survey["items"], 1):
            jpeg = server.request("GET", f"/v1/faces/{face['id']}/thumbnail").content
            (thumbnails / f"{Path(clip).name}.face-{number}.jpg").write_bytes(jpeg)
    return Report(survey, _lines(survey) if survey["items"] else ["No face was found."])


def _lines(survey: Json) -> Iterator[str]:
    for number, face in enumerate(survey["items"], 1):
        x, y, width, height = map(round, face["box"])
        place = f"first seen at x {x}, y {y}, {width} by {height} pixels"
        yield f"Face {number}: {stretch(face)}, {place}, lips {face['lip_height_px']:.0f} pixels high"
        if face["reason"]:
            yield f"  Probably unreadable. {face['reason']['detail']}"
