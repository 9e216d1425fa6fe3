"""JSON and JSON lines. Each object that has the text field is a document, however deep it lies."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from itertools import chain, islice
from typing import Any, TextIO

from ...files.errors import SynesthError
from ..languages import Language
from .base import Block, Reader, checked_lines, whole_text
from .embedded_text import metadata_of, notation_of, row_document
from .residue import without_residue
from .text_columns import columns_note, text_columns

_SAMPLE_OBJECTS = 500
_DEEPEST = 50
_START = re.compile(
    r'\s*+(?:\{\s*+"(?:[^"\\\n]|\\.)*+"\s*+:|\[[\s\[]*+(?:\{\s*+"|"(?:[^"\\\n]|\\.)*+(?:"\s*+[,\]]|\\?\Z)))'
)
_SPACE = re.compile(r"[\s,\0\ufeff]*")
# Numbers stay as they are written. Scrapers leave raw line ends in strings.
_DECODER = json.JSONDecoder(
    parse_int=str, parse_float=str, parse_constant=lambda _: None, strict=False
)

Fields = dict[str, str]


def _values(stream: TextIO) -> Iterator[tuple[int, Any]]:
    """Each with the line that it begins on."""
    head = stream.read(1 << 20).lstrip()
    stream.seek(0)
    if re.match(r"\{[^\n]*\}[^\S\n]*\n\s*\{", head):
        for number, line in enumerate(checked_lines(stream), 1):
            yield from _decoded(line, number)
    else:
        yield from _decoded(whole_text(stream), 1)


def _decoded(text: str, first_line: int) -> Iterator[tuple[int, Any]]:
    line, start, end = first_line, 0, 0
    while (gap := _SPACE.match(text, end)) and gap.end() < len(text):
        line, start = line + text.count("\n", start, gap.end()), gap.end()
        try:
            value, end = _DECODER.raw_decode(text, start)
        except json.JSONDecodeError as error:
            line = first_line + error.lineno - 1
            raise SynesthError(f"line {line} is not JSON ({error.msg}). Mend it.") from None
        except RecursionError:
            raise _too_deep() from None
        yield line, value


def _too_deep() -> SynesthError:
    return SynesthError(f"its JSON is nested over {_DEEPEST} deep. Save the posts as one list.")


def _objects(
    value: Any, language: Language, context: Fields | None = None, depth: int = 0
) -> Iterator[tuple[Fields, Fields]]:
    """Each object's fields as text, and its context: the fields of its ancestors and children."""
    if depth > _DEEPEST:
        raise _too_deep()
    # An object whose keys are ids is a list.
    if isinstance(value, dict) and len(value) > 1 and all(re.search(r"\d", key) for key in value):
        value = list(value.values()) if len(value) > 3 or not depth else value
    if isinstance(value, list) and not _are_words(value, language):
        for each in value:
            yield from _objects(each, language, context, depth + 1)
    elif isinstance(value, list | str):
        # Inside an object, strings with no key of their own are tokens or labels.
        if context is None:
            yield _fields({"text": value}, language), {}
    elif isinstance(value, dict):
        fields, context = _fields(value, language), context or {}
        parts = {
            k: _fields(v, language) for k, v in value.items() if isinstance(v, dict) and len(v) < 30
        }
        below = {f"{k}.{name}": text for k in islice(parts, 30) for name, text in parts[k].items()}
        genre = metadata_of(chain(*(part.items() for part in parts.values()))).get("genre")
        yield fields, context | below | ({"genre": genre} if genre else {})
        inherited = context | {k: text for k, text in islice(fields.items(), 30) if len(text) < 100}
        for key, each in value.items():
            if key not in fields:
                yield from _objects(each, language, inherited, depth + 1)


def _fields(value: dict[str, Any], language: Language) -> Fields:
    fields = {}
    for key, each in value.items():
        if isinstance(each, str | bool):
            fields[key] = each if isinstance(each, str) else json.dumps(each)
        elif isinstance(each, list) and each and all(isinstance(part, str) for part in each):
            fields[key] = (" " if _are_words(each, language) else "\n").join(each)
    return fields


def _are_words(parts: list[Any], language: Language) -> bool:
    """Whether a list holds a text's words, and not its paragraphs."""
    if not all(isinstance(part, str) for part in parts):
        return False
    return (
        not any(" " in p for p in parts)
        if language.spaced
        else sum(map(len, parts)) < 3 * len(parts)
    )


def _split(stream: TextIO, language: Language, text_column: str | None = None) -> Iterator[Block]:
    objects = (
        (line, *found) for line, value in _values(stream) for found in _objects(value, language)
    )
    first = list(islice(objects, _SAMPLE_OBJECTS))
    samples: dict[str, list[str]] = defaultdict(list)
    for _, fields, _ in first:
        for name, text in fields.items():
            samples[name].append(without_residue(text))
    chosen = text_columns(samples, text_column, language)
    notation = notation_of((text for name in chosen for text in samples[name]), language)
    note, number = columns_note(chosen, samples, language), 0
    for line, fields, context in chain(first, objects):
        text = "\n\n".join(fields[name] for name in chosen if name in fields)
        if text.strip():
            others = (pair for pair in (context | fields).items() if pair[0] not in chosen)
            # Posts that share a line, or one value, are cited by their order.
            number = max(number + 1, line)
            yield row_document(number, text, notation, metadata_of(others), note)


def reader(language: Language) -> Reader:
    return Reader(
        "json",
        partial(_split, language=language),
        recognises=_START.match,
        tagged=False,
        columns=True,
    )
