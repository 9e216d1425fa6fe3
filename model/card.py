"""What a model learned from and how it scored: the contents of `model.json`."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields
from datetime import UTC, datetime
from functools import cached_property
from typing import Any

from ..corpus.languages.chinese.scripts import simplified, traditional
from ..corpus.occurrences import use_id
from ..corpus.scheme import Answer, Usage, usage_of
from . import starter
from .bundles import DATA, bundle_for
from .metrics.scoring import Labelled, Scores

UNSCORED = Scores(0, 0, None, None, None)
_SCORES = ("items", "synesthetic", "accuracy", "f1", "average_precision")


@dataclass(frozen=True)
class ModelCard:
    """Its fields are the keys of `model.json`, and so keep their names."""

    name: str
    kind: str
    created_at: str
    encoder: str
    lexicon: str
    held_out: Scores
    trained_on: dict[str, str]
    """The answer of each use that shaped the model, the development split included."""
    decisions: int = 0
    """How many decided occurrences there were in all."""
    synesthetic: int = 0
    """How many of `trained_on` were synesthetic."""
    words: dict[str, dict[str, int]] = field(default_factory=dict)
    """How often each word had each answer in `trained_on`."""
    dataset: str | None = None
    run: dict[str, Any] = field(default_factory=dict)
    """Its settings and, if it was fine-tuned, the hardware and development scores."""
    starter_sentences: list[str] = field(default_factory=list)
    """The hashes of the bundled sentences that it began from, which a later release may change."""
    language: str = "zh"
    """The code of the language that it was trained for."""

    @property
    def from_starter(self) -> bool:
        """Whether it began from the starter set, which has every answer and every default word."""
        return bool(self.run.get("starter"))

    @property
    def from_open_texts(self) -> bool:
        """Whether it began from the bundled sieve, which learned from real sentences too."""
        return bool(self.run.get("open_texts"))

    @property
    def unseen_answers(self) -> list[Answer]:
        return [answer for answer in Answer if answer not in self.trained_on.values()]

    def has_seen(self, text: str) -> bool:
        """Whether it learned from any word of this sentence, however that is spaced."""
        if starter.key_of(text) in self._sentences:
            return True
        if not self.from_open_texts:
            return False
        # The sieve reads both scripts alike.
        editions = (text, simplified(text), traditional(text))
        seen = starter.open_sentences(bundle_for(self.language))
        return any(starter.key_of(each) in seen for each in editions)

    @cached_property
    def _sentences(self) -> set[str]:
        return {*(use.partition("-")[0] for use in self.trained_on), *self.starter_sentences}

    def to_json(self) -> dict[str, Any]:
        stored = {each.name: getattr(self, each.name) for each in fields(self)}
        return stored | {"held_out": {key: getattr(self.held_out, key) for key in _SCORES}}

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> "ModelCard":
        given = {each.name: stored[each.name] for each in fields(cls) if each.name in stored}
        given["held_out"] = Scores(*(stored["held_out"][key] for key in _SCORES))
        if "starter_sentences" not in given:
            given["starter_sentences"] = _unlisted_starter_sentences(stored.get("run", {}))
        return cls(**given)


def new_card(
    kind: str,
    language: str,
    trained_on: Sequence[Labelled],
    run: Mapping[str, Any],
    encoder: str = "",
    lexicon: str = "",
) -> ModelCard:
    made, bundle = datetime.now(UTC), bundle_for(language)
    words: dict[str, Counter[str]] = defaultdict(Counter)
    for use, answer in trained_on:
        words[use.word][answer.value] += 1
    return ModelCard(
        # Named by its time: stored predictions cite it, and another computer may be training too.
        name=f"{kind.replace('-', '')}-{made:%Y%m%d-%H%M%S-%f}"[:-3],
        kind=kind,
        created_at=made.isoformat(timespec="seconds"),
        encoder=encoder,
        lexicon=lexicon,
        held_out=UNSCORED,
        trained_on={use_id(use): answer.value for use, answer in trained_on},
        synesthetic=count_synesthetic(trained_on),
        words={word: dict(counts) for word, counts in words.items()},
        run=dict(run),
        starter_sentences=sorted(starter.sentences(bundle)) if run.get("starter") else [],
        language=language,
    )


def count_synesthetic(items: Sequence[Labelled]) -> int:
    return sum(usage_of(answer, use.original) is Usage.SYNESTHETIC for use, answer in items)


def _unlisted_starter_sentences(run: Mapping[str, Any]) -> list[str]:
    """Releases 0.1 and 0.2 did not list them. The first began from the bundled sample."""
    if not (run.get("starter") or run.get("head_start")):
        return []
    name = "format_1_starter.txt" if run.get("starter") else "format_1_head_start.txt"
    return (DATA / name).read_text(encoding="ascii").split()
