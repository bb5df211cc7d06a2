"""Add reviewers' decisions and their own readings."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0016"
down_revision = "0014"


def upgrade() -> None:
    op.create_table(
        "reviews",
        *_opinion("reviews"),
        sa.Column("transcription_id", sa.Uuid(), sa.ForeignKey("transcriptions.id"), index=True),
        sa.Column("search_id", sa.Uuid(), sa.ForeignKey("searches.id"), index=True),
        sa.Column("scope", sa.Text(), nullable=False),
        sa.Column("position", sa.Integer()),
        sa.Column("decision", sa.Text(), nullable=False),
        sa.Column("text", sa.Text()),
    )
    op.create_table(
        "readings",
        *_opinion("readings"),
        sa.Column("clip_id", sa.Uuid(), sa.ForeignKey("clips.id"), nullable=False, index=True),
        sa.Column("face_ids", sa.JSON(), server_default="[]", nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.Column("seen_at", sa.DateTime(timezone=True)),
    )


def _opinion(table: str) -> list[sa.Column[Any]]:
    return [
        sa.Column("id", sa.Uuid(), primary_key=True),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("case_id", sa.Uuid(), sa.ForeignKey("cases.id"), nullable=False, index=True),
        sa.Column("created_by", sa.Uuid(), sa.ForeignKey("users.id"), nullable=False),
        sa.Column("supersedes_id", sa.Uuid(), sa.ForeignKey(f"{table}.id"), unique=True),
        sa.Column("start_seconds", sa.Double()),
        sa.Column("end_seconds", sa.Double()),
        sa.Column("note", sa.Text()),
    ]
