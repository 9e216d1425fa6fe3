"""Finding and counting occurrences, for the concordance and the frequency tables."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, func, select

from ..corpus.packed_tokens import unpack
from .corpora import DOCUMENT_IN_USE, holding, set_aside
from .tables import documents, occurrences, sentences

NEAR_TOKENS = 5


class Part(NamedTuple):
    """The documents of one genre in one corpus."""

    corpus_id: int
    genre: str


def matching(
    connection: Connection,
    words: Sequence[str] | None = None,
    tags: Sequence[str] = (),
    genres: Sequence[str] = (),
    near: str | None = None,
    sort: str | None = None,
    corpora: Sequence[int] = (),
    extracted: bool = False,
) -> list[int]:
    """Row ids in corpus order, or sorted by the context on the `left` or `right`."""
    columns = occurrences.c
    conditions: list[ColumnElement[bool]] = []
    wanted: list[ColumnElement[Any]] = [columns.id]
    if words is not None:
        conditions.append(columns.word.in_(words))
    if tags:
        conditions.append(columns.pos.in_(tags))
    if genres:
        in_genre = select(documents.c.id).where(documents.c.genre.in_(genres))
        conditions.append(columns.document_id.in_(in_genre))
    if corpora:
        conditions.append(holding(corpora))
    if extracted:
        conditions.append(columns.document_id.is_not(None))
    if near:
        conditions.append(sentences.c.text.contains(near, autoescape=True))
        wanted += [sentences.c.text, columns.start, columns.end, sentences.c.tokens]
    if sort == "left":
        wanted.append(func.substr(sentences.c.text, 1, columns.start))
    elif sort == "right":
        wanted.append(func.substr(sentences.c.text, columns.end + 1))
    query = select(*wanted).select_from(
        occurrences.join(sentences) if near or sort else occurrences
    )
    rows = sorted(map(tuple, connection.execute(query.where(*conditions)).all()))
    if aside := set_aside(connection):
        rows = [row for row in rows if row[0] not in aside]
    if near:
        rows = [row for row in rows if _is_near(near, *row[1:5])]
    if sort:
        # The left context is compared from the word outwards.
        rows.sort(key=lambda row: row[-1][:: -1 if sort == "left" else 1])
    return [row[0] for row in rows]


def _is_near(wanted: str, text: str, start: int, end: int, tokens: str) -> bool:
    """Whether `wanted` is a token within reach; with no tokens, each character counts as one."""
    words = [word for word, _ in unpack(tokens, text)]
    if not words:
        reach = NEAR_TOKENS + len(wanted) - 1
        return wanted in text[:start][-reach:] or wanted in text[end : end + reach]
    index = 0
    while (start := start - len(words[index])) >= 0:
        index += 1
    return wanted in words[:index][-NEAR_TOKENS:] + words[index + 1 :][:NEAR_TOKENS]


def counts_by_word(connection: Connection) -> Counter[str]:
    """Imported occurrences too, and those set aside."""
    query = select(occurrences.c.word, func.count()).group_by(occurrences.c.word)
    return Counter({word: int(count) for word, count in connection.execute(query)})


def counts_by_word_and_part(connection: Connection) -> Counter[tuple[str, Part]]:
    """Only occurrences in extracted documents, whose sizes are known."""
    groups = (occurrences.c.word, documents.c.corpus_id, documents.c.genre)
    query = select(*groups, func.count()).join(documents).where(DOCUMENT_IN_USE)
    rows = connection.execute(query.group_by(*groups))
    return Counter({(word, Part(corpus, genre)): count for word, corpus, genre, count in rows})


def tokens_by_part(connection: Connection) -> dict[Part, int]:
    groups = (documents.c.corpus_id, documents.c.genre)
    query = select(*groups, func.sum(documents.c.tokens)).where(DOCUMENT_IN_USE).group_by(*groups)
    return {Part(corpus, genre): int(n) for corpus, genre, n in connection.execute(query)}


def tokens_by_genre(connection: Connection) -> dict[str, int]:
    tokens: Counter[str] = Counter()
    for part, count in tokens_by_part(connection).items():
        tokens[part.genre] += count
    return dict(tokens)


def searched_with(connection: Connection, corpora: Sequence[int] = ()) -> set[int | None]:
    """The versions of the lexicon that the documents were last searched with."""
    among = documents.c.corpus_id.in_(corpora) if corpora else DOCUMENT_IN_USE
    return set(connection.scalars(select(documents.c.lexicon_id).where(among).distinct()))
