"""Index a case's jobs and clips in order, and in Postgres by their metadata."""

from alembic import op

revision = "0018"
down_revision = "0017"


def upgrade() -> None:
    op.create_index("ix_jobs_case_id_kind_created_at", "jobs", ["case_id", "kind", "created_at"])
    op.create_index("ix_clips_case_id_purpose_created_at", "clips", ["case_id", "purpose", "created_at"])
    if op.get_bind().dialect.name == "postgresql":
        for table in ("jobs", "clips"):
            op.execute(f"CREATE INDEX ix_{table}_metadata ON {table} USING gin ((metadata::jsonb))")
