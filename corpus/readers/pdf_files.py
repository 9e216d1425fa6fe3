"""The text of a PDF, as PDFium gives it, without running heads and page numbers."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from typing import TextIO

from ...files.errors import SynesthError
from ...files.office import reading
from ..causes import Cause
from ..languages import Language
from .base import Block, Reader
from .embedded_text import paragraph_documents

_NUMBERS = re.compile(r"[\d\s〇○一二三四五六七八九十]+")
_MARGIN_LINES = 2
_LEAST_PAGES = 3


def _split(stream: TextIO, language: Language) -> Iterator[Block]:
    from pypdfium2 import PdfDocument

    with reading("PDF"), closing(PdfDocument(stream.buffer)) as file:
        # PDFium marks a hyphen at a line's end with U+FFFE.
        texts = [page.get_textpage().get_text_range().replace("\ufffe", "-") for page in file]
    pages = [list(filter(str.strip, text.splitlines())) for text in texts]
    if 2 * sum(map(bool, pages)) < max(len(pages), 1):
        raise SynesthError(
            "most of its pages are pictures, with no text. Run OCR on it first.",
            cause=Cause.SCANNED,
        )
    margins = Counter(line for page in pages for line in set(_margins(page).values()))
    lines = []
    for number, page in enumerate(pages, 1):
        repeated = {
            n for n, line in _margins(page).items() if _is_running(line, margins[line], language)
        }
        lines += [(number, line) for n, line in enumerate(page) if n not in repeated]
    return paragraph_documents({}, lines, language, may_be_wrapped=True)


def _margins(page: list[str]) -> dict[int, str]:
    """The first and last lines, by their place and without their numbers."""
    places = range(len(page))
    return {
        n: _NUMBERS.sub("", page[n]) for n in (*places[:_MARGIN_LINES], *places[-_MARGIN_LINES:])
    }


def _is_running(line: str, pages: int, language: Language) -> bool:
    """The ends of sentences, such as 了。, recur by chance."""
    return not line.strip("-–—·/第頁页") or (
        pages >= _LEAST_PAGES and line[-1] not in "。？！”」，：…" + '.?!",' * language.spaced
    )


def reader(language: Language) -> Reader:
    return Reader("pdf", partial(_split, language=language), tagged=False, binary=True)
