"""A dataset version: records frozen in their splits, with how they came to be there."""

import json
from collections.abc import Mapping
from dataclasses import dataclass

from ..lexicon import Lexicon
from ..occurrences import text_hash, use_id
from ..records import Record


@dataclass(frozen=True)
class Options:
    all_words: bool = False
    trim: bool = False
    by_sentence: bool = False
    blind_eval: bool = False

    def to_json(self) -> dict[str, bool]:
        """As databases and exports hold them, so these keys never change."""
        return {
            "all_words": self.all_words,
            "trim": self.trim,
            "by_sentence": self.by_sentence,
            "blind_eval": self.blind_eval,
        }

    @classmethod
    def from_json(cls, stored: Mapping[str, bool]) -> "Options":
        return cls(stored["all_words"], stored["trim"], stored["by_sentence"], stored["blind_eval"])


@dataclass(frozen=True)
class Tally:
    """What became of the uses on the way to the splits."""

    synesthetic: int
    original: int
    """Both before splitting."""
    trimmed: int
    redrawn: int
    dropped: int

    def to_json(self) -> dict[str, int]:
        """As databases and exports hold it, so these keys never change."""
        return {
            "synesthetic": self.synesthetic,
            "original": self.original,
            "trimmed": self.trimmed,
            "redrawn": self.redrawn,
            "dropped": self.dropped,
        }

    @classmethod
    def from_json(cls, stored: Mapping[str, int]) -> "Tally":
        keys = ("synesthetic", "original", "trimmed", "redrawn", "dropped")
        return cls(*(stored[key] for key in keys))


@dataclass(frozen=True)
class Version:
    name: str
    splits: dict[str, list[Record]]
    """train, dev and test, with the votes, answers and original modalities as they were frozen."""
    seed: int
    options: Options
    tally: Tally
    lexicon: Lexicon

    @property
    def records(self) -> list[Record]:
        return [record for records in self.splits.values() for record in records]

    @property
    def content_hash(self) -> str:
        return hash_splits(self.splits)


def hash_splits(splits: Mapping[str, list[Record]]) -> str:
    """The same in any project that holds these sentences, words and answers in these splits."""
    content = sorted(
        (
            *(
                split,
                use_id(r.occurrence),
                r.occurrence.word,
                r.occurrence.original,
                r.answer or "",
            ),
            *(f"{name}={answer}" for name, answer in sorted(r.questions.items())),
        )
        for split, records in splits.items()
        for r in records
    )
    return text_hash(json.dumps(content))
