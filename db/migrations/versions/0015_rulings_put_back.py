"""Let a file's ruling that is logged again keep the votes that were cast after it."""

import sqlalchemy as sa
from alembic import op

revision = "0015"
down_revision = "0014"


def upgrade() -> None:
    op.add_column("votes", sa.Column("voted_since", sa.Text()))
