"""One small reader for each format. A reader takes its format apart, and `cleaning` does the rest."""

import re

from ...files.errors import SynesthError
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

# Where the ending says nothing, these are tried in turn: the most particular first.
_BY_CONTENT = (
    json_posts.READER,
    html_pages.HTML,
    ckip_xml.READER,
    word_xml.WORDS,
    treebank.READER,
    conllu.READER,
    vertical.READER,
    balanced_xml.READER,
    balanced_text.READER,
    subtitles.READER,
    wiki_articles.READER,
    tables.TEXT,
    concordance_lines.READER,
    running_text.TAGGED,
    slash_tags.TAGGED,
    word_xml.TEI,
    running_text.SLASH_SEGMENTED,
    running_text.SEGMENTED,
    running_text.PROSE,
)
_BINARY = (tables.WORKBOOK, docx_files.READER, epub_books.READER, pdf_files.READER)
READERS = {r.name: r for r in (*_BY_CONTENT, *_BINARY, tables.COLUMN, html_pages.MARKDOWN)}
# The last format, unless the text is recognised as one before it.
ENDINGS = {
    ending: [READERS.get(name) for name in names.split()]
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
    r"<tmx\b": "a TMX translation memory. Save the Chinese side as plain text",
    r"(?m)^Content-Type: multipart/related": "a web archive (MHTML). Save the page as HTML",
    r"(?m)^\( ?(?:\((?:IP|CP|FRAG)|ROOT|TOP)\b": "a treebank in Penn's brackets. Save it as CoNLL-U",
    r"(?m)^\\(?:documentclass|chapter|section)\b": "LaTeX. Convert it to plain text, as with pandoc",
}


def reader_named(name: str) -> Reader:
    if name.casefold() not in READERS:
        raise SynesthError(f"{name!r} is not a format. Use one of: {', '.join(READERS)}.")
    return READERS[name.casefold()]


def recognise(head: str, ending: str = "") -> Reader | None:
    """By the file's ending, or by the beginning of its text where the ending leaves a choice."""
    *choices, otherwise = ENDINGS.get(ending) or (*_BY_CONTENT, None)
    # The semicolon of an entity divides no columns.
    head = re.sub(r"&(?!lt|gt)#?\w{2,8};", lambda entity: unescape(entity[0]), head)
    return next((reader for reader in choices if reader and reader.recognises(head)), otherwise)


def format_not_read(head: str) -> str | None:
    """What the text is and what to do with it, if its format is known and has no reader."""
    return next(
        (advice for sign, advice in _NOT_READ.items() if re.search(sign, head[:2000])), None
    )
