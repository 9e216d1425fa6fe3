"""TEI, and other XML with an element for each word: LCMC, and the output of LTP and CoreNLP."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import groupby
from typing import NamedTuple, TextIO

from ...files.limits import MAX_DOCUMENT
from ..documents import GivenWords
from ..languages import Language
from .base import DOCUMENT_CHARACTERS, HEAD, Block, Reader, too_large
from .embedded_text import metadata_of, paragraph_documents
from .residue import unfolded
from .xml_events import XmlEvent, xml_events

OUTSIDE_WORD = "no element of their own (each run kept as one token)"

_WORD_ELEMENT = re.compile(r"<(?:\w+:)?(?:w|word|tok|token)[\s>]", re.I)
_TEI = re.compile(r"<(?:\w+:)?(?:TEI|TEI\.2|teiCorpus)[\s>]|tei-c\.org/ns/")
_WORDS = {"w", "word", "tok", "token", "c", "pc", "punc", "punct"}
_FORMS = ("cont", "form", "text", "word", "orth")
_TAGS = ("pos", "upos", "xpos", "postag", "tag", "ctag", "msd", "ana", "type")
_SENTENCES = {"s", "sent", "sentence", "p", "para", "l", "u", "head", "ab", "div", "item", "cell", "lg",
              "sp", "stage", "byline", "trailer", "opener", "closer", "titlepart", "juan"}  # fmt: skip
_DOCUMENTS = {"tei", "text", "file", "doc", "document", "article"}
# What editors and parsers add, and the readings that an edition rejects.
_ASIDES = {"note", "del", "rdg", "fw", "rt", "rp", "desc", "figdesc", "standoff", "facsimile", "mulu",
           "parse", "dependencies", "coreference"}  # fmt: skip
_ASIDES_WITHIN = {"choice": {"sic", "orig", "abbr"}, "text": {"back"}, "sp": {"speaker"}}


class _Piece(NamedTuple):
    """A word, or text that stands in no word's element."""

    sentence: int
    line: int
    text: str
    tag: str | None = None
    lemma: str | None = None
    is_word: bool = False


def _has_words(head: str) -> bool:
    words = len(_WORD_ELEMENT.findall(head)) > 1 or re.search(r"<LCMC[\s>]", head)
    return bool(words) and head.lstrip().startswith("<")


def _has_paragraphs(head: str) -> bool:
    paragraphs = head.lstrip().startswith(("<?xml", "<text")) and re.search(r"<[psu][\s>]", head)
    return bool(paragraphs or (head.lstrip().startswith("<") and _TEI.search(head)))


def _split(stream: TextIO, language: Language) -> Iterator[Block]:
    head = stream.read(HEAD)
    stream.seek(0)
    # Beside its words, a parser may give the same text whole.
    only_words = _has_words(head) and not _TEI.search(head)
    for pieces, metadata in _documents(stream):
        outside = sum(language.amount(piece.text) for piece in pieces if not piece.is_word)
        inside = sum(len(piece.text) for piece in pieces if piece.is_word)
        if inside and (only_words or inside > 4 * outside):
            yield _from_words(pieces, metadata, language)
        elif outside and not only_words:
            sentences = [list(group) for _, group in groupby(pieces, lambda piece: piece.sentence)]
            lines = [
                (each[0].line, unfolded("".join(p.text for p in each), language))
                for each in sentences
            ]
            yield from paragraph_documents(
                metadata, [line for line in lines if line[1].strip()], language
            )


