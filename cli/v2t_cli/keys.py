"""`v2t keys`. Whoever can run these on the server decides who may call it."""

from datetime import timedelta
from typing import Annotated
from uuid import UUID

import typer

from v2t.users.roles import Role

app = typer.Typer(no_args_is_help=True, help="Create, list and revoke API keys.")

_MAX_DAYS = 36_500


def _lifetime(days: str) -> timedelta | None:
    if days.lower() == "never":
        return None
    if not (days.isdecimal() and 1 <= int(days) <= _MAX_DAYS):
        raise typer.BadParameter(f"give 1 to {_MAX_DAYS}, or `never`", param_hint="--expires-in-days")
    return timedelta(days=int(days))


@app.command()
def create(
    name: Annotated[str, typer.Option(help="Who holds it. Keys with the same name share their cases.")],
    role: Annotated[Role, typer.Option()] = Role.INVESTIGATOR,
    expires_in_days: Annotated[str, typer.Option(metavar="N|never", help="How long it works.")] = "365",
) -> None:
    """Print a new key. Only its hash is stored, so it cannot be shown again."""
    from v2t.audit.deeds import Deed, operator
    from v2t.users.service import create_key
    from v2t_cli.startup import start

    lifetime = _lifetime(expires_in_days)
    with start(migrate=True).transaction(Deed("create_key", operator())) as tx:
        key = create_key(tx, name, role, lifetime)
    print(key)


@app.command("list")
def list_() -> None:
    """Print each key's id, date, expiry, role, state and holder."""
    from v2t.users.service import list_keys
    from v2t_cli.startup import start

    with start(migrate=True).transaction() as tx:
        for key in list_keys(tx):
            expiry = f"{key.expires_at:%Y-%m-%d}" if key.expires_at else "never"
            dates = f"{key.created_at:%Y-%m-%d}  {expiry:10}"
            print(f"{key.id}  {dates}  {key.role:12}  {key.state:7}  {key.user.name}")


@app.command()
def revoke(key_id: Annotated[UUID, typer.Argument(help="From `v2t keys list`.")]) -> None:
    """Refuse a key from now on."""
    from v2t.audit.deeds import Deed, operator
    from v2t.users.service import revoke_key
    from v2t_cli.startup import start

    with start(migrate=True).transaction(Deed("revoke_key", operator())) as tx:
        revoke_key(tx, key_id)
