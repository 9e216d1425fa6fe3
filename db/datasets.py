"""Dataset versions. Once stored, one never changes."""

import json
from collections.abc import Mapping

from sqlalchemy import Connection, insert, select

from ..corpus.errors import SynesthError
from ..corpus.occurrences import text_hash
from ..corpus.records import Record
from . import lexicons
from .engine import now
from .tables import dataset_items, datasets


def freeze(
    connection: Connection,
    records: Mapping[int, Record],
    name: str | None,
    seed: int,
    options: dict[str, bool],
) -> tuple[str, str]:
    """Store a version, unless the same one is there already. Returns its name and content hash."""
    content = sorted(
        (r.occurrence.id, r.occurrence.word, r.occurrence.original, r.answer)
        for r in records.values()
    )
    content_hash = text_hash(json.dumps(content))
    existing = connection.execute(select(datasets)).all()
    for row in existing:
        same = (row.content_hash, row.seed, row.options) == (content_hash, seed, options)
        if same and name in (None, row.name):
            return row.name, content_hash
    names = {row.name for row in existing}
    if name in names:
        raise SynesthError(f"The dataset {name!r} exists and cannot change. Choose another name.")
    name = name or next(f"v{n}" for n in range(1, len(names) + 2) if f"v{n}" not in names)
    added = insert(datasets).values(
        name=name,
        lexicon_id=lexicons.current_version(connection),
        seed=seed,
        options=options,
        content_hash=content_hash,
        created_at=now(),
    )
    dataset_id = connection.execute(added.returning(datasets.c.id)).scalar_one()
    rows = [
        {
            "dataset_id": dataset_id,
            "occurrence_id": row_id,
            "word": record.occurrence.word,
            "answer": decision.answer,
            "basis": decision.basis,
        }
        for row_id, record in records.items()
        if (decision := record.ballot.decision)
    ]
    connection.execute(insert(dataset_items), rows)
    return name, content_hash


def members(connection: Connection, name: str) -> set[int]:
    ids = {row.name: row.id for row in connection.execute(select(datasets))}
    if name not in ids:
        choices = f"Use one of: {', '.join(ids)}." if ids else "`balance` makes one."
        raise SynesthError(f"There is no dataset {name!r}. {choices}")
    query = select(dataset_items.c.occurrence_id).where(dataset_items.c.dataset_id == ids[name])
    return set(connection.scalars(query))
