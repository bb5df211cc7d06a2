"""What erasure assumes of the tables. A new one is checked as soon as it exists."""

import warnings

from sqlalchemy import UniqueConstraint

from v2t.database import Ids
from v2t.erasure.links import kind_of, record_column, references
from v2t.tables import metadata

EXEMPT = {
    *("audit_entries", "audit_head"),  # They outlive what they name.
    *("users", "api_keys", "browser_sessions"),  # Of people who use the service.
    "remnants",  # Only keys, until their files are gone.
}
IMPLIED_BY = {"face_ids": "clip_id"} | dict.fromkeys(
    ("key_frame_ids", "enrolment_ids", "unconfirmed_drafts"), "subject_id"
)
"""Lists of ids that can only be erased with the record that this foreign key names."""


def reached():
    found = {"cases"}
    for table in metadata.sorted_tables:
        if any(key.column.table.name in found for key in table.foreign_keys):
            found.add(table.name)
    return [metadata.tables[name] for name in found]


def test_every_table_is_reached_from_a_case_or_is_exempt():
    assert {table.name for table in reached()} == set(metadata.tables) - EXEMPT


def test_the_tables_can_be_put_in_order():
    with warnings.catch_warnings(action="error"):
        assert metadata.sorted_tables


def test_every_reference_is_to_a_records_id():
    for table in reached():
        for key in table.foreign_keys:
            assert key.column is record_column(key.column.table), key


def test_every_reference_has_an_index():
    """Or the database would read the whole table for each row that is erased."""
    for table in reached():
        unique = [each for each in table.constraints if isinstance(each, UniqueConstraint)]
        leading = {
            name for each in (table.primary_key, *table.indexes, *unique) for name in each.columns.keys()[:1]
        }
        needed = {each.name for each in references(table) if kind_of(each) not in EXEMPT}
        assert needed <= leading, table.name


def test_every_list_of_ids_is_covered():
    for table in reached():
        for column in table.columns:
            if isinstance(column.type, Ids) and str(column) != "replies.record_ids":
                assert IMPLIED_BY[column.name] in table.columns, column
