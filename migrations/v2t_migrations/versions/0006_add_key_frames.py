"""Add the operator's key frames, the jobs that suggest them, and each model's list of them."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.create_table(
        "key_frames",
        sa.Column("id", sa.Uuid(), primary_key=True),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("case_id", sa.Uuid(), sa.ForeignKey("cases.id"), nullable=False, index=True),
        sa.Column("created_by", sa.Uuid(), sa.ForeignKey("users.id"), nullable=False),
        sa.Column("clip_id", sa.Uuid(), sa.ForeignKey("clips.id"), nullable=False, index=True),
        sa.Column("frame", sa.Integer(), nullable=False),
        sa.Column("time_seconds", sa.Double(), nullable=False),
        sa.Column("points", sa.JSON(), nullable=False),
        sa.Column("withdrawn_at", sa.DateTime(timezone=True), nullable=True),
        sa.Column("withdrawn_by", sa.Uuid(), sa.ForeignKey("users.id"), nullable=True),
        sa.Column("supersedes_id", sa.Uuid(), sa.ForeignKey("key_frames.id"), nullable=True, unique=True),
    )
    op.create_table(
        "suggestions",
        sa.Column("id", sa.Uuid(), sa.ForeignKey("jobs.id"), primary_key=True),
        sa.Column("enrolment_id", sa.Uuid(), sa.ForeignKey("enrolments.id"), nullable=False, index=True),
        sa.Column("count", sa.Integer(), nullable=False),
        sa.Column("items", sa.JSON(), nullable=False),
    )
    op.add_column("models", sa.Column("key_frame_ids", sa.JSON(), server_default="[]", nullable=False))
