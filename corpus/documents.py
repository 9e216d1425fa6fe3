"""What every reader produces."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Collection, Container, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import compress, count, pairwise
from operator import itemgetter

from .packed_tokens import pack

Token = tuple[str, str | None]
"""A word and its POS tag, if it has one: Sinica's or a universal one, or another mapped to those."""

Line = tuple[int, str]
"""A line's number in the file, and its text."""

TokenLine = tuple[int, list[Token]]
"""A line's number in the file, and its tokens."""

Hit = tuple[int, int, str, str | None, int | None, str]
"""A token's sentence, its offset there, its word, its tag, its line if known, and its spelling."""


class Spellings:
    """The words to look for. Each language says how they are found."""

    doubtful: frozenset[str] = frozenset()
    """Spellings that are other words in some texts."""

    def __init__(self, headwords: dict[str, str]) -> None:
        self.headwords = headwords
        """By spelling."""

    def form_of(self, written: str, tag: str | None = None, lemma: str | None = None) -> str:
        """The spelling under which a word is looked up."""
        return written

    def forms_in(self, document: "Document") -> Sequence[str]:
        """That of each token."""
        return document.words

    def settles_doubt(self, beginning: str, is_prose: bool) -> bool:
        """Whether the doubtful spellings count in a text that begins so."""
        return True

    @cached_property
    def pattern(self) -> str:
        """Matches every spelling and a few other strings, far more quickly than a|b|c would."""

        def any_of(characters: Collection[str]) -> str:
            return f"[{re.escape(''.join(sorted(set(characters))))}]" if characters else "(?!)"

        first = any_of([form[0] for form in self.headwords])
        alone = any_of([form for form in self.headwords if len(form) == 1])
        later = any_of("".join(form[1:] for form in self.headwords))
        return f"{first}(?:(?:{later})++|(?<={alone}))"


@dataclass(frozen=True)
class Prose:
    """A document that is not yet cut into words, since that needs the lexicon."""

    lines: Sequence[Line]
    """Each with the number to cite, such as its line or a table's row. A text may hold line ends."""
    metadata: dict[str, str] = field(default_factory=dict)
    may_be_wrapped: bool = True
    """False where each of `lines` is a whole paragraph."""
    left_out: Counter[str] = field(default_factory=Counter)
    is_cut: bool = False
    """Whether spaces divide its Chinese words, which need only tags."""


@dataclass(frozen=True)
class GivenWords:
    """A document that its file has cut into words, with tags of any set or none."""

    lines: Sequence[TokenLine]
    metadata: dict[str, str] = field(default_factory=dict)
    faults: Counter[str] = field(default_factory=Counter)
    are_sentences: bool = False
    """Whether each line is just one sentence."""
    lemmas: Sequence[str | None] = ()
    """Of each token, counted through all the lines."""
    joined: Container[int] | None = None
    """The tokens that have no space before them, if the file says."""


@dataclass(frozen=True)
class Document:
    """A sentence is given by its index."""

    tokens: list[Token]
    sentence_ends: list[int]
    """For each sentence, the index after its last token."""
    metadata: dict[str, str] = field(default_factory=dict)
    gaps: frozenset[int] = frozenset()
    """Token indices before which the file leaves text out, so that no context reaches across."""
    faults: Counter[str] = field(default_factory=Counter)
    """Malformed tokens, counted by what was wrong."""
    lines: Sequence[tuple[int, int]] = ()
    """The index of each line's first token, and the line's number. Without them, the document's
    first line is cited."""
    foreign: frozenset[int] = frozenset()
    """Sentences in another language. They are not searched, counted or shown as context."""
    left_out: Counter[str] = field(default_factory=Counter)
    """What cleaning took out or set aside, counted by its kind."""
    lemmas: Sequence[str | None] = ()
    """Of each token, where the file gives them."""
    spaced: bool = False
    """Whether spaces divide its words. They are among the tokens, but are not counted."""

    @cached_property
    def words(self) -> list[str]:
        return list(map(itemgetter(0), self.tokens))

    @cached_property
    def _bounds(self) -> list[int]:
        return [0, *self.sentence_ends]

    @property
    def size(self) -> int:
        """In tokens."""
        spans = [(0, len(self.tokens)), *(self._bounds[n : n + 2] for n in self.foreign)]
        whole, *foreign = (
            last - first - (self.words[first:last].count(" ") if self.spaced else 0)
            for first, last in spans
        )
        return whole - sum(foreign)

    @cached_property
    def sentences(self) -> list[str]:
        return ["".join(self.words[first:last]) for first, last in pairwise(self._bounds)]

    @property
    def after_gaps(self) -> Container[int]:
        """The sentences before which the file leaves text out."""
        gaps = {number for number, first in enumerate(self._bounds) if first in self.gaps}
        return gaps | self.foreign | {number + 1 for number in self.foreign}

    def longer_than(self, tokens: int) -> str | None:
        """The first sentence with more tokens than this."""
        too_long = (last - first > tokens for first, last in pairwise(self._bounds))
        return next(compress(self.sentences, too_long), None)

    def find(self, spellings: Spellings) -> Iterator[Hit]:
        words, bounds, forms = self.words, self._bounds, spellings.forms_in(self)
        for index in compress(count(), map(spellings.headwords.__contains__, forms)):
            if (number := bisect_right(bounds, index) - 1) in self.foreign:
                continue
            start = len("".join(words[bounds[number] : index]))
            above = bisect_right(self.lines, index, key=itemgetter(0))
            line = self.lines[above - 1][1] if above else None
            yield number, start, *self.tokens[index], line, forms[index]

    def tokens_of(self, sentence: int) -> Sequence[Token]:
        return self.tokens[self._bounds[sentence] : self._bounds[sentence + 1]]

    def packed_tokens(self, sentence: int) -> bytes:
        return pack(self.tokens_of(sentence), self.sentences[sentence]).encode()
