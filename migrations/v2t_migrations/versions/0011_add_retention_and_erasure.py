"""Add retention dates, legal holds, and what an erasure has yet to remove."""

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"


def upgrade() -> None:
    with op.batch_alter_table("cases") as cases:
        cases.add_column(sa.Column("retain_until", sa.Date(), nullable=True))
        cases.add_column(sa.Column("reminded_on", sa.Date(), nullable=True))
        cases.add_column(sa.Column("hold_reason", sa.Text(), nullable=True))
        cases.add_column(sa.Column("held_at", sa.DateTime(timezone=True), nullable=True))
        cases.add_column(sa.Column("held_by", sa.Uuid(), nullable=True))
        cases.create_foreign_key("fk_cases_held_by", "users", ["held_by"], ["id"])
        cases.create_index("ix_cases_retain_until", ["retain_until"])
    op.create_table(
        "remnants",
        sa.Column("due_at", sa.DateTime(timezone=True), primary_key=True),
        sa.Column("place", sa.Text(), primary_key=True),
    )
