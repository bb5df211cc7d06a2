"""Create the first tables."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "users",
        sa.Column("id", sa.Uuid(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_users"),
        sa.UniqueConstraint("name", name="uq_users_name"),
    )
    op.create_table(
        "api_keys",
        sa.Column("id", sa.Uuid(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("user_id", sa.Uuid(), nullable=False),
        sa.Column("role", sa.Text(), nullable=False),
        sa.Column("sha256", sa.Text(), nullable=False),
        sa.Column("revoked_at", sa.DateTime(timezone=True), nullable=True),
        sa.ForeignKeyConstraint(["user_id"], ["users.id"], name="fk_api_keys_user_id"),
        sa.PrimaryKeyConstraint("id", name="pk_api_keys"),
        sa.UniqueConstraint("sha256", name="uq_api_keys_sha256"),
    )
    op.create_index("ix_api_keys_user_id", "api_keys", ["user_id"])

    op.create_table(
        "cases",
        sa.Column("id", sa.Uuid(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("created_by", sa.Uuid(), nullable=False),
        sa.Column("reference", sa.Text(), nullable=False),
        sa.Column("authority", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(["created_by"], ["users.id"], name="fk_cases_created_by"),
        sa.PrimaryKeyConstraint("id", name="pk_cases"),
    )
    op.create_table(
        "files",
        sa.Column("id", sa.Uuid(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("case_id", sa.Uuid(), nullable=False),
        sa.Column("created_by", sa.Uuid(), nullable=False),
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("name", sa.Text(), nullable=True),
        sa.Column("sha256", sa.Text(), nullable=False),
        sa.Column("size_bytes", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(["case_id"], ["cases.id"], name="fk_files_case_id"),
        sa.ForeignKeyConstraint(["created_by"], ["users.id"], name="fk_files_created_by"),
        sa.PrimaryKeyConstraint("id", name="pk_files"),
        sa.UniqueConstraint("key", name="uq_files_key"),
    )
    op.create_index("ix_files_case_id", "files", ["case_id"])

    op.create_table(
        "jobs",
        sa.Column("id", sa.Uuid(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("case_id", sa.Uuid(), nullable=False),
        sa.Column("created_by", sa.Uuid(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("status", sa.Text(), nullable=False),
        sa.Column("progress", sa.Double(), nullable=False),
        sa.Column("waits_for_id", sa.Uuid(), nullable=True),
        sa.Column("attempts", sa.Integer(), nullable=False),
        sa.Column("lease_id", sa.Uuid(), nullable=True),
        sa.Column("lease_expires_at", sa.DateTime(timezone=True), nullable=True),
        sa.Column("started_at", sa.DateTime(timezone=True), nullable=True),
        sa.Column("finished_at", sa.DateTime(timezone=True), nullable=True),
        sa.Column("software_version", sa.Text(), nullable=True),
        sa.Column("error_code", sa.Text(), nullable=True),
        sa.Column("error_detail", sa.Text(), nullable=True),
        sa.ForeignKeyConstraint(["case_id"], ["cases.id"], name="fk_jobs_case_id"),
        sa.ForeignKeyConstraint(["created_by"], ["users.id"], name="fk_jobs_created_by"),
        sa.ForeignKeyConstraint(["waits_for_id"], ["jobs.id"], name="fk_jobs_waits_for_id"),
        sa.PrimaryKeyConstraint("id", name="pk_jobs"),
    )
    op.create_index("ix_jobs_case_id", "jobs", ["case_id"])
    op.create_index("ix_jobs_status_created_at", "jobs", ["status", "created_at"])
    op.create_index("ix_jobs_waits_for_id", "jobs", ["waits_for_id"])

    op.create_table(
        "members",
        sa.Column("id", sa.Uuid(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("case_id", sa.Uuid(), nullable=False),
        sa.Column("created_by", sa.Uuid(), nullable=False),
        sa.Column("user_id", sa.Uuid(), nullable=False),
        sa.ForeignKeyConstraint(["case_id"], ["cases.id"], name="fk_members_case_id"),
        sa.ForeignKeyConstraint(["created_by"], ["users.id"], name="fk_members_created_by"),
        sa.ForeignKeyConstraint(["user_id"], ["users.id"], name="fk_members_user_id"),
        sa.PrimaryKeyConstraint("id", name="pk_members"),
        sa.UniqueConstraint("user_id", "case_id", name="uq_members_user_id_case_id"),
    )
    op.create_index("ix_members_case_id", "members", ["case_id"])

    op.create_table(
        "subjects",
        sa.Column("id", sa.Uuid(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("case_id", sa.Uuid(), nullable=False),
        sa.Column("created_by", sa.Uuid(), nullable=False),
        sa.Column("label", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(["case_id"], ["cases.id"], name="fk_subjects_case_id"),
        sa.ForeignKeyConstraint(["created_by"], ["users.id"], name="fk_subjects_created_by"),
        sa.PrimaryKeyConstraint("id", name="pk_subjects"),
    )
    op.create_index("ix_subjects_case_id", "subjects", ["case_id"])

    op.create_table(
        "clips",
        sa.Column("id", sa.Uuid(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("case_id", sa.Uuid(), nullable=False),
        sa.Column("created_by", sa.Uuid(), nullable=False),
        sa.Column("purpose", sa.Text(), nullable=False),
        sa.Column("file_id", sa.Uuid(), nullable=False),
        sa.Column("codec", sa.Text(), nullable=False),
        sa.Column("width", sa.Integer(), nullable=False),
        sa.Column("height", sa.Integer(), nullable=False),
        sa.Column("duration", sa.Double(), nullable=True),
        sa.Column("frame_rate", sa.Double(), nullable=True),
        sa.ForeignKeyConstraint(["case_id"], ["cases.id"], name="fk_clips_case_id"),
        sa.ForeignKeyConstraint(["created_by"], ["users.id"], name="fk_clips_created_by"),
        sa.ForeignKeyConstraint(["file_id"], ["files.id"], name="fk_clips_file_id"),
        sa.PrimaryKeyConstraint("id", name="pk_clips"),
    )
    op.create_index("ix_clips_case_id", "clips", ["case_id"])
    op.create_index("ix_clips_file_id", "clips", ["file_id"])

    op.create_table(
        "enrolments",
        sa.Column("id", sa.Uuid(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("case_id", sa.Uuid(), nullable=False),
        sa.Column("created_by", sa.Uuid(), nullable=False),
        sa.Column("subject_id", sa.Uuid(), nullable=False),
        sa.Column("clip_id", sa.Uuid(), nullable=False),
        sa.Column("transcript_id", sa.Uuid(), nullable=True),
        sa.Column("text", sa.Text(), nullable=False),
        sa.Column("words", sa.JSON(), nullable=False),
        sa.Column("withdrawn_at", sa.DateTime(timezone=True), nullable=True),
        sa.ForeignKeyConstraint(["case_id"], ["cases.id"], name="fk_enrolments_case_id"),
        sa.ForeignKeyConstraint(["clip_id"], ["clips.id"], name="fk_enrolments_clip_id"),
        sa.ForeignKeyConstraint(["created_by"], ["users.id"], name="fk_enrolments_created_by"),
        sa.ForeignKeyConstraint(["subject_id"], ["subjects.id"], name="fk_enrolments_subject_id"),
        sa.ForeignKeyConstraint(["transcript_id"], ["files.id"], name="fk_enrolments_transcript_id"),
        sa.PrimaryKeyConstraint("id", name="pk_enrolments"),
    )
    op.create_index("ix_enrolments_case_id", "enrolments", ["case_id"])
    op.create_index("ix_enrolments_clip_id", "enrolments", ["clip_id"])
    op.create_index("ix_enrolments_subject_id", "enrolments", ["subject_id"])
    op.create_index("ix_enrolments_transcript_id", "enrolments", ["transcript_id"])

    op.create_table(
        "surveys",
        sa.Column("id", sa.Uuid(), nullable=False),
        sa.Column("clip_id", sa.Uuid(), nullable=False),
        sa.ForeignKeyConstraint(["clip_id"], ["clips.id"], name="fk_surveys_clip_id"),
        sa.ForeignKeyConstraint(["id"], ["jobs.id"], name="fk_surveys_id"),
        sa.PrimaryKeyConstraint("id", name="pk_surveys"),
    )
    op.create_index("ix_surveys_clip_id", "surveys", ["clip_id"])

    op.create_table(
        "faces",
        sa.Column("id", sa.Uuid(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("survey_id", sa.Uuid(), nullable=False),
        sa.Column("position", sa.Integer(), nullable=False),
        sa.Column("box", sa.JSON(), nullable=False),
        sa.Column("start_seconds", sa.Double(), nullable=False),
        sa.Column("end_seconds", sa.Double(), nullable=False),
        sa.Column("lip_height_px", sa.Double(), nullable=False),
        sa.Column("sightings", sa.JSON(), nullable=False),
        sa.ForeignKeyConstraint(["survey_id"], ["surveys.id"], name="fk_faces_survey_id"),
        sa.PrimaryKeyConstraint("id", name="pk_faces"),
    )
    op.create_index("ix_faces_survey_id", "faces", ["survey_id"])

    op.create_table(
        "models",
        sa.Column("id", sa.Uuid(), nullable=False),
        sa.Column("subject_id", sa.Uuid(), nullable=False),
        sa.Column("recipe", sa.JSON(), nullable=False),
        sa.Column("pronunciations", sa.JSON(), nullable=False),
        sa.Column("file_id", sa.Uuid(), nullable=True),
        sa.Column("manifest", sa.JSON(), nullable=True),
        sa.Column("match_clip_id", sa.Uuid(), nullable=True),
        sa.Column("match_face_id", sa.Uuid(), nullable=True),
        sa.ForeignKeyConstraint(["match_clip_id"], ["clips.id"], name="fk_models_match_clip_id"),
        sa.ForeignKeyConstraint(["match_face_id"], ["faces.id"], name="fk_models_match_face_id"),
        sa.ForeignKeyConstraint(["file_id"], ["files.id"], name="fk_models_file_id"),
        sa.ForeignKeyConstraint(["id"], ["jobs.id"], name="fk_models_id"),
        sa.ForeignKeyConstraint(["subject_id"], ["subjects.id"], name="fk_models_subject_id"),
        sa.PrimaryKeyConstraint("id", name="pk_models"),
    )
    op.create_index("ix_models_file_id", "models", ["file_id"])
    op.create_index("ix_models_match_clip_id", "models", ["match_clip_id"])
    op.create_index("ix_models_match_face_id", "models", ["match_face_id"])
    op.create_index("ix_models_subject_id", "models", ["subject_id"])

    op.create_table(
        "model_enrolments",
        sa.Column("model_id", sa.Uuid(), nullable=False),
        sa.Column("enrolment_id", sa.Uuid(), nullable=False),
        sa.ForeignKeyConstraint(["enrolment_id"], ["enrolments.id"], name="fk_model_enrolments_enrolment_id"),
        sa.ForeignKeyConstraint(["model_id"], ["models.id"], name="fk_model_enrolments_model_id"),
        sa.PrimaryKeyConstraint("model_id", "enrolment_id", name="pk_model_enrolments"),
    )
    op.create_index("ix_model_enrolments_enrolment_id", "model_enrolments", ["enrolment_id"])

    op.create_table(
        "transcriptions",
        sa.Column("id", sa.Uuid(), nullable=False),
        sa.Column("clip_id", sa.Uuid(), nullable=False),
        sa.Column("model_id", sa.Uuid(), nullable=False),
        sa.Column("face_id", sa.Uuid(), nullable=True),
        sa.Column("grammar", sa.Text(), nullable=True),
        sa.Column("vocabulary", sa.JSON(none_as_null=True), nullable=True),
        sa.Column("language_text", sa.Text(), nullable=True),
        sa.Column("language_weights", sa.JSON(none_as_null=True), nullable=True),
        sa.Column("pronunciations", sa.JSON(), nullable=False),
        sa.Column("outcome", sa.Text(), nullable=True),
        sa.Column("reason", sa.JSON(none_as_null=True), nullable=True),
        sa.Column("text", sa.Text(), nullable=True),
        sa.Column("gaps", sa.JSON(), nullable=False),
        sa.Column("duration", sa.Double(), nullable=True),
        sa.Column("expected_word_error_rate", sa.Double(), nullable=True),
        sa.ForeignKeyConstraint(["clip_id"], ["clips.id"], name="fk_transcriptions_clip_id"),
        sa.ForeignKeyConstraint(["face_id"], ["faces.id"], name="fk_transcriptions_face_id"),
        sa.ForeignKeyConstraint(["id"], ["jobs.id"], name="fk_transcriptions_id"),
        sa.ForeignKeyConstraint(["model_id"], ["models.id"], name="fk_transcriptions_model_id"),
        sa.PrimaryKeyConstraint("id", name="pk_transcriptions"),
    )
    op.create_index("ix_transcriptions_clip_id", "transcriptions", ["clip_id"])
    op.create_index("ix_transcriptions_face_id", "transcriptions", ["face_id"])
    op.create_index("ix_transcriptions_model_id", "transcriptions", ["model_id"])

    op.create_table(
        "lattices",
        sa.Column("transcription_id", sa.Uuid(), nullable=False),
        sa.Column("level", sa.Text(), nullable=False),
        sa.Column("nodes", sa.JSON(), nullable=False),
        sa.Column("arcs", sa.JSON(), nullable=False),
        sa.ForeignKeyConstraint(
            ["transcription_id"], ["transcriptions.id"], name="fk_lattices_transcription_id"
        ),
        sa.PrimaryKeyConstraint("transcription_id", "level", name="pk_lattices"),
    )
    op.create_table(
        "words",
        sa.Column("transcription_id", sa.Uuid(), nullable=False),
        sa.Column("position", sa.Integer(), nullable=False),
        sa.Column("word", sa.Text(), nullable=False),
        sa.Column("start_seconds", sa.Double(), nullable=False),
        sa.Column("end_seconds", sa.Double(), nullable=False),
        sa.Column("confidence", sa.Double(), nullable=False),
        sa.Column("alternatives", sa.JSON(), nullable=False),
        sa.ForeignKeyConstraint(
            ["transcription_id"], ["transcriptions.id"], name="fk_words_transcription_id"
        ),
        sa.PrimaryKeyConstraint("transcription_id", "position", name="pk_words"),
    )
