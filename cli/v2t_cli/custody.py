"""`v2t verify`, `v2t reproduce` and `v2t audit`. They run on the server, and never migrate."""

import json
from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated
from uuid import UUID

import typer

from v2t_cli.display import progress_bar

if TYPE_CHECKING:
    from v2t.reproduction.service import Reproduction
    from v2t.verification.report import Report

AsJson = Annotated[bool, typer.Option("--json", help="Print the report as JSON.")]

audit = typer.Typer(no_args_is_help=True, help="Print the audit log, or its head.")


def verify(
    head: Annotated[
        list[str] | None,
        typer.Option(metavar="FILE_OR_TEXT", help="From `v2t audit head`, at any earlier time."),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Check the audit log, every stored file and every result. Exit with 1 if any is at fault."""
    from v2t.audit.heads import read_heads
    from v2t.verification import service
    from v2t_cli.startup import start

    kept = [each for given in head or () for each in read_heads(given)]
    runtime = start()
    with progress_bar("Verifying") as progress:
        report = service.verify(runtime, kept, progress)
    print(json.dumps({"ok": not report.faults} | asdict(report)) if as_json else _verified(report))
    raise typer.Exit(int(bool(report.faults)))


def reproduce(
    job_id: Annotated[
        UUID, typer.Argument(metavar="ID", help="A transcription, search, comparison, validation or model.")
    ],
    as_json: AsJson = False,
) -> None:
    """Work a result out again from the original video. Exit with 1 if anything differs."""
    from v2t.reproduction import service
    from v2t_cli.startup import start
    from v2t_worker.main import limit_threads

    runtime = start()
    limit_threads()
    with progress_bar("Reproducing") as progress:
        result = service.reproduce(runtime, job_id, progress)
    print(
        json.dumps({"ok": result.is_same} | asdict(result), default=str) if as_json else _reproduced(result)
    )
    raise typer.Exit(int(not result.is_same))


@audit.command("head")
def print_head() -> None:
    """Print one line that vouches for the whole log so far. Keep it off this deployment."""
    from v2t.audit.heads import current_head
    from v2t_cli.startup import start

    with start().transaction() as tx:
        print(current_head(tx).text)


@audit.command()
def export(
    case: Annotated[
        UUID | None, typer.Option(help="Only this case's entries. It may have been erased.")
    ] = None,
    after: Annotated[int, typer.Option(min=0, max=10**18, help="The last entry that you have.")] = 0,
) -> None:
    """Print the entries as JSON lines, oldest first."""
    from v2t.audit.deeds import Deed, operator
    from v2t.audit.extract import extract
    from v2t_cli.startup import start

    runtime = start()
    with runtime.transaction(Deed("export_audit", operator(), {"after": after}, case_id=case)):
        pass
    for entry in extract(runtime, case, after):
        print(json.dumps(entry))


def _verified(report: "Report") -> str:
    lines = [f"{fault.code}: {fault.detail}" for fault in report.faults]
    lines += [
        f"Note: {note.detail} There are {note.count:,}, such as {note.examples[0]}."
        for note in report.notes.values()
    ]
    if not report.kept_heads:
        lines.append("Note: No kept head was given, so a log that was written anew would pass. Give --head.")
    checked = f"Entries: {report.entries:,}. Files: {report.files:,}. Results: {report.results:,}."
    return "\n".join([*lines, f"{checked} Faults: {len(report.faults):,}."])


def _reproduced(result: "Reproduction") -> str:
    lines = [
        f"{each.where}: stored {json.dumps(each.stored)}, now {json.dumps(each.now)}"
        + (f" (and {each.others:,} more in this lattice)" if each.others else "")
        for each in result.differences
    ]
    if not result.sealed:
        lines.append("Note: A release before seals stored it, so it has no provenance to check.")
    if result.refusal:
        lines.append(f"It could not be worked out again. {result.refusal}")
    verdict = "is the same" if result.is_same else "was NOT reproduced"
    return "\n".join([*lines, f"The {result.kind} {verdict}. Differences: {len(result.differences):,}."])
