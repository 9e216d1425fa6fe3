"""The replies of CKIP's segmentation service: `<sentence>` clauses of `word(POS)`. Each is a document."""

import re
from collections.abc import Iterator
from typing import TextIO

from ...files.errors import SynesthError
from ...files.limits import MAX_DOCUMENT
from .base import Block, Reader, too_large
from .running_text import read_tagged
from .xml_events import xml_events


def _recognises(head: str) -> bool:
    return bool(re.search(r"<wordsegmentation[\s>]", head, re.I))


def _split(stream: TextIO) -> Iterator[Block]:
    clauses: list[tuple[int, str]] = []
    parts: list[str] = []
    line, size = 1, 0
    for event in xml_events(stream):
        if event.kind == "text":
            parts.append(event.value)
            if (size := size + len(event.value)) > MAX_DOCUMENT:
                raise too_large(clauses[0][0] if clauses else line)
        elif event.kind == "start":
            if event.value == "sentence":
                parts, line = [], event.line
            elif event.value == "processstatus" and dict(event.attributes).get("code", "0") != "0":
                raise SynesthError(
                    f"line {event.line}: the service reported a failure, so text is missing. "
                    "Segment that part again, or delete the reply."
                )
        elif event.value == "sentence":
            clauses.append((line, "".join(parts)))
        elif event.value == "wordsegmentation" and clauses:
            text = "".join(clause for _, clause in clauses)
            yield Block(clauses[0][0], text, read_tagged(clauses))
            clauses, size = [], 0


READER = Reader("ckip-xml", _split, recognises=_recognises)
