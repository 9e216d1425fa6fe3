"""Web pages and the chapters of EPUB books, parsed by lxml, and Markdown by way of HTML."""

import re
from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING, TextIO

from ...files.errors import SynesthError
from ..documents import Line
from ..languages import Language
from .base import Block, Reader, whole_text
from .embedded_text import metadata_of, paragraph_documents
from .residue import unfolded
from .xml_events import only_line_ends

if TYPE_CHECKING:
    from lxml.etree import _Element as Element

_START = re.compile(r"\s*+(?:<[?!][^<>]*+>\s*+)*<(?:!doctype html|html|head|body|meta|div)\b", re.I)
_FRONT_MATTER = re.compile(r"(?s:\A(---|\+\+\+) *+\n[\w-]++ *+[:=].*?\n\1 *+\n)")
_MARKDOWN = re.compile(
    rf"\]\((?:http|[./#])|\*\*[^\s*][^*\n]{{0,200}}+\*\*|{_FRONT_MATTER.pattern}"
)
# XHTML may close any element at once. In HTML these would then swallow the rest of the page.
_SELF_CLOSED = re.compile(r"<(a|script|style|title|iframe|textarea)\b([^<>]{0,500})/>", re.I)
_UNSEEN = re.compile(r"display\s*:\s*none", re.I)
_NOT_TEXT = {"head", "title", "script", "style", "noscript", "template", "svg", "iframe", "nav", "aside",
             "footer", "select", "button", "textarea", "rt", "rp", "del"}  # fmt: skip
_INLINE = {"a", "abbr", "b", "bdi", "bdo", "big", "br", "cite", "code", "dfn", "em", "font", "i",
           "img", "ins", "kbd", "label", "mark", "nobr", "q", "rb", "ruby", "s", "small", "span",
           "strike", "strong", "sub", "sup", "time", "tt", "u", "var", "wbr"}  # fmt: skip


def read_page(text: str, language: Language) -> tuple[dict[str, str], list[Line]]:
    """Its title, and its paragraphs with their lines in the file."""
    from lxml import etree

    parser = etree.HTMLParser(
        encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True
    )
    # A browser reads on after the end tags, and lxml does not.
    text = re.sub(r"</(?:body|html)\s*>|\0", "", _SELF_CLOSED.sub(r"<\1\2></\1>", text), flags=re.I)
    root = etree.fromstring(text.encode(), parser)
    if fatal := parser.error_log.filter_from_fatals():
        raise SynesthError(f"line {fatal[0].line} cannot be read as HTML. Save the text alone.")
    if root is None:
        return {}, []
    return metadata_of([("title", root.findtext(".//title") or "")]), list(
        _paragraphs(root, language)
    )


def _paragraphs(root: "Element", language: Language) -> Iterator[Line]:
    """Without those that are links and no sentence, as in menus and tables of contents."""
    from lxml import etree

    parts: list[str] = []
    line = links = preformatted = 0
    has_own_text = False
    for event, element in (walk := etree.iterwalk(root, ("start", "end"))):
        step = 1 if event == "start" else -1
        links += step * (element.tag == "a" and "href" in element.attrib)
        preformatted += step * (element.tag == "pre")
        text = (element.text if event == "start" else element.tail) or ""
        if _is_left_out(element):
            if event == "start":
                walk.skip_subtree()
                continue
        elif element.tag not in _INLINE:
            if has_own_text:
                yield line, "\n".join(unfolded(row, language) for row in "".join(parts).split("\0"))
            parts, has_own_text = [], False
        elif element.tag == "br" and event == "start":
            parts.append("\0")
        line = line if has_own_text else element.sourceline or line
        parts.append(text.replace("\n", "\0") if preformatted else text)
        has_own_text = has_own_text or ("。" in text if links else any(map(str.isalnum, text)))


def _is_left_out(element: "Element") -> bool:
    is_note = "noteref" in element.get("epub:type", "") or (
        element.tag == "sup" and element.find(".//a") is not None
    )
    is_hidden = "hidden" in element.attrib or bool(_UNSEEN.search(element.get("style", "")))
    # Some sites hide the page until their script has run.
    return element.tag in _NOT_TEXT or is_note or (is_hidden and element.tag != "body")


def _split(stream: TextIO, language: Language) -> Iterator[Block]:
    return paragraph_documents(*read_page(whole_text(stream), language), language)


def _split_markdown(stream: TextIO, language: Language) -> Iterator[Block]:
    from markdown_it import MarkdownIt

    markdown = MarkdownIt("commonmark", {"breaks": True}).enable("table")
    lines = [
        (token.map[0] + 1, text.replace("**", ""))
        for token in markdown.parse(_FRONT_MATTER.sub(only_line_ends, whole_text(stream)))
        if token.type in ("inline", "html_block") and token.map
        for _, text in read_page(markdown.renderer.render([token], markdown.options, {}), language)[
            1
        ]
    ]
    return paragraph_documents({}, lines, language)


def _is_page(head: str) -> bool:
    return bool(_START.match(head)) and "tei-c.org/ns" not in head[:1000]


def html_reader(language: Language) -> Reader:
    return Reader("html", partial(_split, language=language), recognises=_is_page, tagged=False)


def markdown_reader(language: Language) -> Reader:
    """With no links, emphasis or front matter it is prose, with the ids of the same text in a .txt."""
    return Reader(
        "markdown",
        partial(_split_markdown, language=language),
        recognises=_MARKDOWN.search,
        tagged=False,
    )
