"""Versions of the lexicon. Each is stored whole, and the latest is in force."""

from sqlalchemy import Connection, and_, delete, func, insert, select, update

from ...corpus.languages import CHINESE, Language, language_named
from ...corpus.lexicon import Entry, Lexicon, default_lexicon
from ...corpus.scheme import Modality
from ..engine import now
from ..tables import lexicon_entries, lexicons, metadata, occurrences, sentences, settings

RETIRED = select(lexicon_entries.c.word).where(
    lexicon_entries.c.lexicon_id == select(func.max(lexicons.c.id)).scalar_subquery(),
    lexicon_entries.c.retired,
)
"""The words that no longer count. Their occurrences and votes are kept."""
COUNTS = occurrences.c.word.not_in(RETIRED)
"""Whether an occurrence counts. A use counts while it has such an occurrence."""


def language(connection: Connection) -> Language:
    """The project's."""
    code = connection.scalar(select(settings.c.value).where(settings.c.name == "language"))
    return language_named(code) if code else CHINESE


def is_untouched(connection: Connection) -> bool:
    """Whether the project holds nothing but its settings and the lexicon that it began with."""
    others = set(metadata.tables.values()) - {settings, lexicons, lexicon_entries}
    is_filled = any(connection.execute(select(table).limit(1)).first() for table in others)
    return is_first(connection) and not is_filled


def begin_in(connection: Connection, chosen: Language) -> None:
    """Give an untouched project this language, and its default lexicon."""
    connection.execute(delete(settings).where(settings.c.name == "language"))
    connection.execute(insert(settings).values(name="language", value=chosen.code))
    connection.execute(delete(lexicon_entries))
    connection.execute(delete(lexicons))
    store(connection, default_lexicon(chosen), "default")


def current_version(connection: Connection) -> int:
    """0 before any lexicon is stored."""
    return connection.scalar(select(func.max(lexicons.c.id))) or 0


def is_first(connection: Connection) -> bool:
    """Whether it is still the default with which the project began, in whichever release."""
    return connection.scalar(select(func.count()).select_from(lexicons)) == 1


def load(connection: Connection, version: int | None = None) -> Lexicon:
    rows = connection.execute(
        select(lexicon_entries)
        .where(lexicon_entries.c.lexicon_id == (version or current_version(connection)))
        .order_by(lexicon_entries.c.position)
    )
    entries = [
        Entry(
            row.word,
            Modality(row.modality),
            row.dimension,
            tuple(row.variants.split("|")) if row.variants else (),
            row.gloss,
            row.basis,
            row.reviewed,
            row.retired,
            tuple(row.exclude.split("|")) if row.exclude else (),
        )
        for row in rows
    ]
    return Lexicon(entries, language=language(connection))


def store(connection: Connection, lexicon: Lexicon, source: str) -> int:
    added = insert(lexicons).values(
        content_hash=lexicon.content_hash, source=source, created_at=now()
    )
    version: int = connection.execute(added.returning(lexicons.c.id)).scalar_one()
    rows = [
        {
            "lexicon_id": version,
            "position": position,
            "word": entry.word,
            "modality": entry.modality,
            "dimension": entry.dimension,
            "variants": "|".join(entry.variants),
            "gloss": entry.gloss,
            "basis": entry.basis,
            "reviewed": entry.reviewed,
            "retired": entry.retired,
            "exclude": "|".join(entry.exclude) or None,
        }
        for position, entry in enumerate(lexicon)
    ]
    if rows:
        connection.execute(insert(lexicon_entries), rows)
    return version


def follow_headwords(connection: Connection, lexicon: Lexicon) -> None:
    """File each occurrence under the word that now owns its spelling."""
    columns = occurrences.c
    text = select(sentences.c.text).where(sentences.c.id == columns.sentence_id).scalar_subquery()
    spelling = func.substr(text, columns.start + 1, columns.end - columns.start)
    for word, form in connection.execute(select(columns.word, spelling).distinct()).all():
        # An inflected form stays with its word, which the text's own tags or lemmas may have told.
        form = lexicon.language.comparable(form) if lexicon.language.spaced else form
        entry = lexicon.listing(form) or lexicon.listing(word)
        if entry and not entry.retired and entry.word != word:
            these = and_(columns.word == word, spelling == form)
            connection.execute(update(occurrences).where(these).values(word=entry.word))
