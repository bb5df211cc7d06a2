"""`v2t enrol`."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Annotated

import typer

from v2t_cli.display import progress_bar
from v2t_cli.remote.choices import chosen_case, chosen_subject, listing, named, subjects_of
from v2t_cli.remote.commands import CaseOption, Exit, Report, fault_of
from v2t_cli.remote.enrolling import Choice, Enroller
from v2t_cli.remote.folders import Take, require_files, takes_in
from v2t_cli.remote.server import Json, Server
from v2t_cli.remote.typed import Time
from v2t_models.errors import InputError
from v2t_models.progress import Progress, with_shares


def enrol(
    server: Server,
    paths: Annotated[
        list[Path],
        typer.Argument(help="Videos with a transcript of the same name beside each, folders or zips."),
    ],
    subject: Annotated[str, typer.Option(help="Who is in the footage: a label, or an id.")],
    case: CaseOption = None,
    new_subject: Annotated[bool, typer.Option("--new-subject", help="Add them beside the others.")] = False,
    text: Annotated[str | None, typer.Option(help="All that is said, for one video.")] = None,
    transcript: Annotated[Path | None, typer.Option(help="The same, as a file.")] = None,
    speaker: Annotated[str | None, typer.Option(help="The subject's label in the transcripts.")] = None,
    start: Time = None,
    end: Time = None,
    correct: Annotated[bool, typer.Option("--correct", help="Replace the words of enrolled videos.")] = False,
) -> Report:
    """Enrol footage of a subject whose words are known. What is already enrolled is skipped."""
    sources = _sources(paths, text, transcript, has_range=start is not None or end is not None)
    found = _subject(server, chosen_case(server, case), subject, new_subject)
    enroller = Enroller(server, found, Choice(speaker, start, end), correct)
    with progress_bar("Enrolling") as progress:
        items = [_enrolled(enroller, each, share) for each, share in with_shares(sources, progress)]
    exit_code = Exit.FAILED if any(each["error"] for each in items) else Exit.DONE
    return Report({"subject": found, "items": items}, _lines(found, items), exit_code)


def _sources(
    paths: Sequence[Path], text: str | None, transcript: Path | None, has_range: bool
) -> list[Take | Path]:
    """Takes, and then zips."""
    require_files([*paths, *filter(None, [transcript])])
    zips = [path for path in paths if path.suffix.lower() == ".zip" and path.is_file()]
    said = [each for each in (text, transcript) if each is not None]
    if (said or has_range) and (zips or len(paths) > 1 or paths[0].is_dir()):
        raise InputError("bad_option", "--text, --transcript, --start and --end are for one video at a time.")
    if len(said) > 1 or (text is not None and not text.strip()):
        raise InputError("bad_option", "Give the words that are said, with either --text or --transcript.")
    return [Take(paths[0], *said)] if said else [*takes_in([p for p in paths if p not in zips]), *zips]


def _subject(server: Server, case: Json, label: str, is_new: bool) -> Json:
    """Only a case's first subject is added unasked, so that a mistyped label does not make a second."""
    subjects = subjects_of(server, case)
    if named(subjects, "label", label):
        return chosen_subject(subjects, label)
    if subjects and not is_new:
        heading = f"The case has no subject {label!r}. Add --new-subject, or name one of these:"
        raise InputError("not_chosen", listing(heading, subjects, lambda each: each["label"]))
    return server.post(f"/v1/cases/{case['id']}/subjects", label=label)


def _enrolled(enroller: Enroller, source: Take | Path, progress: Progress) -> Json:
    item = {"file": str(source.video if isinstance(source, Take) else source)}
    try:
        outcome, enrolments = (
            enroller.take(source, progress)
            if isinstance(source, Take)
            else enroller.archive(source, progress)
        )
    except (InputError, OSError) as error:
        return item | {"outcome": "refused", "enrolments": [], "error": fault_of(error)}
    return item | {"outcome": outcome, "enrolments": list(enrolments), "error": None}


def _lines(subject: Json, items: Sequence[Json]) -> Iterator[str]:
    for item in items:
        yield f"{item['file']}: {item['outcome'].replace('_', ' ')}"
        if item["error"]:
            yield from (f"  {line}" for line in item["error"]["detail"].split("\n"))
        for each in item["enrolments"]:
            whose = f" of {each['speaker']!r}" if each["speaker"] else ""
            standing = "" if each["status"] == "ready" else f", {each['status']}, so not trained on"
            yield f"  {each['clip']['filename']}: {each['word_count']:,} words{whose}{standing}"
    outcomes = Counter(each["outcome"].replace("_", " ") for each in items)
    yield f"{subject['label']}: {', '.join(f'{count:,} {name}' for name, count in outcomes.items())}."
