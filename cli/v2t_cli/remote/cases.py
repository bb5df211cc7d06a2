"""`v2t cases`."""

from collections.abc import Iterator
from typing import Annotated

import typer

from v2t_cli.remote.choices import chosen_case, describe_model, models_of, short, subjects_of, when
from v2t_cli.remote.commands import CaseOption, Report, add_command
from v2t_cli.remote.server import Json, Server
from v2t_models.errors import InputError

app = typer.Typer(no_args_is_help=True, help="Open, list and look into cases.")


def open_case(
    server: Server,
    reference: Annotated[str, typer.Argument(help="Your organisation's own name or number for it.")],
    authority: Annotated[str, typer.Option(help="The legal basis for the work.")],
) -> Report:
    """Open a case, unless you already have one with this reference."""
    case = next(server.items("/v1/cases", reference=reference), None)
    if case and case["authority"] != authority.strip():
        raise InputError("case_exists", f"You already have this case, under {case['authority']!r}.")
    case = case or server.post("/v1/cases", reference=reference, authority=authority)
    return Report(case, [_line(case)])


def list_cases(server: Server) -> Report:
    """List your cases."""
    cases = list(server.items("/v1/cases"))
    return Report({"items": cases}, map(_line, cases))


def show(server: Server, case: CaseOption = None) -> Report:
    """List a case's subjects, models, clips and results, with their ids."""
    found = chosen_case(server, case)
    subjects = [each | {"models": models_of(server, each)} for each in subjects_of(server, found)]
    kinds = ("clips", "transcriptions", "searches")
    held = {kind: list(server.items(f"/v1/cases/{found['id']}/{kind}")) for kind in kinds}
    whole = found | {"subjects": subjects} | held
    return Report(whole, _contents(whole))


def _line(case: Json) -> str:
    return f"Case {case['id']}  {when(case)}  {case['reference']}"


def _contents(case: Json) -> Iterator[str]:
    """No words are shown here, where their confidences would not be."""
    yield from (_line(case), f"Authority: {case['authority']}")
    for subject in case["subjects"]:
        yield f"Subject {short(subject)}  {subject['label']}"
        yield from (f"  Model {short(each)}  {describe_model(each)}" for each in subject["models"])
    names = {each["id"]: each["filename"] or "" for each in case["clips"]}
    yield from (f"Clip {each['id']}  {when(each)}  {names[each['id']]}" for each in case["clips"])
    for each in case["transcriptions"]:
        state = each["outcome"] or each["status"]
        yield f"Transcription {each['id']}  {when(each)}  {state}  {names.get(each['clip_id'], '')}"
    for each in case["searches"]:
        yield f"Search {each['id']}  {when(each)}  {each['status']}  for {', '.join(each['keywords']):.80}"


add_command(app, open_case, "open")
add_command(app, list_cases, "list")
add_command(app, show)
