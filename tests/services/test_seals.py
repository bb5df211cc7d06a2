import hashlib
from datetime import datetime
from uuid import UUID

import pytest
from sqlalchemy import JSON, TypeDecorator, select, type_coerce, update

from tests.support.databases import on_sqlite
from tests.support.sealed import IDS, execute, plant_results
from v2t.audit.canonical import digest
from v2t.audit.extract import extract
from v2t.jobs.tables import Job
from v2t.seals.contents import CONTENTS
from v2t.seals.service import seals_now
from v2t.tables import metadata
from v2t.verification.service import verify

RESULT_TABLES = """transcriptions words passage_lattices searches hits search_targets comparisons validations
validation_clips models model_pairs"""


def sha256(text):
    return hashlib.sha256(text.encode()).hexdigest()


@pytest.fixture
def logged(runtime):
    plant_results(runtime)
    return {each["details"].get("kind"): each["details"] for each in extract(runtime)}


def test_seals_are_the_same_in_every_release_and_database(runtime, logged):
    """If this fails, stored seals would fail too. Add a new version of the seal, and leave this one alone."""
    seals = [[logged[kind][name] for name in ("result_sha256", "record_sha256")] for kind in CONTENTS]
    assert digest(seals) == "cc5412a94d1a64e6a3250cf367b8ea48e98a2804a43de1f60f849ffdb1ea6d6a"
    execute(
        runtime, *(f"ALTER TABLE {name} ADD later TEXT DEFAULT 'x'" for name in ("jobs", "words", "hits"))
    )
    assert verify(runtime).faults == []


@on_sqlite
def test_the_provenance_gives_the_hash_of_each_input(runtime, logged):
    with runtime.transaction() as tx:
        model, search = (tx.get_one(Job, each).provenance for each in (IDS.model, IDS.search))
    hashes = {"video_sha256": sha256("footage"), "words_sha256": sha256("set blue")}
    assert model["enrolments"] == [{"id": str(IDS.enrolment), **hashes}]
    combined = sha256(f'[["{sha256("footage")}","{sha256("set blue")}"]]')
    target = {"clip_id": str(IDS.clip), "face_ids": [], "start": None, "end": None}
    chosen = {"keywords": ["Blue"], "min_confidence": 0.5, "method": "hmm", "pronunciations": {}}
    assert search == {
        "clips": [{"id": str(IDS.clip), "sha256": sha256("clip"), "frame_rate_override": None}],
        "model": {"id": str(IDS.model), "sha256": sha256("model"), "enrolment_sha256": combined},
        "validation": {"id": str(IDS.validation), "sha256": sha256("rung")},
        "faces_sha256": None,
        "settings": chosen | {"targets": [target]},
        "software_version": "1",
        "scored_by": [],
        "seal_version": 1,
        "result_sha256": logged["search"]["result_sha256"],
    }
    found = '"candidates":[],"coverage":null,"detail":null,"outcome":"supports","ratios":[],"supported":"a"'
    assert logged["comparison"]["result_sha256"] == sha256(f'["comparison",{{{found}}}]\n')


@on_sqlite
def test_a_change_to_any_column_of_a_result_breaks_its_seal(runtime, logged):
    def seals(connection):
        return [seals_now(kind, connection, [getattr(IDS, kind)]) for kind in CONTENTS]

    columns = [
        each for name in RESULT_TABLES.split() for each in metadata.tables[name].c if not each.primary_key
    ]
    assert len(columns) > 80
    with runtime.engine.connect() as connection:
        connection.detach()
        connection.exec_driver_sql("PRAGMA foreign_keys = OFF")
        sound = seals(connection)
        for column in columns:
            connection.execute(update(column.table).values({column: other_value(connection, column)}))
            assert seals(connection) != sound, column
            connection.rollback()


def other_value(connection, column):
    if isinstance(column.type.impl if isinstance(column.type, TypeDecorator) else column.type, JSON):
        return type_coerce([str(IDS.user)], JSON)
    if column.type.python_type is bool:
        return not connection.scalar(select(column))
    return {str: "other", int: 99, float: 9.5, UUID: IDS.user, datetime: datetime.max}[
        column.type.python_type
    ]
