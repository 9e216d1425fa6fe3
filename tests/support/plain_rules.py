"""The rules of docs/decisions.md and questions.md once more, sharing no code with ours."""

from collections import Counter
from dataclasses import dataclass, field, replace
from typing import NamedTuple


class Word(NamedTuple):
    """What someone said. No answer is a skip."""

    by: str
    answer: str | None
    time: int
    source: object = None


@dataclass
class Item:
    opened: int
    round: int | None = None
    asked: set = field(default_factory=set)
    cancelled: set = field(default_factory=set)
    votes: dict = field(default_factory=dict)
    rulings: dict = field(default_factory=dict)
    label: Word | None = None
    lead: Word | None = None
    main: "Item | None" = field(default=None, repr=False)
    """For a further question, the item in whose task it is asked."""

    @property
    def waiting(self):
        return self.asked - self.votes.keys()

    @property
    def answers(self):
        return {name: word.answer for name, word in self.votes.items() if word.answer}

    @property
    def ruling(self):
        return latest(word for word in self.rulings.values() if word.answer)

    @property
    def counts(self):
        return bool(self.asked or self.votes or self.ruling or self.label or self.lead)

    @property
    def seats(self):
        seated = len(self.asked | self.votes.keys())
        return 2 if seated == 1 and self.cancelled - self.votes.keys() else seated


@dataclass
class Panel:
    majority_stands: bool
    items: list = field(default_factory=list)
    answers: dict = field(default_factory=dict)
    seats: int = 0
    waiting: int = 0
    ruling: Word | None = None

    @property
    def support(self):
        return max(Counter(self.answers.values()).values(), default=0)

    @property
    def majority(self):
        if self.support > self.seats / 2:
            return Counter(self.answers.values()).most_common(1)[0][0]
        return None

    @property
    def by_votes(self):
        united = self.support == len(self.answers) and not self.waiting
        return self.majority if self.majority_stands or united else None

    @property
    def answer(self):
        return self.ruling.answer if self.ruling else self.by_votes

    @property
    def has_spoken(self):
        return bool(self.by_votes or (self.answers and not self.waiting))

    @property
    def is_tied(self):
        return bool(self.seats and not self.waiting and not self.answer)

    @property
    def ruled_by(self):
        return self.ruling.by if self.ruling else None

    @property
    def weight(self):
        return 2 if self.ruling or self.has_spoken else 1 if self.answers else 0

    def gives_way_to(self, later):
        if later.seats < self.seats:
            return False
        enough = 2 if self.ruling else 1
        as_many = not later.waiting and len(later.answers) >= max(enough, len(self.answers))
        both = max(self.seats, len(self.answers | later.answers))
        return not later.answers or as_many or later.support >= max(enough, both // 2 + 1)


def latest(words):
    return max(words, key=lambda word: word.time, default=None)


def as_counted(item, leading):
    """A further question's item. `leading` are the main answers that lead to it, or None for all."""
    if not (main := item.main):
        return item
    led = (name for name in item.answers if leading is None or main.answers.get(name) in leading)
    silent = {name: Word(name, None, word.time) for name, word in main.votes.items()}
    votes = silent | {name: item.votes[name] for name in led}
    counted = replace(item, asked=main.asked, cancelled=main.cancelled, votes=votes)
    return counted if counted.answers or counted.waiting else replace(item, votes={})


def panel_of(items, majority_stands):
    items = [item for item in items if item.counts]
    panel = _fold(items, majority_stands, with_labels=True)
    if panel.ruled_by == "file":
        label = latest(item.label for item in items if item.label)
        words = [word for item in items for word in item.votes.values() if word.answer]
        since = {word.by for word in words if word.time > label.time} & panel.answers.keys()
        if panel.has_spoken and len(since) >= max(2, len(panel.answers) // 2 + 1):
            panel = _fold(items, majority_stands, with_labels=False)
    panel.ruling = latest(item.lead for item in items if item.lead) or panel.ruling
    return panel


def state_of(items, majority_stands):
    panel = panel_of(items, majority_stands)
    if not panel.items:
        return "unasked"
    if panel.answer:
        return "decided"
    later = [item for item in items if item.opened >= panel.items[-1].opened]
    return "awaited" if panel.waiting or any(item.waiting for item in later) else "disputed"


def _fold(items, majority_stands, with_labels):
    panel = Panel(majority_stands)
    for number, item in enumerate(items):
        alone = Panel(majority_stands, [item], item.answers, item.seats, len(item.waiting))
        replaces = not number or panel.gives_way_to(alone)
        alone.ruling = item.ruling
        if not alone.ruling and replaces and alone.answers and alone.is_tied:
            earlier = (word for old in items[:number] for word in old.rulings.values())
            alone.ruling = latest(w for w in earlier if w.answer and w.time > item.opened)
        if not alone.ruling and with_labels and (replaces or panel.ruled_by in (None, "file")):
            alone.ruling = item.label
        if replaces:
            panel = alone if alone.weight >= panel.weight else panel
        elif alone.ruling or (alone.answers and not alone.waiting):
            panel.items.append(item)
            panel.answers = panel.answers | alone.answers
            panel.seats = max(panel.seats, len(panel.answers) + panel.waiting)
            panel.ruling = alone.ruling or panel.ruling
    return panel
