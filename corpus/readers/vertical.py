"""A word on each line, by the rules of the Corpus Workbench (CWB), and the like from CoNLL tasks.

Tabs divide the columns, of which only the word's is needed. XML tags have lines of their own,
comments and declarations are skipped, and entities stand for characters.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from typing import TextIO

from ..documents import Document
from ..languages.chinese.scripts import han_characters, has_han
from ..languages.chinese.tag_sets import UNKNOWN_TAG, map_tags
from .base import DOCUMENT_LINES, HEAD, Block, Reader, split_lines
from .embedded_text import attributes_of
from .raw_text import RawText
from .residue import unescape
from .sentences import read_lines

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


def _word_column(rows: list[Row]) -> int:
    """The first with much Chinese: CoNLL numbers the words first, and tags may be Chinese too."""
    chinese = [sum(has_han(row[n]) for row in rows if len(row) > n) for n in range(4)]
    return next(n for n, count in enumerate(chinese) if 2 * count >= max(chinese))


def _recognises(head: str) -> bool:
    lines = _word_lines(_COMMENT.sub("", head))
    # A line of segmented text has several Chinese words, and a lemma only repeats the first.
    words = ["".join(set(filter(has_han, line.split()))) for line in lines if has_han(line)]
    is_cut = sum(map(len, words)) < 3 * len(words) and 2 * len(words) >= len(lines)
    return is_cut and bool(_RUNNING_TEXT.search(head))


def _split(stream: TextIO) -> Iterator[Block]:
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
        in_body, ended = True, line[0] in "。？！" or filled >= 2 * _UNPUNCTUATED
        return full

    return split_lines(stream, opens)


def _tag_column(rows: list[Row], word: int) -> int | None:
    """The one with the most known POS tags, if any has tags at all."""

    def known(column: int) -> int:
        faults: Counter[str] = Counter()
        map_tags([(row[word], row[column]) for row in rows if len(row) > column], faults)
        return -faults[UNKNOWN_TAG]

    def holds(column: int, pattern: re.Pattern[str], share: float) -> bool:
        cells = [row[column] for row in rows if len(row) > column]
        return bool(cells) and sum(map(bool, map(pattern.fullmatch, cells))) >= share * len(cells)

    columns = range(word + 1, word + 5)
    spans = [column for column in columns if holds(column, _SPAN_TAG, 1)]
    tags = [column for column in columns if column not in spans and holds(column, _TAG, 0.5)]
    return max(tags, key=known) if tags else next(iter(spans), None)


def _take_apart(block: Block) -> Document | RawText:
    metadata: dict[str, str] = {}
    sentences: list[tuple[int, list[Row]]] = []
    ended = True
    # A comment is no empty line, which would end the sentence.
    text = _COMMENT.sub(
        lambda comment: "<comment>" + "\n<comment>" * comment[0].count("\n"), block.text
    )
    cells = _divider(sample := _word_lines(text))
    for number, line in enumerate(text.split("\n"), block.line):
        if structure := _STRUCTURE.fullmatch(line):
            metadata |= attributes_of(line) if structure[2].lower() in _DOCUMENTS else {}
            ended = ended or structure[2].lower() in _BREAKS
        elif line.strip():
            sentences += [(number, [])] if ended else []
            sentences[-1][1].append(cells(line))
            ended = False
        else:
            ended = True
    rows = list(map(cells, sample))
    word = _word_column(rows)
    tag = _tag_column(rows[:-1] or rows, word)
    lines = [
        (number, [(unescape(row[word]), row[tag] if tag and len(row) > tag else None)
                  for row in its_rows if len(row) > word and row[word]])
        for number, its_rows in sentences
    ]  # fmt: skip
    tokens = [token for _, line in lines for token in line]
    # Weibo's named entities follow each character with its place in the word.
    has_places = sum(each[1:].isdecimal() for each, _ in tokens) > 0.9 * len(tokens)
    if all(_SPAN_TAG.fullmatch(t or "O") if tag else han_characters(w) < 2 for w, t in tokens):
        # Tags that mark spans say nothing of the words, so the text is cut anew.
        texts = [(n, "".join(w[0] if has_places else w for w, _ in line)) for n, line in lines]
        return RawText(texts, metadata, may_be_wrapped=False)
    if tag:
        return read_lines(lines, metadata)
    texts = [(number, " ".join(each for each, _ in line)) for number, line in lines]
    return RawText(texts, metadata, may_be_wrapped=False, is_cut=True)


READER = Reader("vertical", _split, _take_apart, _recognises)
