"""Alembic runs this file, with the connection that `v2t_migrations.schema` gives it."""

from typing import Literal

from alembic import context

from v2t.database import UtcDateTime
from v2t.tables import metadata


def _render(kind: str, item: object, _: object) -> str | Literal[False]:
    """Keep the service's own types out of migrations, which must not change when it does."""
    return "sa.DateTime(timezone=True)" if kind == "type" and isinstance(item, UtcDateTime) else False


context.configure(
    connection=context.config.attributes["connection"],
    target_metadata=metadata,
    render_as_batch=True,
    render_item=_render,
    transactional_ddl=True,
)
with context.begin_transaction():
    context.run_migrations()
