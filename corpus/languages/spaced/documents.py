"""Making a document of prose, or of the words that a file gives."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import accumulate, chain, islice, repeat

from ...documents import Document, GivenWords, Line, Prose, Spellings, Token
from .paragraphs import paragraphs
from .sentences import sentence_spans
from .spacing import ESCAPED, spaces_before
from .tag_sets import map_tags
from .words import is_unspaced

Tagger = Callable[[Sequence[str]], list[Token]]
"""Tags a sentence's words, among which are its spaces."""

UNSPACED_SENTENCES = "sentences in Chinese or another script without spaces"

_SPACE: Token = (" ", None)


def of_prose(
    prose: Prose, spellings: Spellings, code: str, cut: Callable[[str], list[str]], tag: Tagger
) -> Document:
    """Tagging is slow, so only the sentences that may be stored are tagged."""

    @cache
    def may_be_listed(word: str) -> bool:
        return any(spellings.form_of(word, pos) in spellings.headwords for pos in (None, "ADJ"))

    tokens: list[Token] = []
    ends: list[int] = []
    cited: list[tuple[int, int]] = []
    for lines in paragraphs(prose):
        text = "".join(line for _, line in lines)
        starts = accumulate((len(line) for _, line in lines), initial=0)
        numbers = {start: number for start, (number, _) in zip(starts, lines, strict=False)}
        capitals = numbers.keys() - {0} if _is_verse(lines) else set()
        for start, end in sentence_spans(text, code):
            words = cut(text[start:end])
            if any(map(may_be_listed, words)):
                offsets = list(accumulate(map(len, words), initial=start))
                cited += _cited(offsets, numbers, len(tokens))
                shown = (
                    _as_in_prose(w) if n in capitals else w
                    for w, n in zip(words, offsets, strict=False)
                )
                tokens += zip(words, [pos for _, pos in tag(list(shown))], strict=True)
            else:
                tokens += zip(words, repeat(None))
            ends.append(len(tokens))
    return Document(tokens, ends, prose.metadata, lines=cited, left_out=prose.left_out, spaced=True)


def _is_verse(lines: Sequence[Line]) -> bool:
    return not any(text[0].islower() for _, text in lines) and len(lines) > 2


def _as_in_prose(word: str) -> str:
    return word if word == "I" else word.lower()


def _cited(offsets: list[int], numbers: dict[int, int], first: int) -> Iterator[tuple[int, int]]:
    """The tokens of a sentence with which a line of the file begins, and that line."""
    yield first, numbers[max(start for start in numbers if start <= offsets[0])]
    for index, offset in enumerate(offsets[1:-1], first + 1):
        if offset in numbers:
            yield index, numbers[offset]


def of_words(given: GivenWords, code: str, tag: Tagger) -> Document:
    """Words that come with no tags of a known set are given the tagger's."""
    theirs = list(chain.from_iterable(line for _, line in given.lines))
    faults = given.faults.copy()
    tags = map_tags([pos for _, pos in theirs], faults)
    words = [(ESCAPED.get(word, word), pos) for word, pos in theirs]
    rows = enumerate(zip(tags, given.lemmas or repeat(None), strict=False))
    tokens: list[Token] = []
    lemmas: list[str | None] = []
    ends, cited = [], []
    for number, line in given.lines:
        these = list(islice(rows, len(line)))
        indices = [index for index, _ in these]
        if given.joined is None:
            spaces = list(spaces_before([words[index] for index in indices]))
        else:
            spaces = [index not in given.joined for index in indices]
        starts = (
            [] if given.are_sentences else _starts([words[n][0] for n in indices], spaces, code)
        )
        cited.append((len(tokens), number))
        for place, (index, (pos, lemma)) in enumerate(these):
            if not place or place in starts:
                ends.append(len(tokens))
            elif spaces[place]:
                tokens.append(_SPACE)
                lemmas.append(None)
            tokens.append((words[index][0], pos))
            lemmas.append(lemma)
    ends = sorted({*ends, len(tokens)} - {0})
    document = Document(
        tokens, ends, given.metadata, faults=faults, lines=cited, lemmas=lemmas, spaced=True
    )
    if any(tags):
        return document
    sentences = ([word for word, _ in document.tokens_of(n)] for n in range(len(ends)))
    return replace(document, tokens=list(chain.from_iterable(map(tag, sentences))))


def _starts(words: list[str], spaces: list[bool], code: str) -> set[int]:
    """Those of a line's words that begin a sentence."""
    pieces = [" " * (n > 0 and spaces[n]) + word for n, word in enumerate(words)]
    starts = {start for start, _ in sentence_spans("".join(pieces), code)}
    offsets = zip(accumulate(map(len, pieces)), words, strict=True)
    return {n for n, (end, word) in enumerate(offsets) if end - len(word) in starts}


def set_aside_foreign(document: Document) -> Document:
    """A sentence is too short to tell one language with spaces from another, so only its script counts."""
    foreign = frozenset(n for n, text in enumerate(document.sentences) if is_unspaced(text))
    left_out = document.left_out + Counter({UNSPACED_SENTENCES: len(foreign)})
    return replace(document, foreign=foreign, left_out=left_out) if foreign else document
