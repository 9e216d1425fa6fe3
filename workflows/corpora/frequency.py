"""Occurrences per million tokens."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product
from typing import Literal

from ...corpus.errors import SynesthError
from ...db import lexicons, search
from ...db.corpora import in_use
from ..shared.arguments import lenient
from ..shared.filters import NO_GENRE, check_searched, choose_corpora, choose_genres, choose_words
from ..shared.project import Project, open_database


@dataclass(frozen=True)
class Frequency:
    name: str
    occurrences: int
    tokens: int
    per_million: float


@lenient
def frequencies(
    project: Project,
    words: Sequence[str] = (),
    *,
    by: Literal["word", "modality", "genre", "corpus"] = "word",
    modalities: Sequence[str] = (),
    genres: Sequence[str] = (),
    corpora: Sequence[str] = (),
) -> list[Frequency]:
    """Occurrences per million tokens of the extracted documents, punctuation included."""
    if by not in ("word", "modality", "genre", "corpus"):
        raise SynesthError(f"Cannot count by {by!r}. Use word, modality, genre or corpus.")
    with open_database(project).read() as connection:
        lexicon = lexicons.load(connection)
        chosen = choose_words(lexicon, words, modalities)
        counted = {entry.word for entry in lexicon.active} & set(
            lexicon.entries if chosen is None else chosen
        )
        among, wanted = choose_corpora(connection, corpora), choose_genres(connection, genres)
        check_searched(connection, lexicon, counted, among)
        names = {corpus.id: corpus.name for corpus in in_use(connection)}
        sizes = {
            part: tokens
            for part, tokens in search.tokens_by_part(connection).items()
            if tokens and part.corpus_id in (among or names)
            if not wanted or part.genre in wanted
        }
        found = search.counts_by_word_and_part(connection)
    if not sizes and corpora:
        raise SynesthError(
            f"No extracted document{' of that genre' * bool(genres)} is in {', '.join(corpora)}, "
            "so there are no tokens to count by."
        )
    if not sizes:
        raise SynesthError("Frequencies need a corpus. Run `synesth-corpus extract` first.")

    def group(word: str, part: search.Part) -> str:
        if by in ("word", "modality"):
            return word if by == "word" else lexicon[word].modality
        return names[part.corpus_id] if by == "corpus" else part.genre or NO_GENRE

    counts: Counter[str] = Counter()
    parts = defaultdict(set)
    for word, part in product(counted, sizes):
        name = group(word, part)
        counts[name] += found[word, part]
        parts[name].add(part)
    rows = []
    for name, count in counts.items():
        tokens = sum(sizes[part] for part in parts[name])
        rows.append(Frequency(name, count, tokens, 1e6 * count / tokens))
    return sorted(rows, key=lambda row: (-row.per_million, row.name))
