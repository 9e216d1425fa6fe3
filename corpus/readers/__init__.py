"""One small reader for each format. A reader takes its format apart, and `cleaning` does the rest."""

import re
from dataclasses import replace
from functools import cache

from ...files.errors import SynesthError
from ..languages import CHINESE, Language
from . import (
    balanced_text,
    balanced_xml,
    ckip_xml,
    concordance_lines,
    conllu,
    docx_files,
    epub_books,
    html_pages,
    json_posts,
    pdf_files,
    plain_text,
    running_text,
    slash_tags,
    subtitles,
    tables,
    treebank,
    vertical,
    wiki_articles,
    word_xml,
)
from .base import Reader
from .residue import unescape


@cache
def _by_content(language: Language) -> list[Reader]:
    """Where the ending says nothing, these are tried in turn: the most particular first."""

    def chinese(*readers: Reader) -> tuple[Reader, ...]:
        return () if language.spaced else readers

    return [
        json_posts.reader(language),
        html_pages.html_reader(language),
        *chinese(ckip_xml.READER),
        word_xml.words_reader(language),
        *chinese(treebank.READER),
        conllu.reader(language),
        vertical.reader(language),
        *chinese(balanced_xml.READER, balanced_text.READER),
        subtitles.READER,
        wiki_articles.reader(language),
        tables.text_reader(language),
        concordance_lines.reader(language),
        *chinese(running_text.TAGGED),
        slash_tags.reader(language),
        word_xml.tei_reader(language),
        *chinese(running_text.SLASH_SEGMENTED, running_text.SEGMENTED),
        plain_text.reader(language),
    ]


@cache
def readers_for(language: Language) -> dict[str, Reader]:
    """By the name of their format."""
    others = (
        *(tables.workbook_reader, docx_files.reader, epub_books.reader, pdf_files.reader),
        *(tables.column_reader, html_pages.markdown_reader),
    )
    readers = [*_by_content(language), *(make(language) for make in others)]
    return {reader.name: replace(reader, language=language) for reader in readers}


# The last format, unless the text is recognised as one before it.
ENDINGS = {
    ending: names.split()
    for endings, names in {
        ".json .jsonl .ndjson": "json",
        ".html .htm .xhtml .shtml": "html",
        ".md .markdown": "markdown prose none",
        ".tei": "tei",
        ".csv .tsv": "vertical column table",
        ".srt .vtt .ass .ssa .lrc": "subtitles",
        ".vrt .vert": "vertical",
        ".conll .conllu": "conllu vertical",
    }.items()
    for ending in endings.split()
}
# Read as prose, these would give their codes and comments for text.
_NOT_READ = {
    r"\A\s*+@(?:UTF8|Begin|Font|PID)\b|\n\*[A-Z]{3}:\t": "a CHAT transcript. Save the speakers' lines as plain text",
    r"\A\s*+\{\\rtf": "an RTF file. Save it as docx",
    r"<ANNOTATION_DOCUMENT\b": "an ELAN file. Export the transcription as tab-delimited text",
    r'\A\s*+File type = "ooTextFile': "a Praat TextGrid. Save the transcription as plain text",
    r"<sent_tag>": "in the layout of the Hong Kong Cantonese Corpus. Save it with a sentence on each line",
    r"<mediawiki\b": "a MediaWiki dump. Run WikiExtractor on it",
    r"<tmx\b": "a TMX translation memory. Save one side as plain text",
    r"(?m)^Content-Type: multipart/related": "a web archive (MHTML). Save the page as HTML",
    r"(?m)^\( ?(?:\((?:IP|CP|FRAG)|ROOT|TOP)\b": "a treebank in Penn's brackets. Save it as CoNLL-U",
    r"(?m)^\\(?:documentclass|chapter|section)\b": "LaTeX. Convert it to plain text, as with pandoc",
}


def reader_named(name: str, language: Language) -> Reader:
    if name.casefold() not in (readers := readers_for(language)):
        raise SynesthError(f"{name!r} is not a format. Use one of: {', '.join(readers)}.")
    return readers[name.casefold()]


def recognise(head: str, ending: str = "", language: Language = CHINESE) -> Reader | None:
    """By the file's ending, or by the beginning of its text where the ending leaves a choice."""
    names = ENDINGS.get(ending) or [*(reader.name for reader in _by_content(language)), "none"]
    *choices, otherwise = map(readers_for(language).get, names)
    # The semicolon of an entity divides no columns.
    head = re.sub(r"&(?!lt|gt)#?\w{2,8};", lambda entity: unescape(entity[0]), head)
    return next((reader for reader in choices if reader and reader.recognises(head)), otherwise)


def format_not_read(head: str) -> str | None:
    """What the text is and what to do with it, if its format is known and has no reader."""
    return next(
        (advice for sign, advice in _NOT_READ.items() if re.search(sign, head[:2000])), None
    )
