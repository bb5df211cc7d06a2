"""Everything that a service holds, for comparing."""

from sqlalchemy import select

from v2t.tables import metadata

LOG = ("audit_entries", "audit_head")


def rows_of(runtime, but=()):
    with runtime.engine.connect() as connection:
        return {
            name: connection.execute(select(table).order_by(*table.primary_key)).mappings().all()
            for name, table in metadata.tables.items()
            if name not in but
        }


def files_of(runtime):
    return {key: runtime.store.sha256(key) for key in runtime.store.keys()}  # noqa: SIM118


def entries_of(runtime, action):
    return [each for each in rows_of(runtime)["audit_entries"] if each.action == action]


def holders_of(folder, sought):
    """The files under the folder that have these bytes anywhere in them."""
    return [path.name for path in folder.rglob("*") if path.is_file() and sought in path.read_bytes()]
