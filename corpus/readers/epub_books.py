"""EPUB: a zip archive of web pages. Each chapter is a document."""

import posixpath
import re
import zipfile
from collections.abc import Iterator
from functools import partial
from typing import TextIO

from ...files.decoding import codec_of
from ...files.errors import SynesthError
from ...files.office import check_unpacking, reading, xml_part
from ..languages import Language
from .base import Block, Reader
from .embedded_text import metadata_of, paragraph_documents
from .html_pages import read_page


def _split(stream: TextIO, language: Language) -> Iterator[Block]:
    with reading("EPUB book"), zipfile.ZipFile(stream.buffer) as book:
        check_unpacking(stream.buffer)
        name = xml_part(book, "META-INF/container.xml").find(".//{*}rootfile").get("full-path")
        package = xml_part(book, name)
        about = {"title": "title", "author": "creator"}
        metadata = metadata_of(
            (k, package.findtext(f".//{{*}}{v}") or "") for k, v in about.items()
        )
        items = {item.get("id"): item for item in package.iterfind(".//{*}item")}
        paragraphs = 0
        for key in dict.fromkeys(each.get("idref") for each in package.iterfind(".//{*}itemref")):
            if key in items and "html" in items[key].get("media-type", ""):
                path = posixpath.join(posixpath.dirname(name), _unquoted(items[key].get("href")))
                _, lines = read_page(_decoded(book.read(posixpath.normpath(path))), language)
                numbered = [(paragraphs := paragraphs + 1, text) for _, text in lines]
                yield from paragraph_documents(metadata, numbered, language)


def _unquoted(address: str) -> str:
    return re.sub(
        r"(?:%\w\w)+", lambda run: bytes.fromhex(run[0].replace("%", "")).decode(), address
    )


def _decoded(chapter: bytes) -> str:
    text = chapter.decode(codec_of(chapter), "replace")
    if 5 * text.count("\ufffd") > len(text):
        raise SynesthError("its chapters are encrypted or damaged. Use a copy without DRM.")
    return text


def reader(language: Language) -> Reader:
    return Reader("epub", partial(_split, language=language), tagged=False, binary=True)
