"""The lexicons that come with the program, and choosing one of them or a file."""

import csv
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from ..files.errors import SynesthError
from .languages import CHINESE, ENGLISH, Language
from .languages.identifying import why_not_in
from .lexicon import DEFAULT_PATH, DEFAULT_PATHS, Entry, Lexicon, read_lexicon
from .scheme import Modality


@dataclass(frozen=True)
class Norms:
    """People's ratings of a language's words for each sense."""

    name: str
    """Of the lexicon that gives each word the sense rated highest."""
    title: str
    authors: str
    basis: str
    """Opens the basis of each word that has the sense rated highest."""
    path: Path


NORMS = {
    CHINESE: Norms(
        "chen",
        "Chen’s norms",
        "Chen and colleagues (2019)",
        "Chen et al. 2019",
        DEFAULT_PATH.with_name("chen_2019.tsv"),
    ),
    ENGLISH: Norms(
        "lynott",
        "Lynott and Connell’s norms",
        "Lynott and Connell (2009)",
        "Lynott and Connell 2009",
        DEFAULT_PATHS[ENGLISH],
    ),
}


def named_lexicon(
    name_or_file: str | Path, amending: Lexicon | None = None, language: Language = CHINESE
) -> Lexicon:
    """The language's `default`, that of its norms, or a file's. `amending` is as for `read_lexicon`."""
    name, norms = str(name_or_file).casefold(), NORMS.get(language)
    bundled = {"default": DEFAULT_PATHS[language], norms.name: norms.path} if norms else {}
    path = bundled.get(name, Path(name_or_file))
    if not path.exists():
        choice = f"{', '.join(bundled)}, or " * bool(bundled)
        raise SynesthError(f"There is no lexicon {name_or_file}. Give {choice}a file that exists.")
    lexicon = read_lexicon(path, amending, language)
    if name not in bundled and (reason := why_not_in(language, " ".join(lexicon.entries))):
        raise SynesthError(f"{path}: {reason}")
    if norms and name == norms.name:
        return lexicon.with_entries(_as_rated(entry, language) for entry in lexicon)
    return lexicon


def as_people_rate(lexicon: Lexicon) -> tuple[Lexicon, list[str]]:
    """`recoded` by the norms of its language. Where there are none, they list no word."""
    norms = NORMS.get(language := lexicon.language)
    return (
        recoded(lexicon, named_lexicon(norms.name, language=language)) if norms else (lexicon, [])
    )


def ratings_of(entry: Entry, language: Language = CHINESE) -> dict[Modality, float]:
    """People's mean rating of the word for each sense, from 0 to 5. Empty if the norms lack it."""
    if language not in NORMS:
        return {}
    listed, ratings = _norms(language)
    rated = next(filter(None, map(listed.listing, entry.spellings)), None)
    return ratings[rated.word] if rated else {}


def _as_rated(entry: Entry, language: Language) -> Entry:
    """English has one table for both lexicons, in which some words' modality is corrected."""
    ratings = ratings_of(entry, language)
    if ratings[entry.modality] == max(ratings.values()):
        return entry
    highest = max(ratings, key=ratings.__getitem__)
    return replace(entry, modality=highest, basis=NORMS[language].basis)


@cache
def _norms(language: Language) -> tuple[Lexicon, dict[str, dict[Modality, float]]]:
    path = NORMS[language].path
    rows = csv.DictReader(path.read_text(encoding="utf-8").splitlines(), delimiter="\t")
    ratings = {row["word"]: {sense: float(row[sense]) for sense in Modality} for row in rows}
    return read_lexicon(path, language=language), ratings


def recoded(ours: Lexicon, other: Lexicon) -> tuple[Lexicon, list[str]]:
    """Our words with the other's modalities, and which of them the other lists."""
    entries, shared = [], []
    for entry in ours:
        theirs = next(filter(None, map(other.listing, entry.spellings)), None)
        if theirs and not (theirs.retired or entry.retired):
            shared.append(entry.word)
            if theirs.modality is not entry.modality:
                entry = replace(entry, modality=theirs.modality, dimension=theirs.dimension)
        entries.append(entry)
    return ours.with_entries(entries), shared
