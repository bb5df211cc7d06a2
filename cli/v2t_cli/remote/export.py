"""`v2t export`."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated
from uuid import UUID

import typer

from v2t_cli.remote.commands import Report
from v2t_cli.remote.server import Server
from v2t_cli.remote.uploads import Hashed
from v2t_models.errors import InputError

_KINDS = ("transcriptions", "searches", "comparisons")


def export(
    server: Server,
    result_id: Annotated[
        UUID, typer.Argument(metavar="ID", help="Of a transcription, search or comparison.")
    ],
    output: Annotated[Path, typer.Option("--output", "-o", dir_okay=False, help="The file to write.")],
    kind: Annotated[
        str | None, typer.Option("--format", help="Such as pdf, csv or srt. By default, the file's ending.")
    ] = None,
    force: Annotated[bool, typer.Option("--force", help="Replace the file if it exists.")] = False,
) -> Report:
    """Save a result as a report, subtitles or a table."""
    wanted = (kind or output.suffix.removeprefix(".")).lower()
    if not wanted:
        raise InputError("bad_option", "Give --format, or a file whose ending names one, such as report.pdf.")
    if output.exists() and not (force and output.is_file()):
        raise InputError("bad_file", f"{output} exists. Add --force to replace a file.")
    if not output.parent.is_dir():
        raise InputError("bad_file", f"There is no folder {output.parent}.")
    with TemporaryDirectory(dir=output.parent, prefix=".v2t-") as folder:  # No part is left as if whole.
        _download(server, result_id, wanted, draft := Path(folder, "export"))
        saved = Hashed.of(draft.replace(output))
    data = {"file": str(output), "format": wanted, "size_bytes": saved.size_bytes, "sha256": saved.sha256}
    return Report(data, [f"Saved {output}, with the SHA-256 {saved.sha256}."])


def _download(server: Server, result_id: UUID, wanted: str, path: Path) -> None:
    """An id does not say what kind of result it is of."""
    for kind in _KINDS:
        try:
            return server.download(f"/v1/{kind}/{result_id}/export", path, format=wanted)
        except InputError as error:
            if error.code != "not_found":
                raise
    raise InputError("not_found", "There is no such result. `v2t cases show` lists a case's.")
