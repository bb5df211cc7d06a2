from concurrent.futures import ThreadPoolExecutor
from uuid import uuid4

import pytest
from alembic import command
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from sqlalchemy import inspect, text
from sqlalchemy.exc import IntegrityError

from v2t.cases.service import open_case
from v2t.database import connect
from v2t.errors import ConflictError
from v2t.tables import metadata
from v2t.users.roles import Role
from v2t.users.service import Caller
from v2t_migrations.schema import require_current, upgrade


def test_the_migrations_build_the_tables_that_the_code_describes(runtime):
    with runtime.engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []


def test_processes_that_start_together_migrate_once(settings):
    with pytest.raises(ConflictError, match="v2t migrate"):
        require_current(connect(settings))
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(upgrade, [connect(settings) for _ in range(4)]))
    require_current(connect(settings))


def test_a_migration_that_fails_changes_nothing(settings, monkeypatch):
    def fail_at_the_end(*arguments, migrate=command.upgrade):
        migrate(*arguments)
        raise RuntimeError

    monkeypatch.setattr(command, "upgrade", fail_at_the_end)
    with pytest.raises(RuntimeError):
        upgrade(connect(settings))
    assert inspect(connect(settings)).get_table_names() == []


def test_a_later_releases_database_is_refused(runtime):
    with runtime.transaction() as tx:
        tx.execute(text("UPDATE alembic_version SET version_num = '9999'"))
    with pytest.raises(ConflictError, match="later release"):
        upgrade(runtime.engine)


def test_foreign_keys_hold_after_migrating(runtime):
    with pytest.raises(IntegrityError), runtime.transaction() as tx:
        open_case(tx, Caller(uuid4(), "nobody", Role.ADMIN), "A", "B")
