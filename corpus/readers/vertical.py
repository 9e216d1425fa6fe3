"""A word on each line, by the rules of the Corpus Workbench (CWB), and the like from CoNLL tasks.

Tabs divide the columns, of which only the word's is needed. XML tags have lines of their own,
comments and declarations are skipped, and entities stand for characters.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from typing import TextIO

from ..documents import Document, GivenWords, Token
from ..languages import Language
from ..pos import UNKNOWN_TAG
from .base import DOCUMENT_LINES, HEAD, Block, Reader, split_lines
from .embedded_text import attributes_of
from .raw_text import RawText
from .residue import unescape

_STRUCTURE = re.compile(r"\s*+<(/?)([A-Za-z][\w.:-]*+)(?:\s.*|/)?>\s*")
_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)|^(?:<[?!]|-DOCSTART-).*?$|^#[^\t\n]{7,}$", re.S | re.M)
_DOCUMENTS = ("doc", "text", "article")
_BREAKS = ("s", "p", "u", "sent", "sentence", "paragraph", "head", *_DOCUMENTS)
_TAG = re.compile(r"[A-Za-z][\w-]{0,24}", re.A)
# Unlike a word list, a text has punctuation, sentences or spans.
_RUNNING_TEXT = re.compile(r"^</s>|(?<!\S)(?:[，。？！]|B|[BI]-\S+)(?!\S)", re.M)
_SPAN_TAG = re.compile(r"[BIMES]|[BIMESLU][-_]\S+|O")

# Text with no full stops is cut into documents after this many lines.
_UNPUNCTUATED = 20 * DOCUMENT_LINES

Row = list[str]


def _word_lines(text: str) -> list[str]:
    lines = (line.strip() for line in text[:HEAD].split("\n") if not _STRUCTURE.fullmatch(line))
    return list(filter(None, lines))[:500]


def _divider(lines: list[str]) -> Callable[[str], Row]:
    """Other tools than CWB put a space before the tag."""
    if 2 * sum(len(line.split()) > 1 and "\t" not in line for line in lines) > len(lines):
        return str.split
    return lambda line: [cell.strip() for cell in line.strip().split("\t")]


def _word_column(rows: list[Row], language: Language) -> int:
    """The first with many words: CoNLL numbers them first, and tags may look like words too."""
    words = [sum(language.holds(row[n]) for row in rows if len(row) > n) for n in range(4)]
    return next(n for n, count in enumerate(words) if 2 * count >= max(words))


def _recognises(head: str, language: Language) -> bool:
    lines = _word_lines(_COMMENT.sub("", head))
    if language.spaced:
        rows = list(map(_divider(lines), lines))
        word = _word_column(rows, language)
        cells = [row[word] for row in rows if len(row) > word]
        regular = max(Counter(map(len, rows)).values(), default=0)
        is_cut = min(regular, sum(" " not in cell for cell in cells)) > 0.9 * len(rows)
        return is_cut and ("</s>" in head or not set(cells).isdisjoint(language.full_stops))
    # A line of segmented text has several Chinese words, and a lemma only repeats the first.
    words = [
        "".join(set(filter(language.holds, line.split()))) for line in lines if language.holds(line)
    ]
    is_cut = sum(map(len, words)) < 3 * len(words) and 2 * len(words) >= len(lines)
    return is_cut and bool(_RUNNING_TEXT.search(head))


def _split(stream: TextIO, language: Language) -> Iterator[Block]:
    in_body = ended = False

    def opens(line: str, filled: int) -> bool:
        nonlocal in_body, ended
        if structure := _STRUCTURE.fullmatch(line):
            opening = in_body and not structure[1] and structure[2].lower() in _DOCUMENTS
            in_body = in_body and not opening
            return opening or (structure[2] == "s" and not structure[1] and filled >= _UNPUNCTUATED)
        if line.startswith(("<?", "<!")):
            return False
        full = ended and filled >= 4 * DOCUMENT_LINES
        in_body, ended = True, line[0] in language.full_stops or filled >= 2 * _UNPUNCTUATED
        return full

    return split_lines(stream, opens)


def _lemma_column(rows: list[Row], word: int) -> int | None:
    """The one whose cells mostly begin as their words do."""
    words = [row for row in rows if len(row) > word and row[word].isalpha()]
    for column in range(word + 1, word + 5):
        pairs = [(row[word], row[column]) for row in words if len(row) > column]
        if 2 * sum(a[:2].lower() == b[:2].lower() for a, b in pairs) > len(words):
            return column
    return None


def _lemma(row: Row, column: int | None) -> str | None:
    """Sketch Engine adds the word class to it, and TreeTagger marks one that it does not know."""
    cell = row[column] if column and len(row) > column else ""
    return None if cell in ("", "_", "<unknown>") else re.sub(r"(?<=.)-[a-z]$", "", unescape(cell))


def _tag_column(rows: list[Row], word: int, language: Language) -> int | None:
    """The one with the most known POS tags, if any has tags at all."""

    def known(column: int) -> int:
        tokens: list[Token] = [(row[word], row[column]) for row in rows if len(row) > column]
        given = GivenWords([(0, tokens)], are_sentences=True)
        return -language.read_words(given).faults[UNKNOWN_TAG]

    def holds(column: int, pattern: re.Pattern[str], share: float) -> bool:
        cells = [row[column] for row in rows if len(row) > column]
        return bool(cells) and sum(map(bool, map(pattern.fullmatch, cells))) >= share * len(cells)

    lemma = _lemma_column(rows, word) if language.spaced else None
    columns = [column for column in range(word + 1, word + 5) if column != lemma]
    spans = [column for column in columns if holds(column, _SPAN_TAG, 1)]
    tags = [column for column in columns if column not in spans and holds(column, _TAG, 0.5)]
    return max(tags, key=known) if tags else None if language.spaced else next(iter(spans), None)


def _take_apart(block: Block, language: Language) -> Document | RawText:
    metadata: dict[str, str] = {}
    sentences: list[tuple[int, list[Row]]] = []
    ended, glued = True, set()
    # A comment is no empty line, which would end the sentence.
    text = _COMMENT.sub(
        lambda comment: "<comment>" + "\n<comment>" * comment[0].count("\n"), block.text
    )
    cells = _divider(sample := _word_lines(text))
    for number, line in enumerate(text.split("\n"), block.line):
        if structure := _STRUCTURE.fullmatch(line):
            metadata |= attributes_of(line) if structure[2].lower() in _DOCUMENTS else {}
            ended = ended or structure[2].lower() in _BREAKS
            if structure[2] == "g" and sentences:
                glued.add((len(sentences) - 1, len(sentences[-1][1])))
        elif line.strip():
            sentences += [(number, [])] if ended else []
            sentences[-1][1].append(cells(line))
            ended = False
        else:
            ended = True
    rows = list(map(cells, sample))
    word = _word_column(rows, language)
    tag = _tag_column(rows[:-1] or rows, word, language)
    lines = [
        (number, [(unescape(row[word]), row[tag] if tag and len(row) > tag else None)
                  for row in its_rows if len(row) > word and row[word]])
        for number, its_rows in sentences
    ]  # fmt: skip
    if language.spaced:
        kept = [
            ((n, place), row)
            for n, (_, its_rows) in enumerate(sentences)
            for place, row in enumerate(its_rows)
            if len(row) > word and row[word]
        ]
        column = _lemma_column(rows, word)
        lemmas = [_lemma(row, column) for _, row in kept]
        joined = {index for index, (place, _) in enumerate(kept) if place in glued}
        return language.read_words(
            GivenWords(lines, metadata, lemmas=lemmas, joined=joined or None)
        )
    tokens = [token for _, line in lines for token in line]
    # Weibo's named entities follow each character with its place in the word.
    has_places = sum(each[1:].isdecimal() for each, _ in tokens) > 0.9 * len(tokens)
    if all(_SPAN_TAG.fullmatch(t or "O") if tag else language.amount(w) < 2 for w, t in tokens):
        # Tags that mark spans say nothing of the words, so the text is cut anew.
        texts = [(n, "".join(w[0] if has_places else w for w, _ in line)) for n, line in lines]
        return RawText(texts, metadata, may_be_wrapped=False)
    if tag:
        return language.read_words(GivenWords(lines, metadata))
    texts = [(number, " ".join(each for each, _ in line)) for number, line in lines]
    return RawText(texts, metadata, may_be_wrapped=False, is_cut=True)


def reader(language: Language) -> Reader:
    return Reader(
        "vertical",
        partial(_split, language=language),
        partial(_take_apart, language=language),
        partial(_recognises, language=language),
    )
