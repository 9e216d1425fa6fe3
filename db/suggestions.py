"""Other models' answers. They go by sentence and span, and so serve every copy of a sentence."""

from collections.abc import Mapping, Sequence

from sqlalchemy import Connection, insert, select

from ..corpus.scheme import Answer
from .engine import chunks
from .predictions import Probabilities
from .tables import aliases, imports, occurrences, suggestions

Place = tuple[str, int, int]
"""A sentence's hash, and a span in it."""

_PLACE = (occurrences.c.sentence_hash, occurrences.c.start, occurrences.c.end)
_STANDING = imports.c.withdrawn_at.is_(None) & imports.c.model.is_not(None)


def models(connection: Connection) -> list[str]:
    """Their names, the latest to be imported first."""
    query = select(imports.c.model).where(_STANDING).order_by(imports.c.id.desc())
    return list(dict.fromkeys(connection.scalars(query)))


def load(connection: Connection, model: str) -> dict[Place, Probabilities]:
    """A later import goes before an earlier one."""
    query = select(suggestions).join(imports).where(_STANDING, imports.c.model == model)
    return {
        (row.sentence_hash, row.start, row.end): {a: row.probabilities[a] for a in Answer}
        for row in connection.execute(query.order_by(imports.c.id))
    }


def store(connection: Connection, import_id: int, given: Mapping[Place, Probabilities]) -> None:
    rows = [
        {"sentence_hash": sentence, "start": start, "end": end, "probabilities": odds}
        for (sentence, start, end), odds in given.items()
    ]
    if rows:
        connection.execute(insert(suggestions).values(import_id=import_id), rows)


def places(connection: Connection, ids: Sequence[int]) -> dict[int, Place]:
    query = select(occurrences.c.id, *_PLACE)
    return {
        row_id: (sentence, start, end)
        for chunk in chunks(ids)
        for row_id, sentence, start, end in connection.execute(
            query.where(occurrences.c.id.in_(chunk))
        )
    }


def find_by_id(connection: Connection, ids: Sequence[str]) -> dict[str, set[int]]:
    """The rows that go by each of these ids, their own or one from a file that brought them."""
    found: dict[str, set[int]] = {}
    for chunk in chunks(ids):
        for name, row in (
            (occurrences.c.public_id, occurrences.c.id),
            (aliases.c.alias, aliases.c.occurrence_id),
        ):
            own = set(found)
            for given, row_id in connection.execute(select(name, row).where(name.in_(chunk))):
                if given not in own:
                    found.setdefault(given, set()).add(row_id)
    return found
