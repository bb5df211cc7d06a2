"""Add results' provenance and seals. Earlier results get none, as nothing shows that they are unchanged."""

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    op.add_column("jobs", sa.Column("result_sha256", sa.Text(), nullable=True))
    op.add_column("jobs", sa.Column("provenance", sa.JSON(), nullable=True))
    op.add_column("models", sa.Column("enrolment_sha256", sa.Text(), nullable=True))
