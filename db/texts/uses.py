"""Uses: a sentence and a span in it. Votes, corrections and scores belong to one, not to a copy.

Each occurrence names its use. A use has a row of its own from when it is first asked, with the
sentence as people saw it, and that row outlives every occurrence.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from typing import Any

from sqlalchemy import Connection, case, delete, exists, func, insert, select, tuple_

from ...corpus.lexicon import Lexicon
from ...corpus.occurrences import Occurrence, mark
from ...files.errors import SynesthError
from .. import tables
from ..engine import among, chunks, rows_among
from ..tables import aliases, corrections, follow_ups, former_ids, items, outcomes, sentences, uses
from . import occurrences
from .lexicons import COUNTS

_OCCURRENCE = tables.occurrences.c


def of_occurrences(connection: Connection, ids: Iterable[int]) -> dict[int, int]:
    return dict(rows_among(connection, select(*_OCCURRENCE["id", "use_id"]), _OCCURRENCE.id, ids))


def occurrences_of(connection: Connection, ids: Iterable[int]) -> dict[int, int]:
    """Every copy of these uses, each with its use."""
    query = select(*_OCCURRENCE["id", "use_id"])
    return dict(rows_among(connection, query, _OCCURRENCE.use_id, ids))


def add(connection: Connection, occurrence_ids: Collection[int]) -> dict[int, int]:
    """Give these occurrences' uses a row, if they have none. Returns each one's use."""
    query = select(*_OCCURRENCE["id", "use_id", "public_id", "word", "sentence_id", "start", "end"])
    found = rows_among(connection, query, _OCCURRENCE.id, occurrence_ids)
    if len(found) < len(set(occurrence_ids)):
        raise SynesthError("The texts changed while this command ran. Run it again.")
    rows: dict[int, dict[str, Any]] = {
        r.use_id: dict(zip(uses.c.keys(), r[1:], strict=True)) for r in found
    }
    for (use_id,) in rows_among(connection, select(uses.c.id), uses.c.id, rows):
        del rows[use_id]
    if rows:
        connection.execute(insert(uses), list(rows.values()))
    return {row.id: row.use_id for row in found}


def representatives(connection: Connection, ids: Iterable[int]) -> dict[int, int]:
    """The occurrence that stands for each use that has any, in the order of the corpus.

    One in a document goes before an imported one, and then the one that was asked goes first.
    """
    was_asked = uses.c.public_id == _OCCURRENCE.public_id
    in_text = _OCCURRENCE.document_id.is_not(None)
    ranks = in_text & was_asked, in_text, was_asked
    firsts = (func.min(case((rank, _OCCURRENCE.id))) for rank in ranks)
    best = func.coalesce(*firsts, func.min(_OCCURRENCE.id)).label("best")
    query = select(_OCCURRENCE.use_id, best).outerjoin(uses, uses.c.id == _OCCURRENCE.use_id)
    query = query.group_by(_OCCURRENCE.use_id).order_by(best)
    return dict(rows_among(connection, query, _OCCURRENCE.use_id, ids))


def load(
    connection: Connection, ids: Collection[int], lexicon: Lexicon, brief: bool = False
) -> dict[int, Occurrence]:
    """Each as its representative or, if it has none left, as it was asked."""
    chosen = representatives(connection, ids)
    loaded = occurrences.load(connection, list(chosen.values()), lexicon, brief)
    found = {use_id: loaded[row_id] for use_id, row_id in chosen.items()}
    query = select(uses, sentences.c.text).join(sentences)
    for row in rows_among(connection, query, uses.c.id, [n for n in ids if n not in found]):
        marked = row.text, row.start, row.end, row.word, lexicon[row.word].modality
        found[row.id] = Occurrence(row.public_id, *marked, language=lexicon.language.code)
    return found


def as_asked(connection: Connection, ids: Iterable[int]) -> dict[int, tuple[str, str]]:
    """The id and the marked sentence that each had when it was first asked."""
    query = select(*uses.c["id", "public_id", "start", "end"], sentences.c.text).join(sentences)
    rows = rows_among(connection, query, uses.c.id, ids)
    return {row.id: (row.public_id, mark(row.text, row.start, row.end)) for row in rows}


def counting(connection: Connection, ids: Iterable[int]) -> set[int]:
    """Those that some text or import still has, under a word that is not retired."""
    query = select(_OCCURRENCE.use_id).where(COUNTS)
    return {use_id for (use_id,) in rows_among(connection, query, _OCCURRENCE.use_id, ids)}


def without_occurrence(connection: Connection) -> set[int]:
    """Those that were asked, and whose text was then removed or changed."""
    query = select(uses.c.id).where(~exists().where(_OCCURRENCE.use_id == uses.c.id))
    return set(connection.scalars(query.where(uses.c.id.not_in(select(follow_ups.c.follow_up_id)))))


def worked_on(connection: Connection, ids: Collection[int]) -> set[int]:
    """Those that were asked, corrected or given an id by a file."""
    links = uses.c.id, corrections.c.use_id, aliases.c.use_id
    return {n for link in links for (n,) in rows_among(connection, select(link), link, ids)}


def forget_outcomes(connection: Connection, item_ids: Collection[int] | None = None) -> None:
    """Of these items' uses, or of all. Whatever changes a ballot calls this."""
    if item_ids is None:
        connection.execute(delete(outcomes))
    elif item_ids:
        theirs = select(items.c.use_id).where(among(connection, items.c.id, item_ids))
        connection.execute(delete(outcomes).where(outcomes.c.use_id.in_(theirs)))


def named(
    connection: Connection, names: Sequence[str], by_alias: bool = True
) -> dict[str, set[int]]:
    """The uses that go by each id: an occurrence's, one that an occurrence had, or else a file's."""
    kinds = [_OCCURRENCE["public_id", "use_id"], former_ids.c["public_id", "use_id"]]
    found: dict[str, set[int]] = {}
    for name, use in kinds + [aliases.c["alias", "use_id"]] * by_alias:
        unknown = [given for given in names if given not in found]
        for given, use_id in rows_among(connection, select(name, use), name, unknown):
            found.setdefault(given, set()).add(use_id)
    return found


def load_aliases(connection: Connection) -> dict[int, tuple[str, ...]]:
    found: dict[int, tuple[str, ...]] = defaultdict(tuple)
    for use_id, alias in sorted(map(tuple, connection.execute(select(aliases)))):
        found[use_id] += (alias,)
    return dict(found)


def add_aliases(connection: Connection, pairs: set[tuple[int, str]]) -> set[tuple[int, str]]:
    """Returns the new ones."""
    stored = rows_among(connection, select(aliases), aliases.c.use_id, {use for use, _ in pairs})
    if new := sorted(pairs - set(map(tuple, stored))):
        connection.execute(insert(aliases), [{"use_id": use, "alias": name} for use, name in new])
    return set(new)


def remove_aliases(connection: Connection, pairs: set[tuple[int, str]]) -> None:
    for chunk in chunks(sorted(pairs), 400):
        connection.execute(delete(aliases).where(tuple_(*aliases.c).in_(chunk)))
