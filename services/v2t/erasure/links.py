"""How rows depend on one another, read from the tables' own foreign keys."""

from typing import Any

from sqlalchemy import Column, Table, Uuid

_INPUTS = {"search_targets": "search_id", "validation_clips": "validation_id", "model_pairs": "model_id"}
"""Lists of a job's inputs, and the column that names the job. A result never changes, so it goes whole."""


def kind_of(column: Column[Any]) -> str:
    """The table in which the column's ids begin. For every kind of job, that is `jobs`."""
    return next((kind_of(key.column) for key in column.foreign_keys), column.table.name)


def references(table: Table) -> list[Column[Any]]:
    return [column for column in table.columns if column.foreign_keys]


def record_column(table: Table) -> Column[Any] | None:
    """It names the record that goes when one of the table's rows has to."""
    column = table.columns.get(_INPUTS.get(table.name, "id"))
    return column if column is not None and isinstance(column.type, Uuid) else None


def deciding_columns(table: Table) -> list[Column[Any]]:
    """A row goes if any of these names a record that goes."""
    record = record_column(table)
    return references(table) if record is None else [record]
