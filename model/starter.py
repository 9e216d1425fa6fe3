"""The starter set: model-written, model-labelled sentences, from which every pre-annotator begins."""

import csv
import logging
from functools import cache
from pathlib import Path

from ..corpus.lexicon import default_lexicon
from ..corpus.occurrences import Occurrence, characters, text_hash
from ..corpus.scheme import Answer
from .metrics.scoring import Labelled

FOLDER = Path(__file__).with_name("data")

OPEN_SENTENCES = FOLDER / "open_sentences.txt"


@cache
def items() -> tuple[Labelled, ...]:
    lexicon, found = default_lexicon(), []
    for file in sorted(FOLDER.glob("starter_*.tsv")):
        lines = file.read_text(encoding="utf-8").splitlines()
        for row in csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE):
            left, word, right = row["sentence"].replace("】", "【").split("【")
            entry = lexicon.find(word) or lexicon[word]
            text, start, end = left + word + right, len(left), len(left + word)
            use = Occurrence("", text, start, end, entry.word, entry.modality)
            found.append((use, Answer(row["answer"])))
    return tuple(found)


def to_learn() -> list[Labelled]:
    """Nine tenths. The rest is held out as in any project, and settings are chosen on it."""
    return [item for item in items() if not item[0].held_out]


@cache
def sentences() -> frozenset[str]:
    """The keys of those that are learned from."""
    return frozenset(key_of(use.text) for use, _ in to_learn())


@cache
def open_sentences() -> frozenset[str]:
    """The keys of the real sentences that any release's sieve learned from. None is ever removed."""
    return frozenset(OPEN_SENTENCES.read_text(encoding="ascii").split())


def warn_unused(needed: str) -> None:
    logging.getLogger(__name__).warning(
        "The starter set is used only with %s, so this model learns from your decisions alone "
        "and needs more of them.",
        needed,
    )


def key_of(text: str) -> str:
    return text_hash(characters(text))
