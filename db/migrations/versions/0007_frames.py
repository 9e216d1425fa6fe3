"""What each round was drawn from. Earlier rounds have only their items' probabilities."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.create_table(
        "frames",
        sa.Column("round_id", sa.Integer(), nullable=False),
        sa.Column("new_keys", sa.Text(), nullable=False),
        sa.Column("codes", sa.Text(), nullable=False),
        sa.Column("strata", sa.JSON(), nullable=False),
        sa.PrimaryKeyConstraint("round_id", name="pk_frames"),
        sa.ForeignKeyConstraint(["round_id"], ["rounds.id"], name="fk_frames_round_id"),
    )
