"""The occurrences in one sentence share its text, context and tokens, and the tokens are packed."""

import json

import sqlalchemy as sa
from alembic import op

from synesth_corpus.corpus.packed_tokens import pack

revision = "0009"
down_revision = "0008"

_MOVED = ("text", "before", "after", "tokens")
_AT_ONCE = 5000


def upgrade() -> None:
    sentences = op.create_table(
        "sentences",
        sa.Column("id", sa.Integer(), nullable=False, autoincrement=False),
        *(sa.Column(name, sa.Text(), nullable=False) for name in _MOVED),
        sa.PrimaryKeyConstraint("id", name="pk_sentences"),
    )
    # Alembic would copy the whole table to add a foreign key on SQLite.
    op.execute(
        "ALTER TABLE occurrences ADD COLUMN sentence_id INTEGER "
        "CONSTRAINT fk_occurrences_sentence_id REFERENCES sentences (id)"
    )
    _move_texts(sentences)
    for name in reversed(_MOVED):
        op.execute(f'ALTER TABLE occurrences DROP COLUMN "{name}"')
    op.create_index("ix_occurrences_sentence_id", "occurrences", ["sentence_id"])


def _move_texts(sentences: sa.Table) -> None:
    connection = op.get_bind()
    old = sa.table("occurrences", *map(sa.column, ("id", *_MOVED)))
    ids = connection.scalars(sa.text("SELECT id FROM occurrences ORDER BY document_id, id")).all()
    link = sa.text("UPDATE occurrences SET sentence_id = :sentence WHERE id = :id")
    last = 0
    for start in range(0, len(ids), _AT_ONCE):
        query = sa.select(old).where(old.c.id.in_(ids[start : start + _AT_ONCE])).order_by(old.c.id)
        numbers: dict[tuple[str, ...], int] = {}
        links = [
            {"id": row_id, "sentence": numbers.setdefault(tuple(texts), last + len(numbers) + 1)}
            for row_id, *texts in connection.execute(query)
        ]
        rows = [
            {"id": number, "text": text, "before": before, "after": after}
            | {"tokens": pack(json.loads(tokens), text)}
            for (text, before, after, tokens), number in numbers.items()
        ]
        connection.execute(sentences.insert(), rows)
        connection.execute(link, links)
        last += len(numbers)
