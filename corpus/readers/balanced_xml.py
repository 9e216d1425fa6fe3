"""Balanced Corpus (ASBC) XML.

An XML parser would refuse a whole file for the bare `&` and `<` that real words hold, or recover
by dropping clauses silently. The format is flat, so it is scanned and its structure checked here.
"""

import html
import re
from collections import Counter
from collections.abc import Iterator
from typing import TextIO

from ...files.errors import SynesthError
from ...files.limits import MAX_DOCUMENT
from ..documents import Document
from ..languages.chinese.sentences import sentence_ends
from .base import Block, Reader, Searchable, too_large
from .regular_articles import regular_article
from .tagged_words import parse_clauses
from .xml_events import DECLARES_ENTITIES, only_line_ends

OUTSIDE_CLAUSE = "no <sentence> around them (skipped)"

_CHUNK = 1 << 16
_ARTICLE_START = re.compile(r"<article(\s[^<>]*)?>", re.I)
_ARTICLE_END = re.compile(r"</article\s*>", re.I)
_CLAUSE = re.compile(
    r"<sentence(?:\s[^<>]*+(?<!/))?>([^<]*+(?:<(?!/?sentence)[^<]*+)*+)</sentence\s*>", re.I
)
_CLAUSE_TAG = re.compile(r"</?sentence\b(?![^<>]*/>)", re.I)
_CLAUSE_GAP = re.compile(r"</sentence>\s*<sentence>")
_TEXT_START = re.compile(r"<text(?:\s[^<>]*+(?<!/))?>", re.I)
_TEXT_END = re.compile(r"</text\s*>", re.I)
_ANY_TAG = re.compile(r"<[^<>]*+>")
_FIELD = re.compile(r"<(\w++)[^<>]*+>([^<]*+)</\1\s*>", re.I)
_NUMBER = re.compile(r"""\bno\s*=\s*["']([^"']*)""", re.I)
_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.S)
_CDATA = re.compile(r"<!\[CDATA\[(.*?)(?:\]\]>|\Z)", re.S)
_ENTITY = re.compile(r"&(?:#\d{1,7}|#x[\da-fA-F]{1,6}|amp|lt|gt|quot|apos);")


def _recognises(head: str) -> bool:
    is_xml = head.lstrip().startswith("<") and re.search(r"<(corpus|article)\b", head, re.I)
    # With a title above it, the file would pass for tagger output and keep its markup as words.
    return bool(is_xml or _CLAUSE_TAG.search(head))


def _split(stream: TextIO) -> Iterator[Block]:
    line, pending = 1, stream.read(_CHUNK)
    if re.search("<!ENTITY", pending[:20_000], re.I):
        raise SynesthError(DECLARES_ENTITIES)
    has_root = re.search(r"<corpus\b[^<>]*(?<!/)>", pending, re.I) is not None
    while True:
        start = 0
        for closing in _article_ends(pending):
            text = pending[start : closing.end()].lstrip()
            line += pending.count("\n", start, closing.end() - len(text))
            yield Block(line, text)
            line += text.count("\n")
            start = closing.end()
        pending = pending[start:]
        if len(pending) > MAX_DOCUMENT:
            raise too_large(line)
        if not (chunk := stream.read(_CHUNK)):
            break
        pending += chunk
    rest = Block(line, _without_comments(pending))
    unclosed = re.search(r"<(article|sentence)\b(?![^<>]*/>)", rest.text, re.I)
    if unclosed and unclosed[1].lower() == "sentence":
        raise _unpaired_clause(rest, len(rest.text))
    if unclosed or (has_root and not re.search(r"</corpus\s*>", rest.text, re.I)):
        offset = unclosed.start() if unclosed else len(rest.text.rstrip())
        raise SynesthError(
            f"line {rest.line_at(offset)}: <{unclosed[1] if unclosed else 'corpus'}> is never "
            "closed. The file seems cut short: copy it again."
        )


def _article_ends(text: str) -> Iterator[re.Match[str]]:
    """Leaving out those of articles that are commented out."""
    start = 0
    for comment in _COMMENT.finditer(text) if "!" in text else ():
        yield from _ARTICLE_END.finditer(text, start, comment.start())
        start = comment.end()
    yield from _ARTICLE_END.finditer(text, start)


def _parse(block: Block) -> Searchable:
    block = Block(block.line, _without_comments(block.text))
    faults: Counter[str] = Counter()
    frame, clauses = _uniform_clauses(block) or _any_clauses(block)
    article = _sole_article(frame)
    if opening := _TEXT_START.search(frame.text, article.end()):
        body = _TEXT_END.split(frame.text[opening.end() :], 1)[0]
        if stray := _ANY_TAG.sub(" ", body).split():
            faults[OUTSIDE_CLAUSE] = len(stray)
    if faults and not clauses:
        raise SynesthError(
            f"line {frame.line_at(article.start())}: this article's text is not in <sentence> "
            "elements. Save the text alone, without XML, to read it as prose."
        )
    if "&" in block.text:
        clauses = list(map(_unescape, clauses))
    metadata = _metadata(frame.text[: opening.start() if opening else None], article)
    if not faults and (regular := regular_article(clauses, metadata)):
        return regular
    tokens, clause_ends = parse_clauses(clauses, faults)
    return Document(tokens, sentence_ends(tokens, clause_ends), metadata, faults=faults)


def _uniform_clauses(block: Block) -> tuple[Block, list[str]] | None:
    """What `_any_clauses` gives, several times faster, where all clauses are laid out alike."""
    head, _, rest = block.text.partition("<sentence>")
    body, closing, tail = rest.rpartition("</sentence>")
    gap = _CLAUSE_GAP.search(body)
    clauses = body.split(gap[0]) if gap else [body]
    if not closing or "<" in "".join(clauses) or _CLAUSE_TAG.search(head + tail):
        return None
    return (Block(block.line, head + tail), clauses) if _ARTICLE_START.search(head) else None


def _any_clauses(block: Block) -> tuple[Block, list[str]]:
    """The article without its clauses, and the clauses."""
    start = _sole_article(block).end()
    parts = _CLAUSE.split(block.text[start:])
    clauses = parts[1::2]
    if 2 * len(clauses) != len(_CLAUSE_TAG.findall(block.text)):
        raise _unpaired_clause(block, start)
    return Block(block.line, block.text[:start] + " ".join(parts[::2])), clauses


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
    body = _CLAUSE.sub(only_line_ends, block.text[start:])
    rest = Block(block.line, block.text[:start] + body)
    tag = _CLAUSE_TAG.search(rest.text)
    return SynesthError(
        f"line {rest.line_at(tag.start() if tag else 0)}: this <sentence> is not opened and "
        "closed inside an <article>. Mend its tags."
    )


def _metadata(text: str, article: re.Match[str]) -> dict[str, str]:
    fields = _FIELD.findall(text, article.end())
    values: dict[str, list[str]] = {}
    if number := _NUMBER.search(article[1] or ""):
        values["no"] = [number[1]]
    for name, value in fields:
        if value := _unescape(value).strip():
            key = "author" if name.lower() == "name" else name.lower()
            values.setdefault(key, []).append(value)
    return {key: "; ".join(parts) for key, parts in values.items()}


def _without_comments(text: str) -> str:
    """Drop comments and unwrap CDATA, keeping the lines where they were."""
    if "!" not in text:
        return text
    text = _COMMENT.sub(only_line_ends, text)
    return _CDATA.sub(lambda data: html.escape(data[1], quote=False), text)


def _unescape(text: str) -> str:
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)


READER = Reader("xml", _split, _parse, _recognises)
