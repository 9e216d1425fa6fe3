"""Every document, and every imported occurrence, joins a named corpus."""

import re
from collections import Counter, defaultdict
from datetime import UTC, datetime

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    corpora = op.create_table(
        "corpora",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("paths", sa.JSON(), nullable=False),
        sa.Column("created_at", sa.Text(), nullable=False),
        sa.Column("removed_at", sa.Text(), nullable=True),
        sa.PrimaryKeyConstraint("id", name="pk_corpora"),
    )
    for table in ("documents", "occurrences"):
        # Alembic would copy the whole table to add a foreign key on SQLite.
        op.execute(
            f"ALTER TABLE {table} ADD COLUMN corpus_id INTEGER "
            f"CONSTRAINT fk_{table}_corpus_id REFERENCES corpora (id)"
        )
    connection, ids = op.get_bind(), dict[str, int]()
    now = datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%S.%fZ")
    for table, members in (("documents", _documents()), ("occurrences", _imported())):
        for name, rows in members.items():
            if name.casefold() not in ids:
                added = corpora.insert().values(name=name, paths=[], created_at=now)
                ids[name.casefold()] = connection.scalar(added.returning(corpora.c.id))
            connection.execute(
                sa.text(f"UPDATE {table} SET corpus_id = :corpus WHERE id = :id"),
                [{"corpus": ids[name.casefold()], "id": row} for row in rows],
            )


def _documents() -> dict[str, list[int]]:
    """The path given was not kept. Take the archive, a folder of several files, or the file."""
    rows = op.get_bind().execute(sa.text("SELECT id, source FROM documents ORDER BY id")).all()
    parts = {source: re.split(r"[/\\]", source) for _, source in rows}
    files_in = Counter(tuple(own[:-1]) for own in parts.values())
    names = {}
    for source, (*folders, file) in parts.items():
        if archive := next((part for part in folders if part.lower().endswith(".zip")), None):
            names[source] = _stem(archive)
        elif files_in[tuple(folders)] > 1 and folders and folders[-1].strip(". "):
            names[source] = " ".join(folders[-1].split())
        else:
            names[source] = _stem(file)
    members = defaultdict(list)
    for row, source in rows:
        members[names[source]].append(row)
    return members


def _imported() -> dict[str, list[int]]:
    """By the file that first brought votes on each."""
    query = """
        SELECT id, (
            SELECT rounds.source FROM items JOIN rounds ON rounds.id = items.round_id
            WHERE items.occurrence_id = occurrences.id AND rounds.source IS NOT NULL
            ORDER BY items.id LIMIT 1
        ) FROM occurrences WHERE document_id IS NULL ORDER BY id
    """
    members = defaultdict(list)
    for row, source in op.get_bind().execute(sa.text(query)):
        members[_stem(source or "imported")].append(row)
    return members


def _stem(name: str) -> str:
    stem = re.sub(r"(?i)(?<=.)(\.[a-z][a-z0-9]{1,5})?(\.gz)?$", "", name)
    return " ".join(stem.split()) or "corpus"
