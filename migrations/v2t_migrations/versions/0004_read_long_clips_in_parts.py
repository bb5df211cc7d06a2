"""Read long clips in parts, with several tracks, time ranges and frame numbers; and say more of each face.

Kept scores are made again when they are next needed, so the old ones are dropped. Their files stay on record.
"""

from typing import Any
from uuid import UUID

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"

_ADDED: dict[str, dict[str, type[sa.types.TypeEngine[Any]]]] = {
    "clips": {"frame_rate_override": sa.Double, "timing_source": sa.Text, "frame_index": sa.LargeBinary},
    "faces": {"pose": sa.JSON, "reason": sa.JSON, "thumbnail": sa.LargeBinary, "thumbnail_time": sa.Double},
    "surveys": {"box": sa.JSON, "start_seconds": sa.Double, "end_seconds": sa.Double},
    "transcriptions": {"start_seconds": sa.Double, "end_seconds": sa.Double},
    "words": {"first_frame": sa.Integer, "last_frame": sa.Integer},
    "hits": {"first_frame": sa.Integer, "last_frame": sa.Integer},
}
_WITH_FACES = "transcriptions", "comparisons", "search_targets", "validation_clips"
_COPY_LATTICES = """
    INSERT INTO passage_lattices (transcription_id, level, start_seconds, end_seconds, nodes, arcs)
    SELECT transcription_id, level, 0, COALESCE(duration, 3600), nodes, arcs
    FROM lattices JOIN transcriptions ON transcriptions.id = transcription_id
"""


def upgrade() -> None:
    for table, columns in _ADDED.items():
        for name, kind in columns.items():
            op.add_column(table, sa.Column(name, kind(), nullable=True))
    op.add_column("transcriptions", sa.Column("passages", sa.JSON(), server_default="[]", nullable=False))
    for table in _WITH_FACES:
        _list_faces(table)
    _split_lattices()
    op.drop_table("scores")
    _create_scores()


def _list_faces(name: str) -> None:
    op.add_column(name, sa.Column("face_ids", sa.JSON(), server_default="[]", nullable=False))
    table = sa.table(name, sa.column("face_id", sa.Uuid), sa.column("face_ids", sa.JSON))
    faces: list[UUID | None] = list(op.get_bind().scalars(sa.select(table.c.face_id).distinct()))
    for face_id in filter(None, faces):
        op.execute(table.update().where(table.c.face_id == face_id).values(face_ids=[str(face_id)]))
    with op.batch_alter_table(name) as batch_op:
        batch_op.drop_index(f"ix_{name}_face_id")
        batch_op.drop_column("face_id")


def _split_lattices() -> None:
    op.create_table(
        "passage_lattices",
        sa.Column("transcription_id", sa.Uuid(), sa.ForeignKey("transcriptions.id"), primary_key=True),
        sa.Column("level", sa.Text(), primary_key=True),
        sa.Column("start_seconds", sa.Double(), primary_key=True),
        sa.Column("end_seconds", sa.Double(), nullable=False),
        sa.Column("nodes", sa.JSON(), nullable=False),
        sa.Column("arcs", sa.JSON(), nullable=False),
    )
    op.execute(_COPY_LATTICES)
    op.drop_table("lattices")


def _create_scores() -> None:
    op.create_table(
        "part_scores",
        sa.Column("id", sa.Uuid(), primary_key=True),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("file_id", sa.Uuid(), sa.ForeignKey("files.id"), nullable=False, index=True),
        sa.Column("software_version", sa.Text(), nullable=False),
        *_of_part(),
        sa.UniqueConstraint("model_id", "clip_id", "faces_key", "part"),
    )
    op.create_table(
        "scorings",
        sa.Column("id", sa.Uuid(), sa.ForeignKey("jobs.id"), primary_key=True),
        sa.Column("face_ids", sa.JSON(), nullable=False),
        *_of_part(),
    )
    op.create_index("ix_scorings_model_id_clip_id", "scorings", ["model_id", "clip_id"])


def _of_part() -> list[sa.schema.SchemaItem]:
    return [
        sa.Column("model_id", sa.Uuid(), sa.ForeignKey("models.id"), nullable=False),
        sa.Column("clip_id", sa.Uuid(), sa.ForeignKey("clips.id"), nullable=False, index=True),
        sa.Column("faces_key", sa.Text(), nullable=False),
        sa.Column("part", sa.Integer(), nullable=False),
    ]
