"""A further question's model, and its folder in `models/questions/`.

The folder has no `model.json`, so no release can take it for a model of the main question.
"""

import json
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file, save

from ...corpus.occurrences import Occurrence
from ...corpus.questions import FurtherQuestion
from ...files.errors import SynesthError
from ...files.json_values import parse_json
from ...files.progress import Progress, silent
from ...files.writing import draft_folder
from ..metrics.measures import Floats
from ..quick.constants import QuickConstants
from ..quick.features import FeatureReader
from ..starter import key_of
from ..store import reading
from .head import QuestionHead

FORMAT, KIND = 1, "question"

_CARD, _HEAD = "question.json", "head.safetensors"
_CONSTANTS, _SIEVE = "constants.json", "sieve.safetensors"
_KEYS = ("created_at", "language", "encoder", "has_sieve", "words", "held_out", "accuracy")

Answered = tuple[Occurrence, str]
WordCounts = dict[str, dict[str, int]]
"""How often each word had each answer."""


@dataclass(frozen=True)
class QuestionCard:
    name: str
    question: FurtherQuestion
    sentences: frozenset[str]
    """The hashes of those that it trained on."""
    created_at: str
    language: str
    encoder: str
    has_sieve: bool
    words: WordCounts
    held_out: int = 0
    accuracy: float | None = None
    """On so many held-out occurrences, as of its training."""

    @property
    def trained_on(self) -> int:
        return sum(sum(counts.values()) for counts in self.words.values())

    def has_seen(self, text: str) -> bool:
        return key_of(text) in self.sentences


@dataclass(frozen=True)
class QuestionModel:
    card: QuestionCard
    reader: FeatureReader
    head: QuestionHead

    def probabilities(self, uses: Sequence[Occurrence], progress: Progress = silent) -> Floats:
        """A row for each use, and a column for each of the question's answers."""
        if not uses:
            return np.zeros((0, len(self.card.question.answers)))
        return self.head.probabilities(self.reader.features(uses, progress))

    def save(self, models: Path) -> None:
        """Whole or not at all."""
        card, parent = self.card, folder_in(models)
        stored = {key: getattr(card, key) for key in _KEYS}
        stored |= {"question": card.question.to_json(), "sentences": sorted(card.sentences)}
        parent.mkdir(parents=True, exist_ok=True)
        with draft_folder(parent) as scratch:
            (folder := scratch / card.name).mkdir()
            (folder / _HEAD).write_bytes(save({"weight": self.head.weight, "bias": self.head.bias}))
            self.reader.constants.write(folder / _CONSTANTS)
            if self.reader.sieve:
                (folder / _SIEVE).write_bytes(self.reader.sieve)
            content = json.dumps({"format": FORMAT} | stored, indent=1)
            (folder / _CARD).write_text(content, encoding="utf-8")
            folder.rename(parent / card.name)

    @classmethod
    def load(cls, models: Path, card: QuestionCard) -> "QuestionModel":
        folder = folder_in(models) / card.name
        with reading(folder):
            sieve = folder / _SIEVE if card.has_sieve else None
            if sieve:
                # It is not needed until later, but damage must show now.
                load_file(sieve)
            # Without this file the constants would be Mandarin's, whatever the language.
            constants = QuickConstants.read((folder / _CONSTANTS).resolve(strict=True))
            reader = FeatureReader(card.encoder, models, constants, sieve)
            return cls(card, reader, QuestionHead(**load_file(folder / _HEAD)))


def new_card(
    question: FurtherQuestion, language: str, reader: FeatureReader, items: Sequence[Answered]
) -> QuestionCard:
    made = datetime.now(UTC)
    return QuestionCard(
        f"{KIND}-{made:%Y%m%d-%H%M%S-%f}"[:-3],
        question,
        frozenset(key_of(use.text) for use, _ in items),
        made.isoformat(timespec="seconds"),
        language,
        reader.encoder.name,
        bool(reader.sieve),
        count_by_word(items),
    )


def count_by_word(items: Sequence[Answered]) -> WordCounts:
    words: dict[str, Counter[str]] = defaultdict(Counter)
    for use, answer in items:
        words[use.word][answer] += 1
    return {word: dict(counts) for word, counts in words.items()}


def folder_in(models: Path) -> Path:
    return models / "questions"


def is_question_model(folder: Path) -> bool:
    return (folder / _CARD).is_file()


def read_cards(models: Path) -> list[QuestionCard]:
    """Oldest first."""
    found = (_read_card(file.parent) for file in folder_in(models).glob(f"[!.]*/{_CARD}"))
    return sorted(found, key=lambda card: (card.created_at, card.name))


def refuse_as_main(models: Path, name: str) -> None:
    """Raise if `name` is a further question's model."""
    if name.startswith(f"{KIND}-") and is_question_model(folder := folder_in(models) / name):
        asked = _read_card(folder).question.name
        raise SynesthError(
            f"{name} answers the question {asked}, and not the main one. `evaluate` and `predict` "
            f"use it with --question {asked}."
        )


def _read_card(folder: Path) -> QuestionCard:
    with reading(folder):
        stored = parse_json((folder / _CARD).read_text(encoding="utf-8"))
        if stored["format"] > FORMAT:
            raise SynesthError(f"{folder} was made by a newer synesth-corpus. Upgrade to use it.")
        question = FurtherQuestion.from_json(stored["question"])
        plain = {key: stored[key] for key in _KEYS}
        return QuestionCard(folder.name, question, frozenset(stored["sentences"]), **plain)
