"""Imports are recorded, so that one can be withdrawn, and may bring another model's suggestions."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    imports = op.create_table(
        "imports",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("source", sa.Text(), nullable=False),
        sa.Column("model", sa.Text(), nullable=True),
        sa.Column("created_at", sa.Text(), nullable=False),
        sa.Column("added_after", sa.Integer(), nullable=False),
        sa.Column("added_up_to", sa.Integer(), nullable=False),
        sa.Column("withdrawn_at", sa.Text(), nullable=True),
        sa.Column("undone_after", sa.Integer(), nullable=True),
        sa.Column("undone_up_to", sa.Integer(), nullable=True),
        sa.PrimaryKeyConstraint("id", name="pk_imports"),
    )
    op.create_table(
        "suggestions",
        sa.Column("import_id", sa.Integer(), nullable=False),
        sa.Column("sentence_hash", sa.Text(), nullable=False),
        sa.Column("start", sa.Integer(), nullable=False),
        sa.Column("end", sa.Integer(), nullable=False),
        sa.Column("probabilities", sa.JSON(), nullable=False),
        sa.ForeignKeyConstraint(["import_id"], ["imports.id"], name="fk_suggestions_import_id"),
        sa.PrimaryKeyConstraint(
            "import_id", "sentence_hash", "start", "end", name="pk_suggestions"
        ),
    )
    # Alembic would copy the whole table to add a foreign key on SQLite.
    op.execute(
        "ALTER TABLE occurrences ADD COLUMN import_id INTEGER "
        "CONSTRAINT fk_occurrences_import_id REFERENCES imports (id)"
    )
    _record_earlier(imports)


def _record_earlier(imports: sa.Table) -> None:
    """The votes of one import share a time, and no server. Its rounds, if any, name its file."""
    connection, previous = op.get_bind(), ""
    batches = """
        SELECT recorded_at, min(id), max(id) FROM votes WHERE studio_project_id IS NULL
        GROUP BY recorded_at ORDER BY min(id)
    """
    its_rounds = (
        "rounds.kind = 'import' AND rounds.created_at > :after AND rounds.created_at <= :at"
    )
    for moment, first, last in connection.execute(sa.text(batches)).all():
        between = {"after": previous, "at": moment}
        source = connection.scalar(
            sa.text(f"SELECT source FROM rounds WHERE {its_rounds}"), between
        )
        added = imports.insert().values(
            source=source or "(name not kept)",
            created_at=moment,
            added_after=first - 1,
            added_up_to=last,
        )
        brought = f"""
            UPDATE occurrences SET import_id = :import_id WHERE id IN (
                SELECT occurrence_id FROM items JOIN rounds ON rounds.id = items.round_id
                WHERE {its_rounds}
            ) AND document_id IS NULL AND import_id IS NULL
        """
        import_id = connection.scalar(added.returning(imports.c.id))
        connection.execute(sa.text(brought), {"import_id": import_id, **between})
        previous = moment
