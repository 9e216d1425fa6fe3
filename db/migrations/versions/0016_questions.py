"""Further questions. Their answers go into the log of votes, on items of their own."""

import sqlalchemy as sa
from alembic import op

revision = "0016"
down_revision = "0015"

_USE = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.create_table(
        "questions",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("definition", sa.JSON(), nullable=False),
        sa.Column("retired", sa.Boolean(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_questions"),
    )
    op.create_table(
        "follow_ups",
        sa.Column("follow_up_id", _USE, nullable=False, autoincrement=False),
        sa.Column("use_id", _USE, nullable=False),
        sa.Column("question_id", sa.Integer(), nullable=False),
        *_links("follow_ups", follow_up_id="uses", use_id="uses", question_id="questions"),
        sa.PrimaryKeyConstraint("follow_up_id", name="pk_follow_ups"),
    )
    op.create_index("ix_follow_ups_use_id", "follow_ups", ["use_id"])
    op.create_table(
        "question_items",
        sa.Column("item_id", sa.Integer(), nullable=False, autoincrement=False),
        sa.Column("question_id", sa.Integer(), nullable=False),
        sa.Column("beside_id", sa.Integer()),
        *_links("question_items", item_id="items", question_id="questions", beside_id="items"),
        sa.PrimaryKeyConstraint("item_id", name="pk_question_items"),
    )
    op.create_index("ix_question_items_beside_id", "question_items", ["beside_id"])


def _links(table: str, **targets: str) -> list[sa.ForeignKeyConstraint]:
    return [
        sa.ForeignKeyConstraint([column], [f"{target}.id"], name=f"fk_{table}_{column}")
        for column, target in targets.items()
    ]
