"""From the words, modalities, genres and corpora that a user names to those of the project."""

from collections.abc import Sequence

from sqlalchemy import Connection

from ...corpus.causes import Cause
from ...corpus.lexicon import Lexicon
from ...corpus.scheme import parse_modality
from ...files.display.wording import some
from ...files.errors import SynesthError
from . import corpora, lexicons, search

NO_GENRE = "(none)"


def choose_words(
    lexicon: Lexicon, words: Sequence[str], modalities: Sequence[str] = (), advice: str = ""
) -> list[str] | None:
    """The headwords meant, or None for all. `advice` is for a word that the lexicon lacks."""
    entries = []
    for word in words:
        if (entry := lexicon.find(word.strip())) is None:
            raise SynesthError(
                f"{word} is not in the lexicon. `synesth-corpus lexicon show` lists it."
                + advice.format(word=word),
                cause=Cause.UNKNOWN_WORD,
                word=word,
            )
        entries.append(entry)
    senses = [parse_modality(modality) for modality in modalities]
    if not entries and not senses:
        return None
    return [entry.word for entry in entries or lexicon if not senses or entry.modality in senses]


def check_searched(
    connection: Connection, lexicon: Lexicon, words: set[str], corpus_ids: Sequence[int] = ()
) -> None:
    """A word that was never looked for must not pass for one that never occurs."""
    spellings = {form for word in words for form in lexicon[word].spellings}
    for version in search.searched_with(connection, corpus_ids):
        looked_for = lexicons.load(connection, version).spellings.headwords if version else {}
        if unsearched := sorted(spellings - looked_for.keys()):
            comma = ", " if lexicon.language.spaced else "、"
            raise SynesthError(
                f"Some documents have not been searched for {comma.join(unsearched[:5])}"
                f"{' and others' if len(unsearched) > 5 else ''}, so the counts would be too low. "
                "Run `synesth-corpus extract` again on every corpus of this project."
            )


def why_not_searched(
    connection: Connection, lexicon: Lexicon, corpus_ids: Sequence[int] = ()
) -> str | None:
    """What `check_searched` would say of all the words."""
    try:
        check_searched(connection, lexicon, {entry.word for entry in lexicon.active}, corpus_ids)
    except SynesthError as error:
        return str(error)
    return None


def why_not_alike(connection: Connection, corpus_ids: Sequence[int] = ()) -> str | None:
    """Shares of occurrences cannot be compared if some texts count a word that others leave out."""
    if not (tags := search.tags_kept_and_dropped(connection, corpus_ids)):
        return None
    return (
        f"These texts were read with different --pos: words tagged {some(tags)} count in some and "
        "not in others, so their shares cannot be compared. Run `synesth-corpus extract` again on "
        "each corpus, with --reread and the same --pos."
    )


def choose_genres(connection: Connection, given: Sequence[str]) -> list[str]:
    if not given:
        return []
    present = {genre or NO_GENRE: genre for genre in search.list_genres(connection)}
    if unknown := [genre for genre in given if genre not in present]:
        raise SynesthError(f"No document has the genre {unknown[0]!r}. Use: {', '.join(present)}.")
    return [present[genre] for genre in given]


def choose_corpora(connection: Connection, given: Sequence[str]) -> list[int]:
    """Their ids. No names give none, which stands for all."""
    return [choose_corpus(connection, name).id for name in given]


def choose_corpus(connection: Connection, name: str) -> corpora.CorpusRow:
    if found := corpora.find(connection, " ".join(name.split())):
        return found
    names = ", ".join(corpus.name for corpus in corpora.load_all(connection))
    advice = f"Use: {names}." if names else "Add one with `synesth-corpus extract`."
    raise SynesthError(f"There is no corpus named {name!r}. {advice}")
