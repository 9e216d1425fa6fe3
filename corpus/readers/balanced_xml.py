"""Balanced Corpus (ASBC) XML.

An XML parser would refuse a whole file for the bare `&` and `<` that real words hold, or recover
by dropping clauses silently. The format is flat, so it is scanned and its structure checked here.
"""

import html
import re
from collections import Counter
from collections.abc import Iterator
from typing import TextIO

from ..documents import Document, Token
from ..errors import SynesthError
from ..sentences import sentence_ends
from .base import MAX_DOCUMENT, Block, Reader, too_large
from .tagged_words import parse_tokens

_CHUNK = 1 << 18
_ARTICLE_START = re.compile(r"<article(\s[^<>]*)?>", re.I)
_ARTICLE_END = re.compile(r"</article\s*>", re.I)
_CLAUSE = re.compile(
    r"<sentence(?:\s[^<>]*+(?<!/))?>([^<]*+(?:<(?!/?sentence)[^<]*+)*+)</sentence\s*>", re.I
)
_CLAUSE_TAG = re.compile(r"</?sentence\b(?![^<>]*/>)", re.I)
_FIELD = re.compile(r"<(\w++)[^<>]*+>([^<]*+)</\1\s*>", re.I)
_NUMBER = re.compile(r"""\bno\s*=\s*["']([^"']*)""", re.I)
_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.S)
_CDATA = re.compile(r"<!\[CDATA\[(.*?)(?:\]\]>|\Z)", re.S)
_ENTITY = re.compile(r"&(?:#\d{1,7}|#x[\da-fA-F]{1,6}|amp|lt|gt|quot|apos);")


def _recognises(head: str) -> bool:
    return head.lstrip().startswith("<") and bool(re.search(r"<(corpus|article)\b", head, re.I))


def _split(stream: TextIO) -> Iterator[Block]:
    line, pending = 1, stream.read(_CHUNK)
    if re.search("<!ENTITY", pending[:20_000], re.I):
        raise SynesthError("it declares XML entities, which are never expanded. Write them out.")
    has_root = re.search(r"<corpus\b[^<>]*(?<!/)>", pending, re.I) is not None
    while True:
        start = 0
        for closing in _article_ends(pending):
            block = Block(line, pending[start : closing.end()])
            skipped = len(block.text) - len(block.text.lstrip())
            yield Block(block.line_at(skipped), block.text[skipped:])
            line += block.text.count("\n")
            start = closing.end()
        pending = pending[start:]
        if len(pending) > MAX_DOCUMENT:
            raise too_large(line)
        if not (chunk := stream.read(_CHUNK)):
            break
        pending += chunk
    rest = Block(line, _without_markup(pending))
    unclosed = re.search(r"<(article|sentence)\b(?![^<>]*/>)", rest.text, re.I)
    if unclosed or (has_root and not re.search(r"</corpus\s*>", rest.text, re.I)):
        offset = unclosed.start() if unclosed else len(rest.text.rstrip())
        raise SynesthError(
            f"line {rest.line_at(offset)}: <{unclosed[1] if unclosed else 'corpus'}> is never "
            "closed. The file seems cut short: copy it again."
        )


def _article_ends(text: str) -> Iterator[re.Match[str]]:
    """Leaving out those of articles that are commented out."""
    start = 0
    for comment in _COMMENT.finditer(text):
        yield from _ARTICLE_END.finditer(text, start, comment.start())
        start = comment.end()
    yield from _ARTICLE_END.finditer(text, start)


def _parse(block: Block) -> Document:
    block = Block(block.line, _without_markup(block.text))
    article = _sole_article(block)
    clauses = _CLAUSE.findall(block.text, article.end())
    if 2 * len(clauses) != len(_CLAUSE_TAG.findall(block.text)):
        raise _unpaired_clause(block, article.end())
    tokens: list[Token] = []
    clause_ends = []
    faults: Counter[str] = Counter()
    for clause in clauses:
        tokens += parse_tokens(_unescape(clause) if "&" in clause else clause, faults)
        clause_ends.append(len(tokens))
    metadata = _metadata(block.text, article)
    if "text" in metadata:
        raise SynesthError(
            f"line {block.line_at(article.start())}: this article's text is not in <sentence> "
            "elements. Save the text alone, without XML, to read it as prose."
        )
    return Document(tokens, sentence_ends(tokens, clause_ends), metadata, faults=faults)


def _sole_article(block: Block) -> re.Match[str]:
    starts = [tag for tag in _ARTICLE_START.finditer(block.text) if not tag[0].endswith("/>")]
    if not starts:
        line = block.line_at(len(block.text))
        raise SynesthError(f"line {line}: </article> closes nothing. Add its <article>.")
    if len(starts) > 1:
        line = block.line_at(starts[0].start())
        raise SynesthError(f"line {line}: <article> is never closed. Add its </article>.")
    return starts[0]


def _unpaired_clause(block: Block, start: int) -> SynesthError:
    body = _CLAUSE.sub(lambda clause: "\n" * clause[0].count("\n"), block.text[start:])
    rest = Block(block.line, block.text[:start] + body)
    tag = _CLAUSE_TAG.search(rest.text)
    return SynesthError(
        f"line {rest.line_at(tag.start() if tag else 0)}: this <sentence> is not opened and "
        "closed inside an <article>. Mend its tags."
    )


def _metadata(text: str, article: re.Match[str]) -> dict[str, str]:
    first_clause = _CLAUSE_TAG.search(text)
    fields = _FIELD.findall(
        text, article.end(), first_clause.start() if first_clause else len(text)
    )
    values: dict[str, list[str]] = {}
    if number := _NUMBER.search(article[1] or ""):
        values["no"] = [number[1]]
    for name, value in fields:
        if value := _unescape(value).strip():
            key = "author" if name.lower() == "name" else name.lower()
            values.setdefault(key, []).append(value)
    return {key: "; ".join(parts) for key, parts in values.items()}


def _without_markup(text: str) -> str:
    """Drop comments and unwrap CDATA, keeping the lines where they were."""
    if "<!" not in text:
        return text
    text = _COMMENT.sub(lambda comment: "\n" * comment[0].count("\n"), text)
    return _CDATA.sub(lambda data: html.escape(data[1], quote=False), text)


def _unescape(text: str) -> str:
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)


READER = Reader("xml", _recognises, _split, _parse)
