"""The one step that follows every reader, and counts what it leaves out.

An id is a fingerprint of a document's characters. So what is no text at all (`clean`) is taken
out, but text that is merely not searched (foreign sentences, `in_emoticon_code`) stays in it.
"""

import re
from dataclasses import replace

from ..documents import Document, Prose
from ..languages import Language
from .cues import spoken_text
from .gutenberg import without_boilerplate
from .raw_text import Cues, RawText
from .residue import without_residue

EMOTICON = "lexicon words in emoticon codes, such as [酸]"
UNDECODED = "characters that could not be decoded (shown as \ufffd)"

# As on Weibo, Xiaohongshu and Bilibili: [酸], [笑哭R], [tv_冷漠].
_CODE = re.compile(r"\[(?:[^\W_]{1,8}_)?[^\W -~]{1,4}[A-Za-z]{0,4}\]")
_LONGEST_CODE = 20


def clean(raw: RawText | Cues, language: Language) -> Document | Prose:
    if isinstance(raw, list):
        raw = spoken_text(raw, language)
        return Prose(raw.lines, may_be_wrapped=False, left_out=raw.left_out)
    left_out = raw.left_out.copy()
    lines = [(number, without_residue(text, left_out)) for number, text in raw.lines]
    # In a Chinese book it is set aside as foreign, and the ids of its documents depend on it.
    if language.spaced:
        lines = without_boilerplate(lines, left_out)
    if raw.notation is None:
        return Prose(lines, raw.metadata, raw.may_be_wrapped, left_out, raw.is_cut)
    single = [(n, line) for n, text in lines for line in text.split("\n") if line.strip()]
    document = raw.notation(single)
    return replace(document, metadata=document.metadata | raw.metadata, left_out=left_out)


def in_emoticon_code(sentence: str, start: int, end: int) -> bool:
    codes = _CODE.finditer(sentence, max(start - _LONGEST_CODE, 0), end + _LONGEST_CODE)
    return any(code.start() < start and end < code.end() for code in codes)
