"""`v2t backup` and `v2t restore`."""

from pathlib import Path
from typing import Annotated

import typer


def backup(folder: Annotated[Path, typer.Argument(help="A new or empty folder.", file_okay=False)]) -> None:
    """Copy the records and the stored files as they are at one moment. The service may be running."""
    from v2t.backups.making import back_up
    from v2t_cli.startup import start
    from v2t_migrations.schema import upgrade

    print(f"Backed up {back_up(start(), folder.expanduser(), upgrade).summary}")


def restore(
    folder: Annotated[Path, typer.Argument(help="One that `v2t backup` made.", file_okay=False)],
) -> None:
    """Check a backup's hashes, and then put it into an empty service."""
    from v2t.backups.restoring import restore_from
    from v2t_cli.startup import start
    from v2t_migrations.schema import upgrade

    print(f"Restored {restore_from(start(migrate=True), folder.expanduser(), upgrade).summary}")
