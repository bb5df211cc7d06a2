"""`v2t transcribe` and `v2t search`."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Annotated

import typer

from v2t_cli.display import progress_bar
from v2t_cli.remote.choices import chosen_case, chosen_model, short
from v2t_cli.remote.clips import Clips, Faces, chosen_faces, clip_of, sources_in
from v2t_cli.remote.commands import CaseOption, Exit, Report, SubjectOption, fault_of
from v2t_cli.remote.results import CAUTION, failure_lines, search_lines, transcription_lines
from v2t_cli.remote.server import Json, Server
from v2t_cli.remote.typed import Pronounce, Time, keywords_in, pronunciations_in, text_of
from v2t_models.errors import InputError
from v2t_models.limits import MAX_TARGETS
from v2t_models.progress import Progress, with_shares

ModelOption = Annotated[str | None, typer.Option(help="Its id, or `latest`. Needed if there are several.")]


def transcribe(
    server: Server,
    clips: Clips,
    case: CaseOption = None,
    subject: SubjectOption = None,
    model: ModelOption = None,
    grammar: Annotated[Path | None, typer.Option(help="JSGF that lists all that may have been said.")] = None,
    face: Faces = None,
    start: Time = None,
    end: Time = None,
    pronounce: Pronounce = None,
) -> Report:
    """Read a subject's lips in each clip."""
    sources = _sources(clips, face)
    request = {"grammar": grammar and text_of(grammar), "pronunciations": pronunciations_in(pronounce)}
    found_case = chosen_case(server, case)
    found_subject, found_model = chosen_model(server, found_case, subject, model)
    items: list[Json] = [{"file": each, "transcription": None, "error": None} for each in sources]
    with progress_bar("Sending") as progress:  # The server reads each clip while the next is sent.
        for item, share in with_shares(items, progress):
            try:
                clip = clip_of(server, found_case, item["file"], share)
            except (InputError, OSError) as error:
                item["error"] = fault_of(error)
                continue
            asked = request | _target(server, clip, face, start, end)
            item["transcription"] = server.post("/v1/transcriptions", model_id=found_model["id"], **asked)
    with progress_bar("Reading") as progress:
        for item, share in with_shares([each for each in items if not each["error"]], progress):
            job = server.ending(f"/v1/transcriptions/{item['transcription']['id']}", share)
            item |= {"transcription": job, "error": _error_of(job)}
    return Report({"items": items}, _lines(_heading(found_subject, found_model), items), _exit_after(items))


def search(
    server: Server,
    clips: Clips,
    keyword: Annotated[
        list[str] | None, typer.Option("--keyword", "-k", help="A word or phrase. Repeat it for more.")
    ] = None,
    keywords: Annotated[Path | None, typer.Option(help="A file with one in each line.")] = None,
    case: CaseOption = None,
    subject: SubjectOption = None,
    model: ModelOption = None,
    min_confidence: Annotated[float | None, typer.Option(min=0, max=1, help="Leave out weaker hits.")] = None,
    face: Faces = None,
    start: Time = None,
    end: Time = None,
    pronounce: Pronounce = None,
) -> Report:
    """Find where the subject may have said any of the keywords."""
    sources = _sources(clips, face)
    wanted = keywords_in([*(keyword or ()), *(text_of(keywords).splitlines() if keywords else ())])
    if not wanted:
        raise InputError(
            "bad_option", "Give what to search for, with --keyword or in the file of --keywords."
        )
    request: Json = {"keywords": wanted, "pronunciations": pronunciations_in(pronounce)}
    if len(sources) > MAX_TARGETS:
        raise InputError("bad_option", f"One search covers at most {MAX_TARGETS:,} clips.")
    found_case = chosen_case(server, case)
    found_subject, found_model = chosen_model(server, found_case, subject, model)
    names: dict[str, str] = {}
    targets: dict[str, Json] = {}
    with progress_bar("Sending") as progress:
        for source, share in with_shares(sources, progress):
            clip = _required(server, found_case, source, share)
            names.setdefault(clip["id"], source)
            targets[clip["id"]] = _target(server, clip, face, start, end)
    request |= {
        "model_id": found_model["id"],
        "targets": [*targets.values()],
        "min_confidence": min_confidence,
    }
    with progress_bar("Searching") as progress:
        job = server.ending(f"/v1/searches/{server.post('/v1/searches', **request)['id']}", progress)
    if error := _error_of(job):
        detail = error["detail"]
        for clip_id, name in names.items():
            detail = detail.replace(clip_id, repr(name))
        raise InputError(error["code"], "\n".join([*failure_lines(error | {"detail": detail}), job["note"]]))
    lines = [_heading(found_subject, found_model), *search_lines(job, names), "", *CAUTION]
    is_unread = any(each["reason"] for each in job["coverage"])
    return Report({"files": names, "search": job}, lines, Exit.UNREADABLE if is_unread else Exit.DONE)


def _sources(clips: Sequence[str], faces: Sequence[str] | None) -> list[str]:
    sources = sources_in(clips)
    if faces and len(sources) > 1:
        raise InputError("bad_option", "--face is for one clip at a time, as each numbers its own faces.")
    return sources


def _required(server: Server, case: Json, source: str, progress: Progress) -> Json:
    """A search that passed over a file would look as if it had covered it."""
    try:
        return clip_of(server, case, source, progress)
    except InputError as error:
        detail = fault_of(error)["detail"]
        raise InputError(error.code, f"Nothing was searched. {source!r}: {detail}") from None


def _target(
    server: Server, clip: Json, faces: list[str] | None, start: float | None, end: float | None
) -> Json:
    return {"clip_id": clip["id"], "face_ids": chosen_faces(server, clip, faces), "start": start, "end": end}


def _error_of(job: Json) -> Json | None:
    cancelled = {"code": "cancelled", "detail": "The job was cancelled."}
    return None if job["status"] == "succeeded" else job["error"] or cancelled


def _exit_after(items: Sequence[Json]) -> Exit:
    if any(each["error"] for each in items):
        return Exit.FAILED
    return Exit.UNREADABLE if any(each["transcription"]["reason"] for each in items) else Exit.DONE


def _heading(subject: Json, model: Json) -> str:
    return f"{subject['label']}, read with model {short(model)}"


def _lines(heading: str, items: Sequence[Json]) -> Iterator[str]:
    yield heading
    for item in items:
        job, error = item["transcription"], item["error"]
        yield ""
        yield item["file"] + (f"  (transcription {job['id']})" if job else "")
        yield from (f"  {line}" for line in (failure_lines(error) if error else transcription_lines(job)))
    yield from ("", *CAUTION)
