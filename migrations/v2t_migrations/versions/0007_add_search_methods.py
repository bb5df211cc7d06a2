"""Record a search's method, and the keywords that it left to the HMM. Earlier searches were by the HMM."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.add_column("searches", sa.Column("method", sa.Text(), server_default="hmm", nullable=False))
    op.add_column("searches", sa.Column("left_to_hmm", sa.JSON(), server_default="[]", nullable=False))
