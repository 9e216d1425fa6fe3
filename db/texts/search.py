"""Finding and counting occurrences, for the concordance and the frequency tables."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cache
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, Text, cast, exists, func, select

from ...corpus.languages import Language
from ...corpus.packed_tokens import unpack
from .. import columns as in_columns
from ..tables import corpus_files, documents, holdings, occurrences, sentences
from . import lexicons
from .corpora import counted_in, documents_of
from .lexicons import RETIRED

NEAR_TOKENS = 5

_HELD = (
    select(
        documents.c.id,
        documents.c.genre,
        documents.c.tokens,
        func.aggregate_strings(cast(corpus_files.c.corpus_id, Text), " ").label("corpora"),
    )
    .select_from(documents.join(holdings).join(corpus_files))
    .group_by(documents.c.id)
    .subquery()
)


class Part(NamedTuple):
    """The documents of one genre that just these corpora hold. No document is in two parts."""

    corpora: frozenset[int]
    genre: str

    def is_in(self, corpora: Sequence[int], genres: Sequence[str] = ()) -> bool:
        """With none given, any will do."""
        is_held = not corpora or not self.corpora.isdisjoint(corpora)
        return is_held and (not genres or self.genre in genres)


@cache
def _part(corpora: str, genre: str) -> Part:
    return Part(frozenset(map(int, corpora.split())), genre)


def matching(
    connection: Connection,
    words: Sequence[str] | None = None,
    tags: Sequence[str] = (),
    genres: Sequence[str] = (),
    near: str | None = None,
    sort: str | None = None,
    corpora: Sequence[int] = (),
    extracted: bool = False,
    with_retired: bool = False,
) -> list[int]:
    """The row ids of those that count, in corpus order, or sorted by the context on the `left` or `right`."""
    columns = occurrences.c
    conditions = [counted_in(corpora)] + [columns.word.not_in(RETIRED)] * (not with_retired)
    wanted: list[ColumnElement[Any]] = [columns.id]
    if words is not None:
        conditions.append(columns.word.in_(words))
    if tags:
        conditions.append(columns.pos.in_(tags))
    if genres:
        in_genre = select(documents.c.id).where(documents.c.genre.in_(genres))
        conditions.append(columns.document_id.in_(in_genre))
    if extracted:
        conditions.append(columns.document_id.is_not(None))
    language = lexicons.language(connection)
    if near:
        conditions += [] if language.spaced else [sentences.c.text.contains(near, autoescape=True)]
        wanted += [sentences.c.text, columns.start, columns.end, sentences.c.tokens]
    if sort == "left":
        wanted.append(func.substr(sentences.c.text, 1, columns.start))
    elif sort == "right":
        wanted.append(func.substr(sentences.c.text, columns.end + 1))
    query = select(*wanted).select_from(
        occurrences.join(sentences) if near or sort else occurrences
    )
    rows = sorted(map(tuple, connection.execute(query.where(*conditions)).all()))
    if near:
        rows = [row for row in rows if _is_near(near, language, *row[1:5])]
    if sort:
        # The left context is compared from the word outwards.
        step = -1 if sort == "left" else 1
        if language.spaced:
            rows.sort(key=lambda row: re.findall(r"\w+", language.comparable(row[-1]))[::step])
        else:
            rows.sort(key=lambda row: row[-1][::step])
    return [row[0] for row in rows]


def _is_near(wanted: str, language: Language, text: str, start: int, end: int, packed: str) -> bool:
    """Whether `wanted` is a token within reach. In Chinese with no tokens, each character is one."""
    tokens = unpack(packed, text) or (language.tokens(text) if language.spaced else ())
    if not tokens:
        reach = NEAR_TOKENS + len(wanted) - 1
        return wanted in text[:start][-reach:] or wanted in text[end : end + reach]
    index = 0
    while (start := start - len(tokens[index][0])) >= 0:
        index += 1
    before, after = (
        [word for word, _ in side if not (language.spaced and word.isspace())]
        for side in (tokens[:index], tokens[index + 1 :])
    )
    nearby = before[-NEAR_TOKENS:] + after[:NEAR_TOKENS]
    return any(language.is_form_of(wanted, word) for word in nearby)


def counts_by_word(connection: Connection) -> Counter[str]:
    """Imported occurrences too, and those of retired words."""
    query = (
        select(occurrences.c.word, func.count()).where(counted_in()).group_by(occurrences.c.word)
    )
    return Counter({word: int(count) for word, count in connection.execute(query)})


def counts_by_word_and_part(connection: Connection) -> Counter[tuple[str, Part]]:
    """Only occurrences in extracted documents, whose sizes are known."""
    groups = occurrences.c.word, _HELD.c.corpora, _HELD.c.genre
    query = select(*groups, func.count()).join(_HELD, _HELD.c.id == occurrences.c.document_id)
    found: Counter[tuple[str, Part]] = Counter()
    for word, corpora, genre, count in connection.execute(query.group_by(*groups)):
        found[word, _part(corpora, genre)] += count
    return found


def parts_of_documents(connection: Connection) -> dict[int, Part]:
    ids, corpora, genres = in_columns.read(connection, select(*_HELD.c["id", "corpora", "genre"]))
    return dict(zip(ids, map(_part, corpora, genres), strict=True))


def tokens_by_part(connection: Connection) -> Counter[Part]:
    groups, found = (_HELD.c.corpora, _HELD.c.genre), Counter[Part]()
    query = select(*groups, func.sum(_HELD.c.tokens)).group_by(*groups)
    for corpora, genre, tokens in connection.execute(query):
        found[_part(corpora, genre)] += int(tokens)
    return found


def size_of(connection: Connection, corpora: Sequence[int] = ()) -> tuple[int, int]:
    """The documents and tokens of these corpora together, or of the project."""
    query = select(func.count(), func.sum(documents.c.tokens))
    if corpora:
        query = query.where(documents.c.id.in_(documents_of(corpora)))
    number, tokens = connection.execute(query).one()
    return number, int(tokens or 0)


def segmenters_of(connection: Connection, corpus: int) -> set[str | None]:
    theirs = documents.c.id.in_(documents_of([corpus]))
    return set(connection.scalars(select(documents.c.segmenter).where(theirs).distinct()))


def list_genres(connection: Connection) -> list[str]:
    return sorted(connection.scalars(select(documents.c.genre).distinct()))


def count_retired(connection: Connection, corpora: Sequence[int] = ()) -> int:
    query = select(func.count()).where(occurrences.c.word.in_(RETIRED), counted_in(corpora))
    return connection.scalar(query) or 0


def searched_with(connection: Connection, corpora: Sequence[int] = ()) -> set[int | None]:
    """The versions of the lexicon that the documents were last searched with.

    None stands for what a backup has brought back only in part, or not at all.
    """
    versions = select(documents.c.lexicon_id).distinct()
    empty = select(corpus_files).where(~exists().where(holdings.c.file_id == corpus_files.c.id))
    if corpora:
        versions = versions.where(documents.c.id.in_(documents_of(corpora)))
        empty = empty.where(corpus_files.c.corpus_id.in_(corpora))
    return {*connection.scalars(versions), *[None] * bool(connection.execute(empty).first())}


def dropped_tags(connection: Connection, corpora: Sequence[int] = ()) -> list[str]:
    """The parts of speech under which any of these documents has lexicon words that do not count."""
    noted = select(documents.c.dropped_tags).distinct()
    if corpora:
        noted = noted.where(documents.c.id.in_(documents_of(corpora)))
    return sorted({tag for tags in connection.scalars(noted) for tag in (tags or "").split()})


def tags_kept_and_dropped(connection: Connection, corpora: Sequence[int] = ()) -> list[str]:
    """Those of `dropped_tags` that do count in other documents."""
    theirs = documents_of(corpora) if corpora else select(documents.c.id)
    kept = select(occurrences.c.pos).where(
        occurrences.c.pos.in_(dropped_tags(connection, corpora)),
        occurrences.c.document_id.in_(theirs),
        occurrences.c.superseded.is_(None),
        occurrences.c.word.not_in(RETIRED),
    )
    return sorted(connection.scalars(kept.distinct()))
