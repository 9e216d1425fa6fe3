"""People who work offline, their workbooks, and the copies of those that came back."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    op.add_column(
        "annotators", sa.Column("offline", sa.Boolean(), nullable=False, server_default=sa.false())
    )
    op.create_table(
        "sheets",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("annotator_id", sa.Integer(), nullable=False),
        sa.Column("guidelines_id", sa.Integer(), nullable=False),
        sa.Column("path", sa.Text(), nullable=False),
        sa.Column("briefs", sa.JSON(), nullable=False),
        sa.Column("created_at", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_sheets"),
        sa.UniqueConstraint("key", name="uq_sheets_key"),
        sa.ForeignKeyConstraint(["annotator_id"], ["annotators.id"], name="fk_sheets_annotator_id"),
        sa.ForeignKeyConstraint(
            ["guidelines_id"], ["guidelines.id"], name="fk_sheets_guidelines_id"
        ),
    )
    op.create_table(
        "sheet_copies",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("sheet_id", sa.Integer(), nullable=False),
        sa.Column("path", sa.Text(), nullable=False),
        sa.Column("file_hash", sa.Text(), nullable=False),
        sa.Column("saved_at", sa.Text(), nullable=False),
        sa.Column("entries", sa.JSON(), nullable=False),
        sa.Column("was_older", sa.Boolean(), nullable=False),
        sa.Column("pulled_at", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_sheet_copies"),
        sa.ForeignKeyConstraint(["sheet_id"], ["sheets.id"], name="fk_sheet_copies_sheet_id"),
    )
    # Alembic would copy the whole table to add a foreign key on SQLite, and lose its triggers.
    op.execute(
        "ALTER TABLE votes ADD COLUMN sheet_id INTEGER "
        "CONSTRAINT fk_votes_sheet_id REFERENCES sheets (id)"
    )