def _documents(stream: TextIO) -> Iterator[tuple[list[_Piece], dict[str, str]]]:
    pieces: list[_Piece] = []
    enclosing: list[dict[str, str]] = [{}]
    sentence = size = 0
    events = _text_proper(xml_events(stream))
    for event in events:
        name, opens = event.value, event.kind == "start"
        if event.kind == "text" or (opens and name in _WORDS):
            text, tag, lemma = (
                _token(event, _inside(event, events)) if opens else (name, None, None)
            )
            pieces.append(_Piece(sentence, event.line, text, tag, lemma, opens))
            if (size := size + len(text if opens else "".join(text.split()))) > MAX_DOCUMENT:
                raise too_large(pieces[0].line)
        elif opens and name in ("teiheader", "header"):
            fields = reversed(_inside(event, events))
            enclosing[-1] |= metadata_of(f for f in fields if f[0] in ("title", "author", "genre"))
        elif opens and name in ("caesura", "space"):
            pieces.append(_Piece(sentence, event.line, "\u3000"))
        elif name in _SENTENCES or name in _DOCUMENTS:
            sentence += 1
            if name in _DOCUMENTS or size >= DOCUMENT_CHARACTERS:
                yield pieces, {key: value for each in enclosing for key, value in each.items()}
                pieces, size = [], 0
            if name in _DOCUMENTS and opens:
                named = (("genre" if key == "type" else key, v) for key, v in event.attributes)
                enclosing.append(metadata_of(named))
            elif name in _DOCUMENTS:
                enclosing.pop()
    yield pieces, enclosing[0]


def _from_words(pieces: list[_Piece], metadata: dict[str, str], language: Language) -> Block:
    words = [
        piece._replace(text=text)
        for piece in pieces
        for text in ([piece.text] if piece.is_word else piece.text.split())
        if text
    ]
    faults = Counter(OUTSIDE_WORD for w in words if not w.is_word and language.amount(w.text))
    groups = [list(group) for _, group in groupby(words, lambda word: word.sentence)]
    sentences = [(each[0].line, [(word.text, word.tag) for word in each]) for each in groups]
    lemmas = [word.lemma for word in words]
    document = language.read_words(GivenWords(sentences, metadata, faults, lemmas=lemmas))
    if not language.spaced:
        document = replace(document, lines=[(n, word.line) for n, word in enumerate(words)])
    return Block(words[0].line, "".join(document.sentences), document)


def _text_proper(events: Iterator[XmlEvent]) -> Iterator[XmlEvent]:
    """Without the asides, and with each text whole: the parser gives it in any number of pieces."""
    names = [""]
    parts: list[str] = []
    line = size = 0
    for event in events:
        if event.kind == "text":
            line = line if parts else event.line
            parts.append(event.value)
            if (size := size + len(event.value)) > MAX_DOCUMENT:
                raise too_large(line)
            continue
        if parts:
            yield XmlEvent("text", "".join(parts), line)
            parts, size = [], 0
        if event.kind == "end":
            names.pop()
        elif event.value in _ASIDES or event.value in _ASIDES_WITHIN.get(names[-1], ()):
            _inside(event, events)
            continue
        else:
            names.append(event.value)
        yield event


def _inside(start: XmlEvent, events: Iterator[XmlEvent]) -> list[tuple[str, str]]:
    """Each text up to the element's end, with the name of the element directly around it."""
    names, texts, size = [start.value], [], 0
    for event in events:
        if event.kind == "start":
            names.append(event.value)
        elif event.kind == "text":
            texts.append((names[-1], event.value.strip()))
            if (size := size + len(event.value)) > MAX_DOCUMENT:
                raise too_large(start.line)
        elif names.pop() and not names:
            break
    return texts


def _token(start: XmlEvent, inside: list[tuple[str, str]]) -> tuple[str, str | None, str | None]:
    """The word, its tag and its lemma may each be an attribute or an element."""
    fields = dict(start.attributes) | {name: text for name, text in inside if name != start.value}
    whole = "".join(text for name, text in inside if name not in (*_TAGS, "lemma"))
    word = next((fields[name] for name in _FORMS if fields.get(name)), whole)
    tag = next((fields[name] for name in _TAGS if fields.get(name)), "")
    return word.strip(), tag.strip("# ") or None, fields.get("lemma") or fields.get("hw")


def words_reader(language: Language) -> Reader:
    return Reader("word-xml", partial(_split, language=language), recognises=_has_words)


def tei_reader(language: Language) -> Reader:
    return Reader(
        "tei", partial(_split, language=language), recognises=_has_paragraphs, tagged=False
    )
