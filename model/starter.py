"""The starter set: model-written, model-labelled sentences, from which every pre-annotator begins."""

import csv
import logging
from functools import cache

from ..corpus.languages import language_named
from ..corpus.lexicon import Lexicon, default_lexicon
from ..corpus.occurrences import Occurrence, characters, text_hash
from ..corpus.scheme import Answer
from .bundles import Bundle
from .metrics.scoring import Labelled


@cache
def items(bundle: Bundle) -> tuple[Labelled, ...]:
    if not bundle.has_texts:
        return ()
    lexicon, found = lexicon_of(bundle), []
    for file in sorted(bundle.folder.glob("starter_*.tsv")):
        lines = file.read_text(encoding="utf-8").splitlines()
        for row in csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE):
            left, word, right = row["sentence"].replace("】", "【").split("【")
            headword = row.get("word", word)
            entry = lexicon.find(headword) or lexicon[headword]
            text, start, end = left + word + right, len(left), len(left + word)
            use = Occurrence(
                "", text, start, end, entry.word, entry.modality, language=lexicon.language.code
            )
            found.append((use, Answer(row["answer"])))
    return tuple(found)


def lexicon_of(bundle: Bundle) -> Lexicon:
    return default_lexicon(language_named(bundle.folder.name))


def to_learn(bundle: Bundle) -> list[Labelled]:
    """Nine tenths. The rest is held out as in any project, and settings are chosen on it."""
    return [item for item in items(bundle) if not item[0].held_out]


@cache
def sentences(bundle: Bundle) -> frozenset[str]:
    """The keys of those that are learned from."""
    return frozenset(key_of(use.text) for use, _ in to_learn(bundle))


@cache
def open_sentences(bundle: Bundle) -> frozenset[str]:
    """The keys of the real sentences that any release's sieve learned from. None is ever removed."""
    return frozenset(bundle.open_sentences.read_text(encoding="ascii").split())


def warn_unused(needed: str) -> None:
    logging.getLogger(__name__).warning(
        "The starter set is used only with %s, so this model learns from your decisions alone "
        "and needs more of them.",
        needed,
    )


def key_of(text: str) -> str:
    return text_hash(characters(text))
