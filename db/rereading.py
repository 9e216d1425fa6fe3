"""Bringing stored occurrences into line with a better reading. What people used is never touched."""

from collections import Counter
from collections.abc import Collection, Container, Iterator
from dataclasses import dataclass, field
from typing import Any

from sqlalchemy import Connection, Row, Table, bindparam, delete, or_, select, update

from ..corpus.exclusions import Exclusions
from ..corpus.extraction.matching import Match, SearchedDocument, match_values
from . import sentences, tables
from .engine import chunks
from .sentences import Sentence
from .tables import documents, metadata, occurrences, predictions

# SQLite nests a chain of ORs, and allows a depth of 1,000.
_RANGES = 200


@dataclass
class Rereader:
    """Compares what is stored of a document with what was just read in it."""

    words: Container[str]
    """Those looked for. The occurrences of a retired word are left alone."""
    replace: bool
    counts: Counter[str] = field(default_factory=Counter)
    """`gone` and `recut` could be or were replaced. `kept` are gone too, but were used."""

    def compare(
        self, connection: Connection, known: dict[int, SearchedDocument], source: str
    ) -> dict[str, int]:
        """Returns the rows that were stored, by public id."""
        read = {match[0]: match for document in known.values() for match in document.matches}
        rows = list(_stored_in(connection, [document.hash for document in known.values()]))
        own = [row for row in rows if row.document_id and row.word in self.words]
        gone = {row.id for row in own if row.public_id not in read}
        again = {row.id: read[row.public_id] for row in own if row.id not in gone}
        recut = {row.id for row in own if row.id in again and row.sentence_hash != again[row.id][3]}
        kept = used(connection, (again.keys() | gone) if self.replace else gone | recut)
        self.counts.update(gone=len(gone - kept), recut=len(recut - kept), kept=len(gone & kept))
        if self.replace:
            remove(connection, gone - kept)
            _read_again(connection, again, kept, recut)
            _describe_again(connection, known, source)
        return {row.public_id: row.id for row in rows}


def _read_again(
    connection: Connection, again: dict[int, Match], kept: set[int], recut: set[int]
) -> None:
    old = sentences.of_occurrences(connection, again.keys() & kept)
    wanted: dict[int, Sentence] = {row_id: match[7:11] for row_id, match in again.items()}
    # An annotator's answer is about the sentence and context that they saw.
    for row_id, (_, seen) in old.items():
        wanted[row_id] = seen if row_id in recut else (*seen[:3], wanted[row_id][3])
    with sentences.left_by(connection, again):
        links = dict(zip(wanted, sentences.store(connection, wanted.values(), again), strict=True))
        values = {n: match_values(match) | {"sentence_id": links[n]} for n, match in again.items()}
        always = ("pos", "line", "sentence_id")
        for ids, names in (
            (again.keys() - kept, (*always, "sentence_hash", "start", "end")),
            (again.keys() & kept, always),
        ):
            _set(connection, occurrences, {n: {k: values[n][k] for k in names} for n in ids})


def _describe_again(
    connection: Connection, known: dict[int, SearchedDocument], source: str
) -> None:
    sizes = {
        row_id: {"tokens": d.tokens, "sentences": d.sentences, "source": source, "line": d.line}
        for row_id, d in known.items()
    }
    _set(connection, documents, sizes)
    described = {
        row_id: {"metadata": d.metadata, "genre": d.metadata.get("genre", "")}
        for row_id, d in known.items()
        if d.metadata
    }
    _set(connection, documents, described)


def _set(connection: Connection, table: Table, values: dict[int, dict[str, Any]]) -> None:
    if rows := [{"row": row_id, **its} for row_id, its in values.items()]:
        connection.execute(update(table).where(table.c.id == bindparam("row")), rows)


def _stored_in(connection: Connection, hashes: list[str]) -> Iterator[Row[Any, Any, Any, Any, Any]]:
    """The occurrences of these documents. Their ids begin with the hash, which an index answers."""
    columns = occurrences.c
    query = select(
        columns.id, columns.public_id, columns.word, columns.sentence_hash, columns.document_id
    )
    for start in range(0, len(hashes), _RANGES):
        ranges = [
            columns.public_id.between(key, f"{key}z") for key in hashes[start : start + _RANGES]
        ]
        yield from connection.execute(query.where(or_(*ranges)))


def used(connection: Connection, ids: Collection[int]) -> set[int]:
    """Those that were asked, voted on, imported or put in a dataset: anything but predicted."""
    links = [
        link.parent
        for table in metadata.tables.values()
        for link in table.foreign_keys
        if link.references(occurrences) and table is not predictions
    ]
    queries = [
        select(link).where(link.in_(chunk)) for chunk in chunks(sorted(ids)) for link in links
    ]
    columns = occurrences.c
    imported = select(columns.id).where(columns.corpus_id.is_not(None))
    queries += [imported.where(columns.id.in_(chunk)) for chunk in chunks(sorted(ids))]
    return {row_id for query in queries for row_id in connection.scalars(query)}


def remove(connection: Connection, ids: Collection[int]) -> None:
    for chunk in chunks(sorted(ids)):
        connection.execute(delete(predictions).where(predictions.c.occurrence_id.in_(chunk)))
        with sentences.left_by(connection, chunk):
            connection.execute(delete(occurrences).where(occurrences.c.id.in_(chunk)))


def remove_excluded(connection: Connection, exclusions: Exclusions) -> tuple[int, int]:
    """Returns how many occurrences went, and how many stay because they were used."""
    columns = occurrences.c
    query = select(columns.id, columns.word, tables.sentences.c.text, columns.start, columns.end)
    query = query.join_from(occurrences, tables.sentences)
    excluded = {
        row_id
        for chunk in chunks(list(exclusions.phrases))
        for row_id, *span in connection.execute(query.where(columns.word.in_(chunk)))
        if exclusions.around(*span)
    }
    kept = used(connection, excluded)
    remove(connection, excluded - kept)
    return len(excluded - kept), len(kept)
