"""An occurrence has its own line, and a word of the lexicon may exclude phrases."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.add_column("occurrences", sa.Column("line", sa.Integer(), nullable=True))
    op.add_column("lexicon_entries", sa.Column("exclude", sa.Text(), nullable=True))
