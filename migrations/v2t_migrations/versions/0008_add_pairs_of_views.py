"""Let a model name other cameras' clips of its enrolments."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    op.create_table(
        "model_pairs",
        sa.Column("model_id", sa.Uuid(), sa.ForeignKey("models.id"), primary_key=True),
        sa.Column("position", sa.Integer(), primary_key=True),
        sa.Column("enrolment_id", sa.Uuid(), sa.ForeignKey("enrolments.id"), nullable=False, index=True),
        sa.Column("offset_seconds", sa.Double(), nullable=True),
        sa.Column("clip_id", sa.Uuid(), sa.ForeignKey("clips.id"), nullable=False, index=True),
        sa.Column("face_ids", sa.JSON(), server_default="[]", nullable=False),
    )
