from concurrent.futures import ThreadPoolExecutor
from datetime import datetime
from uuid import UUID, uuid4

import pytest
from alembic import command
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from sqlalchemy import MetaData, inspect, select, text
from sqlalchemy.exc import IntegrityError
from sqlalchemy.orm import Session

from v2t.cases.service import open_case
from v2t.database import connect, now
from v2t.enrolments.choices import UNCHOSEN
from v2t.enrolments.tables import Enrolment
from v2t.errors import ConflictError
from v2t.runtime import Runtime
from v2t.tables import metadata
from v2t.transcriptions.tables import Lattice, Transcription
from v2t.users.roles import Role
from v2t.users.service import Caller
from v2t.verification.service import verify
from v2t_api.clock_times import Gap
from v2t_api.transcriptions import schemas
from v2t_migrations.schema import config_for, require_current, upgrade
from v2t_models.language.script import plain_script

ID = uuid4().hex
FLAGGED = ("transcriptions", "comparisons", "search_targets")


@pytest.mark.filterwarnings("ignore:autogenerate skipping metadata-specified expression")  # Postgres's own
def test_the_migrations_build_the_tables_that_the_code_describes(runtime):
    with runtime.engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []


def add_row(connection, table, **values):
    """Through the table as the database has it, with a placeholder in each column that needs a value."""
    placeholders = {str: "x", int: 1, float: 1.0, datetime: now()}
    needed = (column for column in table.columns if not column.nullable)
    row = {
        column.name: ID
        if column.name.endswith(("id", "_by"))
        else placeholders.get(column.type.python_type, [])
        for column in needed
    }
    connection.execute(table.insert().values(row | values))


def rows_of(connection, tables):
    """But for `face_id`, which has become a list."""
    kept = ([column for column in table.columns if column.name != "face_id"] for table in tables)
    return [connection.execute(select(*columns)).all() for columns in kept]


def test_a_transcription_from_the_first_schema_is_kept(settings):
    engine, first = connect(settings), MetaData()
    with engine.begin() as connection:
        command.upgrade(config_for(connection), "0001")
        first.reflect(connection)
        for name in ("users", "cases", "files", "subjects", "clips"):
            add_row(connection, first.tables[name])
        add_row(connection, first.tables["jobs"], kind="transcription", status="succeeded", finished_at=now())
        add_row(connection, first.tables["models"])
        gaps = [{"start": 0, "end": 1, "reason": "no_face"}]
        for name in ("surveys", "faces"):
            add_row(connection, first.tables[name])
        read = {"text": "blue", "gaps": gaps, "pronunciations": {}, "face_id": ID, "duration": 3}
        add_row(connection, first.tables["transcriptions"], **read)
        add_row(connection, first.tables["words"], word="blue")
        add_row(connection, first.tables["lattices"], level="word", arcs=[{"label": "blue"}])
        kept = [table for name, table in first.tables.items() if name not in ("lattices", "alembic_version")]
        before = rows_of(connection, kept)
    upgrade(engine)
    with Session(engine) as tx:
        assert rows_of(tx, kept) == before
        lattice = tx.scalars(select(Lattice)).one()
        shown = schemas.Transcription.model_validate(
            tx.get_one(Transcription, UUID(ID)), from_attributes=True
        )
    assert (lattice.level, lattice.start, lattice.end, lattice.arcs) == ("word", 0, 3, [{"label": "blue"}])
    assert (shown.face_id, shown.face_ids) == (UUID(ID), [UUID(ID)])
    assert (shown.words[0].word, shown.gaps) == ("blue", [Gap(0, 1, "no_face")])
    assert (shown.validation_id, shown.basis, shown.conditions, shown.n_best) == (None, None, None, [])
    assert (shown.sealed, shown.result_sha256, shown.provenance) == (False, None, None)
    report = verify(Runtime(settings))
    assert [fault.code for fault in report.faults] == ["file_missing"]
    assert (report.results, report.notes["unsealed_results"].examples) == (0, [str(UUID(ID))])


@pytest.mark.parametrize("sha256", ["enrolled", "other"])
def test_results_from_the_second_schema_are_kept_and_flagged(settings, sha256):
    engine, second, evidence = connect(settings), MetaData(), uuid4().hex
    rows = {
        **{name: [{}] for name in ("users", "cases", "subjects")},
        "files": [{"sha256": "enrolled"}, {"id": evidence, "key": "y", "sha256": sha256}],
        "clips": [{}, {"id": evidence, "file_id": evidence}],
        "enrolments": [{"text": "Set blue.", "words": ["set", "blue"]}],
        **{name: [{}] for name in ("jobs", "models", "model_enrolments", "searches")},
        **{name: [{"clip_id": evidence}] for name in FLAGGED},
    }
    with engine.begin() as connection:
        command.upgrade(config_for(connection), "0002")
        second.reflect(connection)
        for name, of_table in rows.items():
            for values in of_table:
                add_row(connection, second.tables[name], **values)
        before = rows_of(connection, [second.tables[name] for name in rows])
    upgrade(engine)
    with Session(engine) as tx:
        assert rows_of(tx, [second.tables[name] for name in rows]) == before
        flags = [tx.scalar(select(metadata.tables[name].c.in_enrolment)) for name in FLAGGED]
        enrolment = tx.get_one(Enrolment, UUID(ID))
        assert (enrolment.supersedes_id, enrolment.correction, enrolment.clip.clock) == (None, None, None)
        assert (enrolment.script, enrolment.sent_text) == (plain_script(["set", "blue"]), "Set blue.")
        assert (enrolment.status, enrolment.choice, enrolment.word_count) == ("ready", UNCHOSEN, 2)
    assert flags == [sha256 == "enrolled"] * len(FLAGGED)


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
