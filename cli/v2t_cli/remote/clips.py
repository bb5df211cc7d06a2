"""The clips and faces that a command names."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

from v2t_cli.display import progress_bar
from v2t_cli.remote.choices import as_id, listing, when
from v2t_cli.remote.folders import require_files, videos_in
from v2t_cli.remote.server import Json, Server
from v2t_cli.remote.uploads import Hashed, send
from v2t_models.errors import InputError
from v2t_models.progress import Progress

Clips = Annotated[list[str], typer.Argument(help="Videos, folders of them, or the ids of uploaded clips.")]
Faces = Annotated[
    list[str] | None,
    typer.Option(metavar="NUMBER", help="From `v2t faces`. Repeat it if the subject has several tracks."),
]

_TIMES = ("frame_rate_override", "recorder_start", "clock_error_seconds")


def sources_in(arguments: Sequence[str]) -> list[str]:
    """Each once, with folders opened."""
    require_files([Path(each) for each in arguments if not _is_id(each)])
    found = (map(str, videos_in(Path(each))) if Path(each).is_dir() else [each] for each in arguments)
    return list(dict.fromkeys(source for sources in found for source in sources))


def clip_of(server: Server, case: Json, source: str, progress: Progress) -> Json:
    """A file that the case already holds is not sent again, so its faces and kept scores still serve."""
    if _is_id(source):
        return server.get(f"/v1/clips/{as_id(source)}")
    path, file = f"/v1/cases/{case['id']}/clips", Hashed.of(Path(source), progress)
    held = list(server.items(path, sha256=file.sha256))
    if len({tuple(each[name] for name in _TIMES) for each in held}) > 1:
        heading = (
            f"The case has {source!r} with different clocks. Give one of these ids in place of the file:"
        )
        raise InputError("not_chosen", listing(heading, held, _describe))
    return held[0] if held else send(server, case["id"], path, file, progress)


def one_clip(server: Server, case: Json, source: str) -> Json:
    if sources_in([source]) != [source]:
        raise InputError("bad_option", f"Name one video, not the folder {source!r}.")
    with progress_bar("Sending") as progress:
        return clip_of(server, case, source, progress)


def survey_of(server: Server, clip: Json, progress: Progress) -> Json:
    path = f"/v1/clips/{clip['id']}/faces"
    if server.get(path)["status"] in ("failed", "cancelled"):
        server.post(path)
    return server.result(path, progress)


def chosen_faces(server: Server, clip: Json, wanted: Sequence[str] | None) -> list[str]:
    """Ids, of faces that are given by their numbers or ids."""
    if all(map(as_id, wanted or ())):
        return list(wanted or ())
    faces = survey_of(server, clip, lambda _: None)["items"]
    numbered = {str(number): face["id"] for number, face in enumerate(faces, 1)}
    for each in wanted or ():
        if each not in numbered and not as_id(each):
            raise InputError(
                "not_chosen", f"The clip has no face {each!r}. `v2t faces` lists its {len(faces)}."
            )
    return [numbered.get(each, each) for each in wanted or ()]


def _is_id(source: str) -> bool:
    return bool(as_id(source)) and not Path(source).exists()


def _describe(clip: Json) -> str:
    return ", ".join([when(clip), *(f"{name} {clip[name]}" for name in _TIMES if clip[name] is not None)])
