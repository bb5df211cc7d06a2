"""Give an enrolment its script, speaker, faces and time range; and add drafts and checks.

An earlier enrolment's script is its words as one turn of the subject's, which is what it was trained on.
"""

from typing import Any
from uuid import UUID

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"

_LISTS = "script", "speakers", "ignored", "face_ids"
_OPTIONAL: dict[str, sa.types.TypeEngine[Any]] = {
    "start_seconds": sa.Double(),
    "end_seconds": sa.Double(),
    "asked_speaker": sa.Text(),
    "speaker": sa.Text(),
    "sent_text": sa.Text(),
    "confirmed_by": sa.Uuid(),
    "confirmed_at": sa.DateTime(timezone=True),
    "draft_changed": sa.Boolean(),
}


def upgrade() -> None:
    with op.batch_alter_table("enrolments") as batch_op:
        for name in _LISTS:
            batch_op.add_column(sa.Column(name, sa.JSON(), server_default="[]", nullable=False))
        for name, kind in _OPTIONAL.items():
            batch_op.add_column(sa.Column(name, kind, nullable=True))
        batch_op.add_column(sa.Column("is_draft", sa.Boolean(), server_default=sa.false(), nullable=False))
        batch_op.create_foreign_key("fk_enrolments_confirmed_by", "users", ["confirmed_by"], ["id"])
    op.execute("UPDATE enrolments SET sent_text = text WHERE transcript_id IS NULL")
    _write_scripts()
    op.create_table(
        "draftings",
        sa.Column("id", sa.Uuid(), sa.ForeignKey("jobs.id"), primary_key=True),
        sa.Column("enrolment_id", sa.Uuid(), sa.ForeignKey("enrolments.id"), nullable=False, index=True),
        sa.Column("text", sa.Text(), nullable=True),
        sa.Column("segments", sa.JSON(), nullable=False),
        sa.Column("model", sa.Text(), nullable=True),
        sa.Column("model_sha256", sa.Text(), nullable=True),
    )
    op.create_table(
        "checks",
        sa.Column("id", sa.Uuid(), sa.ForeignKey("jobs.id"), primary_key=True),
        sa.Column("subject_id", sa.Uuid(), sa.ForeignKey("subjects.id"), nullable=False, index=True),
        sa.Column("pronunciations", sa.JSON(), nullable=False),
        sa.Column("enrolment_ids", sa.JSON(), nullable=False),
        sa.Column("unconfirmed_drafts", sa.JSON(), nullable=False),
        sa.Column("can_train", sa.Boolean(), nullable=True),
        sa.Column("findings", sa.JSON(), nullable=True),
    )


def _write_scripts() -> None:
    columns = sa.column("id", sa.Uuid), sa.column("words", sa.JSON), sa.column("script", sa.JSON)
    table = sa.table("enrolments", *columns)
    ids: list[UUID] = list(op.get_bind().scalars(sa.select(table.c.id)))
    for row_id in ids:
        words: list[str] = op.get_bind().scalars(sa.select(table.c.words).where(table.c.id == row_id)).one()
        turn = {"tokens": [[[word]] for word in words], "is_subject": True, "start": None, "end": None}
        op.execute(table.update().where(table.c.id == row_id).values(script=[turn]))
