"""Add the parts of clips that are made for watching, and their mouth tracks."""

import sqlalchemy as sa
from alembic import op

revision = "0017"
down_revision = "0016"


def upgrade() -> None:
    op.create_table(
        "playbacks",
        sa.Column("id", sa.Uuid(), sa.ForeignKey("jobs.id"), primary_key=True),
        sa.Column("clip_id", sa.Uuid(), sa.ForeignKey("clips.id"), nullable=False),
        sa.Column("part", sa.Integer(), nullable=False),
        sa.Column("file_id", sa.Uuid(), sa.ForeignKey("files.id"), index=True),
        sa.Column("frames", sa.JSON()),
        sa.Index("ix_playbacks_clip_id_part", "clip_id", "part"),
    )
    op.create_table(
        "mouth_tracks",
        sa.Column("id", sa.Uuid(), sa.ForeignKey("jobs.id"), primary_key=True),
        sa.Column("clip_id", sa.Uuid(), sa.ForeignKey("clips.id"), nullable=False, index=True),
        sa.Column("face_ids", sa.JSON(), server_default="[]", nullable=False),
        sa.Column("part", sa.Integer(), nullable=False),
        sa.Column("model_id", sa.Uuid(), sa.ForeignKey("models.id"), index=True),
        sa.Column("mouths", sa.JSON(), nullable=False),
    )
