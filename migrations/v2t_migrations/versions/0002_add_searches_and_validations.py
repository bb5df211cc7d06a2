"""Add searches, comparisons, camera validations and kept scores."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "scores",
        sa.Column("id", sa.Uuid(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("model_id", sa.Uuid(), nullable=False),
        sa.Column("file_id", sa.Uuid(), nullable=False),
        sa.Column("software_version", sa.Text(), nullable=False),
        sa.Column("clip_id", sa.Uuid(), nullable=False),
        sa.Column("face_id", sa.Uuid(), nullable=True),
        sa.ForeignKeyConstraint(["clip_id"], ["clips.id"], name="fk_scores_clip_id"),
        sa.ForeignKeyConstraint(["face_id"], ["faces.id"], name="fk_scores_face_id"),
        sa.ForeignKeyConstraint(["file_id"], ["files.id"], name="fk_scores_file_id"),
        sa.ForeignKeyConstraint(["model_id"], ["models.id"], name="fk_scores_model_id"),
        sa.PrimaryKeyConstraint("id", name="pk_scores"),
        sa.UniqueConstraint("model_id", "clip_id", "face_id", name="uq_scores_model_id_clip_id_face_id"),
    )
    op.create_index("ix_scores_clip_id", "scores", ["clip_id"])
    op.create_index("ix_scores_face_id", "scores", ["face_id"])
    op.create_index("ix_scores_file_id", "scores", ["file_id"])
    op.create_index(
        "ix_scores_model_id_clip_id",
        "scores",
        ["model_id", "clip_id"],
        unique=True,
        sqlite_where=sa.text("face_id IS NULL"),
        postgresql_where=sa.text("face_id IS NULL"),
    )

    op.create_table(
        "validations",
        sa.Column("id", sa.Uuid(), nullable=False),
        sa.Column("camera", sa.Text(), nullable=False),
        sa.Column("file_id", sa.Uuid(), nullable=True),
        sa.Column("sheet_row", sa.JSON(none_as_null=True), nullable=True),
        sa.Column("model_id", sa.Uuid(), nullable=False),
        sa.Column("pronunciations", sa.JSON(), nullable=False),
        sa.ForeignKeyConstraint(["file_id"], ["files.id"], name="fk_validations_file_id"),
        sa.ForeignKeyConstraint(["id"], ["jobs.id"], name="fk_validations_id"),
        sa.ForeignKeyConstraint(["model_id"], ["models.id"], name="fk_validations_model_id"),
        sa.PrimaryKeyConstraint("id", name="pk_validations"),
    )
    op.create_index("ix_validations_file_id", "validations", ["file_id"])
    op.create_index("ix_validations_model_id", "validations", ["model_id"])

    op.create_table(
        "comparisons",
        sa.Column("id", sa.Uuid(), nullable=False),
        sa.Column("phrases", sa.JSON(), nullable=False),
        sa.Column("phrase_details", sa.JSON(), nullable=False),
        sa.Column("outcome", sa.Text(), nullable=True),
        sa.Column("detail", sa.Text(), nullable=True),
        sa.Column("supported", sa.Text(), nullable=True),
        sa.Column("candidates", sa.JSON(), nullable=False),
        sa.Column("ratios", sa.JSON(), nullable=False),
        sa.Column("coverage", sa.JSON(none_as_null=True), nullable=True),
        sa.Column("start_seconds", sa.Double(), nullable=True),
        sa.Column("end_seconds", sa.Double(), nullable=True),
        sa.Column("clip_id", sa.Uuid(), nullable=False),
        sa.Column("face_id", sa.Uuid(), nullable=True),
        sa.Column("validation_id", sa.Uuid(), nullable=True),
        sa.Column("model_id", sa.Uuid(), nullable=False),
        sa.Column("pronunciations", sa.JSON(), nullable=False),
        sa.ForeignKeyConstraint(["clip_id"], ["clips.id"], name="fk_comparisons_clip_id"),
        sa.ForeignKeyConstraint(["face_id"], ["faces.id"], name="fk_comparisons_face_id"),
        sa.ForeignKeyConstraint(["id"], ["jobs.id"], name="fk_comparisons_id"),
        sa.ForeignKeyConstraint(["model_id"], ["models.id"], name="fk_comparisons_model_id"),
        sa.ForeignKeyConstraint(["validation_id"], ["validations.id"], name="fk_comparisons_validation_id"),
        sa.PrimaryKeyConstraint("id", name="pk_comparisons"),
    )
    op.create_index("ix_comparisons_clip_id", "comparisons", ["clip_id"])
    op.create_index("ix_comparisons_face_id", "comparisons", ["face_id"])
    op.create_index("ix_comparisons_model_id", "comparisons", ["model_id"])
    op.create_index("ix_comparisons_validation_id", "comparisons", ["validation_id"])

    op.create_table(
        "searches",
        sa.Column("id", sa.Uuid(), nullable=False),
        sa.Column("keywords", sa.JSON(), nullable=False),
        sa.Column("keyword_details", sa.JSON(), nullable=False),
        sa.Column("min_confidence", sa.Double(), nullable=False),
        sa.Column("hit_count", sa.Integer(), nullable=True),
        sa.Column("note", sa.Text(), nullable=False),
        sa.Column("validation_id", sa.Uuid(), nullable=True),
        sa.Column("model_id", sa.Uuid(), nullable=False),
        sa.Column("pronunciations", sa.JSON(), nullable=False),
        sa.ForeignKeyConstraint(["id"], ["jobs.id"], name="fk_searches_id"),
        sa.ForeignKeyConstraint(["model_id"], ["models.id"], name="fk_searches_model_id"),
        sa.ForeignKeyConstraint(["validation_id"], ["validations.id"], name="fk_searches_validation_id"),
        sa.PrimaryKeyConstraint("id", name="pk_searches"),
    )
    op.create_index("ix_searches_model_id", "searches", ["model_id"])
    op.create_index("ix_searches_validation_id", "searches", ["validation_id"])

    op.create_table(
        "validation_clips",
        sa.Column("validation_id", sa.Uuid(), nullable=False),
        sa.Column("position", sa.Integer(), nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.Column("words", sa.JSON(), nullable=False),
        sa.Column("clip_id", sa.Uuid(), nullable=False),
        sa.Column("face_id", sa.Uuid(), nullable=True),
        sa.ForeignKeyConstraint(["clip_id"], ["clips.id"], name="fk_validation_clips_clip_id"),
        sa.ForeignKeyConstraint(["face_id"], ["faces.id"], name="fk_validation_clips_face_id"),
        sa.ForeignKeyConstraint(
            ["validation_id"], ["validations.id"], name="fk_validation_clips_validation_id"
        ),
        sa.PrimaryKeyConstraint("validation_id", "position", name="pk_validation_clips"),
    )
    op.create_index("ix_validation_clips_clip_id", "validation_clips", ["clip_id"])
    op.create_index("ix_validation_clips_face_id", "validation_clips", ["face_id"])

    op.create_table(
        "hits",
        sa.Column("search_id", sa.Uuid(), nullable=False),
        sa.Column("position", sa.Integer(), nullable=False),
        sa.Column("keyword", sa.Text(), nullable=False),
        sa.Column("start_seconds", sa.Double(), nullable=False),
        sa.Column("end_seconds", sa.Double(), nullable=False),
        sa.Column("confidence", sa.Double(), nullable=False),
        sa.Column("likelihood_ratio", sa.Double(), nullable=False),
        sa.Column("clip_id", sa.Uuid(), nullable=False),
        sa.Column("face_id", sa.Uuid(), nullable=True),
        sa.ForeignKeyConstraint(["clip_id"], ["clips.id"], name="fk_hits_clip_id"),
        sa.ForeignKeyConstraint(["face_id"], ["faces.id"], name="fk_hits_face_id"),
        sa.ForeignKeyConstraint(["search_id"], ["searches.id"], name="fk_hits_search_id"),
        sa.PrimaryKeyConstraint("search_id", "position", name="pk_hits"),
    )
    op.create_index("ix_hits_clip_id", "hits", ["clip_id"])
    op.create_index("ix_hits_face_id", "hits", ["face_id"])

    op.create_table(
        "search_targets",
        sa.Column("search_id", sa.Uuid(), nullable=False),
        sa.Column("position", sa.Integer(), nullable=False),
        sa.Column("coverage", sa.JSON(none_as_null=True), nullable=True),
        sa.Column("start_seconds", sa.Double(), nullable=True),
        sa.Column("end_seconds", sa.Double(), nullable=True),
        sa.Column("clip_id", sa.Uuid(), nullable=False),
        sa.Column("face_id", sa.Uuid(), nullable=True),
        sa.ForeignKeyConstraint(["clip_id"], ["clips.id"], name="fk_search_targets_clip_id"),
        sa.ForeignKeyConstraint(["face_id"], ["faces.id"], name="fk_search_targets_face_id"),
        sa.ForeignKeyConstraint(["search_id"], ["searches.id"], name="fk_search_targets_search_id"),
        sa.PrimaryKeyConstraint("search_id", "position", name="pk_search_targets"),
    )
    op.create_index("ix_search_targets_clip_id", "search_targets", ["clip_id"])
    op.create_index("ix_search_targets_face_id", "search_targets", ["face_id"])

    with op.batch_alter_table("transcriptions") as batch_op:
        batch_op.add_column(sa.Column("basis", sa.JSON(none_as_null=True), nullable=True))
        batch_op.add_column(sa.Column("conditions", sa.JSON(none_as_null=True), nullable=True))
        batch_op.add_column(sa.Column("n_best", sa.JSON(), server_default="[]", nullable=False))
        batch_op.add_column(sa.Column("validation_id", sa.Uuid(), nullable=True))
        batch_op.create_index("ix_transcriptions_validation_id", ["validation_id"])
        batch_op.create_foreign_key(
            "fk_transcriptions_validation_id", "validations", ["validation_id"], ["id"]
        )
