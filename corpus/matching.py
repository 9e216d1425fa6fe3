"""Finding the lexicon's words in a document, as whole tokens."""

import json
from bisect import bisect_right
from collections import Counter
from dataclasses import dataclass
from functools import lru_cache
from itertools import compress, count, pairwise
from operator import itemgetter, sub
from typing import NamedTuple

from .documents import Document, Token
from .errors import SynesthError
from .lexicon import Lexicon
from .occurrences import characters, occurrence_id, text_hash
from .pos import PosFilter, simplify
from .scripts import is_simplified

MAX_SENTENCE_TOKENS = 2000
MAX_SENTENCE_CHARACTERS = 20_000
CONTEXT_CHARACTERS = 200

_encode = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), check_circular=False).encode


class Match(NamedTuple):
    """An occurrence in the form in which it is stored: flat, and cheap to pass between processes."""

    public_id: str
    word: str
    pos: str | None
    sentence_hash: str
    start: int
    end: int
    position: int
    text: str
    before: str
    after: str
    tokens: str


@dataclass(frozen=True)
class SearchedDocument:
    hash: str
    line: int
    metadata: dict[str, str]
    tokens: int
    sentences: int
    matches: list[Match]
    dropped: list[tuple[str, str]]
    """The word and POS of each lexicon word that was left out."""
    faults: Counter[str]


@lru_cache(maxsize=100_000)
def _token_json(token: Token) -> str:
    return _encode(token)


def _to_json(tokens: list[Token]) -> str:
    return f"[{','.join(map(_token_json, tokens))}]"


def _too_long(line: int, sentence: str, limit: str) -> SynesthError:
    return SynesthError(
        f"line {line}: in the document that begins here, the sentence {sentence[:12]}… has over "
        f"{limit}. Break it up with punctuation or line ends."
    )


@dataclass(frozen=True)
class Matcher:
    traditional_forms: dict[str, str]
    simplified_forms: dict[str, str]
    pos_filter: PosFilter

    @classmethod
    def of(cls, lexicon: Lexicon, pos_filter: PosFilter) -> "Matcher":
        return cls(lexicon.traditional_forms, lexicon.simplified_forms, pos_filter)

    def search(self, document: Document, line: int = 1) -> SearchedDocument:
        bounds = [0, *document.sentence_ends]
        words = list(map(itemgetter(0), document.tokens))
        if max(map(sub, bounds[1:], bounds), default=0) > MAX_SENTENCE_TOKENS:
            first, last = max(pairwise(bounds), key=lambda span: span[1] - span[0])
            raise _too_long(line, "".join(words[first:last]), f"{MAX_SENTENCE_TOKENS:,} tokens")
        content = characters("".join(words))
        document_hash = text_hash(content)
        forms = self.simplified_forms if is_simplified(content[:300]) else self.traditional_forms
        matches: list[Match] = []
        dropped = []
        position = counted = first = last = 0
        for index in compress(count(), map(forms.__contains__, words)):
            word, pos = forms[words[index]], simplify(document.tokens[index][1])
            if not self.pos_filter.keeps(pos):
                dropped.append((word, str(pos)))
                continue
            position += len(characters("".join(words[counted:index])))
            counted = index
            if index >= last:  # the words of one sentence share all of this
                number = bisect_right(bounds, index)
                first, last = bounds[number - 1], bounds[number]
                text = "".join(words[first:last])
                if len(text) > MAX_SENTENCE_CHARACTERS:
                    raise _too_long(line, text, f"{MAX_SENTENCE_CHARACTERS:,} characters")
                before = after = ""
                if first and first not in document.gaps:
                    before = "".join(words[bounds[number - 2] : first])[-CONTEXT_CHARACTERS:]
                if last < len(words) and last not in document.gaps:
                    after = "".join(words[last : bounds[number + 1]])[:CONTEXT_CHARACTERS]
                sentence_hash, tokens = text_hash(text), _to_json(document.tokens[first:last])
            start, length = len("".join(words[first:index])), len(words[index])
            public_id = occurrence_id(document_hash, position, length)
            matches.append(
                Match(
                    public_id,
                    word,
                    pos,
                    sentence_hash,
                    start,
                    start + length,
                    position,
                    text,
                    before,
                    after,
                    tokens,
                )
            )
        return SearchedDocument(
            hash=document_hash,
            line=line,
            metadata=document.metadata,
            tokens=len(words),
            sentences=len(document.sentence_ends),
            matches=matches,
            dropped=dropped,
            faults=document.faults,
        )
