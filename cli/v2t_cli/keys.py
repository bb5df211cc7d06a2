"""`v2t keys`. Whoever can run these on the server decides who may call it."""

from typing import Annotated
from uuid import UUID

import typer

from v2t.users.roles import Role

app = typer.Typer(no_args_is_help=True, help="Create, list and revoke API keys.")


@app.command()
def create(
    name: Annotated[str, typer.Option(help="Who holds it. Keys with the same name share their cases.")],
    role: Annotated[Role, typer.Option()] = Role.INVESTIGATOR,
) -> None:
    """Print a new key. Only its hash is stored, so it cannot be shown again."""
    from v2t.audit.deeds import Deed, operator
    from v2t.users.service import create_key
    from v2t_cli.startup import start

    with start(migrate=True).transaction(Deed("create_key", operator())) as tx:
        key = create_key(tx, name, role)
    print(key)


@app.command("list")
def list_() -> None:
    """Print each key's id, date, role, state and holder."""
    from v2t.users.service import list_keys
    from v2t_cli.startup import start

    with start(migrate=True).transaction() as tx:
        for key in list_keys(tx):
            state = "revoked" if key.revoked_at else "valid"
            print(f"{key.id}  {key.created_at:%Y-%m-%d}  {key.role:12}  {state:7}  {key.user.name}")


@app.command()
def revoke(key_id: Annotated[UUID, typer.Argument(help="From `v2t keys list`.")]) -> None:
    """Refuse a key from now on."""
    from v2t.audit.deeds import Deed, operator
    from v2t.users.service import revoke_key
    from v2t_cli.startup import start

    with start(migrate=True).transaction(Deed("revoke_key", operator())) as tx:
        revoke_key(tx, key_id)
