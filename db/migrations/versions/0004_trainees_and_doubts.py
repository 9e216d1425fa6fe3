"""Trainees, known items that are no longer used, and why a decision was sent for a ruling."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    for table, flag in (("annotators", "trainee"), ("known_items", "retired")):
        op.add_column(
            table, sa.Column(flag, sa.Boolean(), nullable=False, server_default=sa.false())
        )
    op.add_column("assignments", sa.Column("doubt", sa.Text(), nullable=True))
