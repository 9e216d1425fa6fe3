"""Finding the lexicon's words in a document, as whole tokens."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass
from itertools import accumulate
from typing import NamedTuple

from ...files.errors import SynesthError
from ...files.limits import MAX_SENTENCE_CHARACTERS
from ..documents import Document, Prose, Spellings
from ..exclusions import Exclusions
from ..languages import Language
from ..lexicon import Lexicon
from ..occurrences import characters, number_of, occurrence_id, text_hash
from ..pos import PosFilter, simplify
from ..readers.base import Searchable
from ..readers.cleaning import EMOTICON, UNDECODED, in_emoticon_code

MAX_SENTENCE_TOKENS = 2000
CONTEXT_CHARACTERS = 200

Match = tuple[str, str, str | None, str, int, int, int, bytes, bytes, bytes, bytes, int | None, int]
"""An occurrence as it is stored. A plain tuple with its long texts in UTF-8 passes from a worker
to the database without being rebuilt or recoded."""
MATCH_FIELDS = ("public_id", "word", "pos", "sentence_hash", "start", "end", "position",
                "text", "before", "after", "tokens", "line", "use_id")  # fmt: skip


def match_sentence(match: Match) -> tuple[bytes, bytes, bytes, bytes]:
    """Its text, the context before and after, and its packed tokens."""
    return match[7:11]


def match_values(match: Match) -> dict[str, object]:
    """The columns of the occurrence's row. The long texts go in its sentence's."""
    values = zip(MATCH_FIELDS, match, strict=True)
    return {name: value for name, value in values if not isinstance(value, bytes)}


class SearchedDocument(NamedTuple):
    hash: str
    line: int
    metadata: dict[str, str]
    tokens: int
    segmenter: str
    """What divided it into words. Empty if it came so."""
    sentences: int
    matches: list[Match]
    dropped: list[tuple[str, str]]
    """The word and POS of each lexicon word that was left out."""
    faults: Counter[str] | None
    opening: str
    """Of the first sentence in the language. It shows how a document with no occurrence was read."""
    excluded: list[str]
    """The phrase around each lexicon word that the lexicon excludes."""
    left_out: dict[str, int] | None = None
    """What the cleaning step took out or set aside."""

    def dropped_tags(self, stored: Collection[str | None] = ()) -> str:
        """Those of `dropped`, short of the tags that an earlier reading has `stored`."""
        return " ".join(sorted({tag for _, tag in self.dropped}.difference(stored)))

    def repeated(self, time: int) -> "SearchedDocument":
        """The document as a file has it for this time. From the second, it has ids of its own."""
        if time == 1:
            return self
        renamed = text_hash(f"{self.hash} {time}")
        matches = [(m[0].replace(self.hash, renamed), *m[1:]) for m in self.matches]
        return self._replace(hash=renamed, matches=matches)


def _too_long(line: int, sentence: str, limit: str) -> SynesthError:
    return SynesthError(
        f"line {line}: in the document that begins here, the sentence {sentence[:12]}… has over "
        f"{limit}. Break it up with punctuation or line ends."
    )


def _ending(sentence: str, space: str) -> str:
    """The context before a sentence, in whole words and with the space that parts the two."""
    shown = sentence[-CONTEXT_CHARACTERS:]
    return (shown.split(space, 1)[-1] if space and shown != sentence else shown) + space


def _beginning(sentence: str, space: str) -> str:
    shown = sentence[:CONTEXT_CHARACTERS]
    return space + (shown.rsplit(space, 1)[0] if space and shown != sentence else shown)


@dataclass(frozen=True)
class Matcher:
    spellings: Spellings
    pos_filter: PosFilter
    exclusions: Exclusions
    language: Language

    @classmethod
    def of(cls, lexicon: Lexicon, pos_filter: PosFilter) -> "Matcher":
        return cls(lexicon.spellings, pos_filter, lexicon.exclusions, lexicon.language)

    def words_of(self, document: Searchable | Prose) -> Searchable:
        if isinstance(document, Prose):
            document = self.language.read_prose(document, self.spellings)
        return (
            self.language.set_aside_foreign(document)
            if isinstance(document, Document)
            else document
        )

    def search(self, parsed: Searchable | Prose, line: int = 1) -> SearchedDocument:
        document = self.words_of(parsed)
        if sentence := document.longer_than(MAX_SENTENCE_TOKENS):
            raise _too_long(line, sentence, f"{MAX_SENTENCE_TOKENS:,} tokens")
        sentences, gaps = document.sentences, document.after_gaps
        whole = "".join(sentences)
        content = characters(whole)
        spaced = len(content) < len(whole)
        lengths = map(len, map(characters, sentences) if spaced else sentences)
        positions = [0, *accumulate(lengths)]
        document_hash = text_hash(content)
        matches: list[Match] = []
        dropped, excluded = [], []
        in_codes, has_brackets, space = 0, "[" in whole, self.language.space
        headwords, with_exclusions = self.spellings.headwords, self.exclusions.phrases
        current, doubtful, is_prose = None, self.spellings.doubtful, isinstance(parsed, Prose)
        for number, start, written, tag, token_line, form in document.find(self.spellings):
            if form in doubtful and not self.spellings.settles_doubt(content[:300], is_prose):
                continue
            word, pos = headwords[form], simplify(tag)
            end = start + len(written)
            if has_brackets and in_emoticon_code(sentences[number], start, end):
                in_codes += 1
                continue
            if word in with_exclusions and (
                phrase := self.exclusions.around(word, sentences[number], start, end)
            ):
                excluded.append(phrase)
                continue
            if not self.pos_filter.keeps(pos):
                dropped.append((word, str(pos)))
                continue
            if number != current:  # the words of one sentence share all of this
                current, text = number, sentences[number]
                if len(text) > MAX_SENTENCE_CHARACTERS:
                    raise _too_long(line, text, f"{MAX_SENTENCE_CHARACTERS:,} characters")
                before = after = b""
                if number and number not in gaps:
                    before = _ending(sentences[number - 1], space).encode()
                if number + 1 < len(sentences) and number + 1 not in gaps:
                    after = _beginning(sentences[number + 1], space).encode()
                sentence_hash = text_hash(text)
                bare_hash = text_hash(characters(text)) if spaced else sentence_hash
                texts = text.encode(), before, after, document.packed_tokens(number)
            offset = len(characters(text[:start])) if spaced else start
            length = len(characters(written)) if space else len(written)
            position, use = positions[number] + offset, number_of(bare_hash, offset, length)
            public_id = occurrence_id(document_hash, position, length)
            matches.append(
                (public_id, word, pos, sentence_hash, start, end, position, *texts, token_line, use)
            )
        left_out = {**document.left_out, EMOTICON: in_codes, UNDECODED: whole.count("\ufffd")}
        own = (text for n, text in enumerate(sentences) if n not in document.foreign)
        return SearchedDocument(
            hash=document_hash,
            line=line,
            metadata=document.metadata,
            tokens=document.size,
            segmenter=self.language.segmenter if isinstance(parsed, Prose) else "",
            sentences=len(sentences) - len(document.foreign),
            matches=matches,
            dropped=dropped,
            faults=document.faults or None,
            opening=next(filter(self.language.holds, own), "")[:CONTEXT_CHARACTERS],
            excluded=excluded,
            left_out={kind: number for kind, number in left_out.items() if number} or None,
        )
