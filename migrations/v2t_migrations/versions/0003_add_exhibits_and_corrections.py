"""Add a clip's exhibit details, corrections of enrolments, and the flag on evidence that was enrolled."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"

_MODEL_OF = {
    "transcriptions": "transcriptions.model_id",
    "comparisons": "comparisons.model_id",
    "search_targets": "(SELECT model_id FROM searches WHERE searches.id = search_targets.search_id)",
}
_FLAG_EARLIER_ROWS = """
    UPDATE {table} SET in_enrolment = TRUE WHERE EXISTS (
        SELECT 1 FROM model_enrolments
        JOIN enrolments ON enrolments.id = model_enrolments.enrolment_id
        JOIN clips AS enrolled ON enrolled.id = enrolments.clip_id
        JOIN files AS enrolled_file ON enrolled_file.id = enrolled.file_id
        WHERE model_enrolments.model_id = {model_id} AND enrolled_file.sha256 = (
            SELECT sha256 FROM clips JOIN files ON files.id = clips.file_id WHERE clips.id = {table}.clip_id
        )
    )
"""


def upgrade() -> None:
    op.add_column("clips", sa.Column("exhibit_reference", sa.Text(), nullable=True))
    op.add_column("clips", sa.Column("source", sa.Text(), nullable=True))
    op.add_column("clips", sa.Column("recorder_start", sa.Text(), nullable=True))
    op.add_column("clips", sa.Column("clock_error_seconds", sa.Double(), nullable=True))
    op.add_column("clips", sa.Column("expected_sha256", sa.Text(), nullable=True))
    op.add_column("clips", sa.Column("archive_sha256", sa.Text(), nullable=True))

    with op.batch_alter_table("enrolments") as batch_op:
        batch_op.add_column(sa.Column("supersedes_id", sa.Uuid(), nullable=True))
        batch_op.create_unique_constraint("uq_enrolments_supersedes_id", ["supersedes_id"])
        batch_op.create_foreign_key("fk_enrolments_supersedes_id", "enrolments", ["supersedes_id"], ["id"])

    for table, model_id in _MODEL_OF.items():
        op.add_column(
            table, sa.Column("in_enrolment", sa.Boolean(), server_default=sa.false(), nullable=False)
        )
        op.execute(_FLAG_EARLIER_ROWS.format(table=table, model_id=model_id))
