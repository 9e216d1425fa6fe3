"""Sentences as the network reads them: windows of tokens, each with its radical, word and POS."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeVar

from ...corpus.languages import language_named
from ...corpus.lexicon import Lexicon
from ...corpus.occurrences import Occurrence
from ...corpus.pos import simplify
from ...corpus.scheme import Answer, Modality
from ..finetuning.backbone import EncoderInput
from ..sentences import Sentence, Span
from .radicals import Radicals

ANSWERS, MODALITIES = list(Answer), list(Modality)

# A character's position in its word, and in the paper's layout a word's length; 0 is for neither.
_ALONE, _FIRST, _INSIDE, _LAST = 1, 2, 3, 4
POSITIONS = 5

T = TypeVar("T")


class Mark(NamedTuple):
    """A word to be judged."""

    span: Span
    """In the sentence's characters."""
    tokens: Span
    original: int | None
    answer: int = 0
    use: int = 0
    """Its index among the occurrences that the passages were made from."""


@dataclass
class Passage:
    """A sentence, or a window of a long one. The lists have an entry for each token."""

    sentence: Sentence
    start: int
    """Where the window begins in the sentence."""
    reading: EncoderInput
    offsets: list[Span]
    radicals: list[int]
    places: list[int]
    """Each token's position in its word. Stored weights go by this name."""
    tags: list[int]
    words: list[Span]
    """The tokens of each word."""
    marks: list[Mark] = field(default_factory=list)
    unjudged: list[Span] = field(default_factory=list)
    """The tokens of lexicon words that nobody has judged: unknown, and so not negative."""

    @property
    def labels(self) -> list[int]:
        return [mark.answer for mark in self.marks]

    def tokens_of(self, span: Span) -> Span:
        """The tokens that the characters touch; [CLS] if the tokenizer dropped them all."""
        inside = [n for n, (a, b) in enumerate(self.offsets) if a < span[1] and span[0] < b]
        return (inside[0], inside[-1] + 1) if inside else (0, 1)

    def span_of(self, tokens: Span) -> Span:
        return self.offsets[tokens[0]][0], self.offsets[tokens[1] - 1][1]


def by_use(passages: Sequence[Passage], results: Iterable[Iterable[T]]) -> list[T]:
    """From each passage's result for each of its marks, to the order of the occurrences."""
    found = {
        mark.use: result
        for passage, of_marks in zip(passages, results, strict=True)
        for mark, result in zip(passage.marks, of_marks, strict=True)
    }
    return [found[index] for index in range(len(found))]


def by_sentence(passages: Sequence[Passage], results: Iterable[list[T]]) -> list[list[T]]:
    """From what was found in each of `Cutter.windows`, to what was found in each sentence."""
    found: list[list[T]] = []
    for passage, words in zip(passages, results, strict=True):
        if not passage.start:
            found.append([])
        found[-1] += words
    return found


class Cutter:
    """Cuts sentences into passages of at most `window` characters."""

    def __init__(self, tokenizer: Any, radicals: Radicals, tags: list[str], window: int) -> None:
        self._tokenizer = tokenizer
        self.radicals, self.tags, self.window = radicals, tags, window
        self._tag_ids = {tag: number for number, tag in enumerate(tags, 1)}

    def windows(self, sentences: Iterable[Sentence]) -> list[Passage]:
        """The passages of segmented sentences, with no word marked."""
        return [self.passage(each, at) for each in sentences for at in self.starts(len(each.text))]

    def is_judged_in(self, passage: Passage, span: Span) -> bool:
        """Windows overlap, and a word is judged in only one of them."""
        return self.start_for(len(passage.sentence.text), span) == passage.start

    def starts(self, length: int) -> list[int]:
        """Where the windows of a sentence begin. Each overlaps the next by half."""
        last = max(length - self.window, 0)
        return [*range(0, last, self.window // 2), last]

    def start_for(self, length: int, span: Span) -> int:
        """The window with the word nearest its middle, whichever other words are asked about."""
        start = min(self.starts(length), key=lambda s: abs(2 * s + self.window - sum(span)))
        return start if start <= span[0] and span[1] <= start + self.window else span[0]

    def around(
        self,
        uses: Sequence[Occurrence],
        answers: Sequence[Answer] | None = None,
        lexicon: Lexicon | None = None,
    ) -> list[Passage]:
        """Passages with every use marked once. Uses in one window share its passage."""
        sharing: dict[Sentence, list[int]] = {}
        for index, use in enumerate(uses):
            sharing.setdefault(Sentence(use.text, use.tokens), []).append(index)
        passages: list[Passage] = []
        for sentence, indices in sharing.items():
            language = language_named(uses[indices[0]].language)
            sentence, windows = sentence.segmented(language), dict[int, Passage]()
            for index in indices:
                span = uses[index].start, uses[index].end
                start = self.start_for(len(sentence.text), span)
                passage = windows[start] = windows.get(start) or self.passage(sentence, start)
                answer = ANSWERS.index(answers[index]) if answers else 0
                original = MODALITIES.index(uses[index].original)
                passage.marks.append(Mark(span, passage.tokens_of(span), original, answer, index))
            if lexicon:
                others = sentence.lexicon_spans(lexicon)
                others += [(uses[index].start, uses[index].end) for index in indices]
                for passage in windows.values():
                    judged = {mark.span for mark in passage.marks}
                    passage.unjudged = [passage.tokens_of(s) for s in others if s not in judged]
            passages += windows.values()
        return passages

    def passage(self, sentence: Sentence, start: int) -> Passage:
        """The window that begins at `start`, of a segmented sentence."""
        tokenizer = self._tokenizer
        # Tokens are placed by their offsets: digits and Latin letters merge, and spaces vanish.
        pieces = tokenizer(
            sentence.text[start : start + self.window],
            add_special_tokens=False,
            split_special_tokens=True,
            return_offsets_mapping=True,
        )
        last = len(sentence.text) - 1
        offsets = [(min(start + a, last), start + b) for a, b in pieces["offset_mapping"]]
        # Some tokenizers count the space before a word as part of it.
        offsets = [(a + (sentence.text[a] == " " and b - a > 1), b) for a, b in offsets]
        characters = list(self._characters(sentence))
        firsts = [characters[a] for a, _ in offsets]
        opens = [n for n in range(len(firsts)) if not n or firsts[n][0] != firsts[n - 1][0]]
        return Passage(
            sentence,
            start,
            EncoderInput([tokenizer.cls_token_id, *pieces["input_ids"], tokenizer.sep_token_id]),
            offsets=[(0, 0), *offsets, (0, 0)],
            radicals=[0, *(self.radicals.id_of(sentence.text[a]) for a, _ in offsets), 0],
            places=[0, *(position for _, position, _ in firsts), 0],
            tags=[0, *(tag for _, _, tag in firsts), 0],
            words=[(a + 1, b + 1) for a, b in zip(opens, [*opens[1:], len(firsts)], strict=False)],
        )

    def _characters(self, sentence: Sentence) -> Iterator[tuple[int, int, int]]:
        """For each character: which word it is in, its position there, and the word's tag."""
        for number, (word, pos) in enumerate(sentence.tokens):
            tag = self._tag_ids.get(simplify(pos) or "", 0)
            positions = [_FIRST, *[_INSIDE] * (len(word) - 2), _LAST]
            for position in positions if len(word) > 1 else [_ALONE] * len(word):
                yield number, position, tag
