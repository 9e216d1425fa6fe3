"""The queries behind an import: finding what a file speaks of among what is stored."""

from collections import defaultdict
from collections.abc import Callable

from sqlalchemy import Connection, insert, select, update

from ..corpus.datasets.recognising import Cast
from ..corpus.occurrences import Occurrence, text_hash
from ..corpus.packed_tokens import pack
from ..corpus.records import place_of
from . import corpora, corrections, sentences
from .annotators import Role
from .engine import chunks
from .tables import annotators, assignments, items, occurrences, rounds, votes


def answers_by_voter(connection: Connection) -> dict[str, Cast]:
    """History included, since a file may be older than a change of mind."""
    query = (
        select(annotators.c.name, items.c.occurrence_id, votes.c.answer, votes.c.cast_at)
        .select_from(votes.join(items).join(annotators))
        .where(votes.c.answer.is_not(None), annotators.c.role == Role.ANNOTATOR)
    )
    logged: dict[str, Cast] = defaultdict(lambda: defaultdict(set))
    for name, row_id, answer, cast_at in connection.execute(query):
        logged[name][row_id].add((answer, cast_at))
    return logged


def dealt(connection: Connection) -> set[tuple[str, int, int | None]]:
    """Who was given which occurrence, in the round of which number."""
    query = select(annotators.c.name, items.c.occurrence_id, rounds.c.number)
    found = connection.execute(
        query.select_from(assignments.join(annotators).join(items).join(rounds))
    )
    return {(name, row_id, number) for name, row_id, number in found}


def join_or_add(
    connection: Connection,
    given: list[Occurrence],
    source: str,
    corpus_of: Callable[[Occurrence], int],
) -> tuple[list[int], int]:
    """The row of each: one with the same sentence and span, or a new one. And how many are new."""
    columns, asked = occurrences.c, set(connection.scalars(select(items.c.occurrence_id)))
    places = [(text_hash(o.text), o.start, o.end) for o in given]

    def stored() -> dict[tuple[str, int, int], int]:
        query = select(columns.sentence_hash, columns.start, columns.end, columns.id)
        rows = [
            row
            for chunk in chunks(sorted({place[0] for place in places}))
            for row in connection.execute(query.where(columns.sentence_hash.in_(chunk)))
        ]
        # Of a sentence that the corpus repeats, the copy already asked wins, and then the first.
        rows.sort(key=lambda row: (row.id in asked, -row.id))
        return {(row.sentence_hash, row.start, row.end): row.id for row in rows}

    known = stored()
    unplaced = {place_of(o): p for o, p in zip(given, places, strict=True) if p not in known}
    # The same sentence, spaced in another way.
    for chunk in chunks(list(unplaced)):
        query = select(columns.public_id, columns.id).where(columns.public_id.in_(chunk))
        known |= {unplaced[row.public_id]: row.id for row in connection.execute(query)}
    fresh = [o for o, place in zip(given, places, strict=True) if place not in known]
    if fresh:
        links = sentences.store(connection, map(_sentence, fresh), beside=known.values())
        rows = [
            _occurrence_row(o, source) | {"corpus_id": corpus_of(o), "sentence_id": link}
            for o, link in zip(fresh, links, strict=True)
        ]
        connection.execute(insert(occurrences), rows)
        known |= stored()
    aside = corpora.set_aside(connection)
    back = {known[p]: o for o, p in zip(given, places, strict=True) if known[p] in aside}
    # What was set aside returns with its votes, but without the removed document.
    for row_id, occurrence in back.items():
        alone = {"document_id": None, "position": None, "source": occurrence.source or source}
        moved = update(occurrences).values(**alone, corpus_id=corpus_of(occurrence))
        connection.execute(moved.where(columns.id == row_id))
    corrected = {known[p]: o.correction for o, p in zip(given, places, strict=True) if o.correction}
    # A file does not override what the lead has said here.
    own = corrections.latest(connection, list(corrected))
    corrections.append(connection, {n: said for n, said in corrected.items() if n not in own})
    return [known[place] for place in places], len(fresh) + len(back)


def _sentence(occurrence: Occurrence) -> sentences.Sentence:
    text, before, after = occurrence.text, occurrence.before, occurrence.after
    return text.encode(), before.encode(), after.encode(), pack(occurrence.tokens, text).encode()


def _occurrence_row(occurrence: Occurrence, source: str) -> dict[str, object]:
    return {
        "word": occurrence.word,
        "pos": occurrence.pos,
        "start": occurrence.start,
        "end": occurrence.end,
        "public_id": place_of(occurrence),
        "sentence_hash": text_hash(occurrence.text),
        "source": occurrence.source or source,
    }
