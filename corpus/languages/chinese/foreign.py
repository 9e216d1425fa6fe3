"""Telling text in another language from Chinese."""

import re
from collections import Counter
from dataclasses import replace

from ...documents import Document
from .scripts import han_characters, has_han

JAPANESE = "sentences in Japanese"
NOT_CHINESE = "sentences with no Chinese"

# Chinese writers borrow の, as in 幸福の味道.
_HIRAGANA = re.compile("[ぁ-ねは-ゖ]")
_KANA = re.compile("[ぁ-ゖァ-ヺ]")
_QUOTED = re.compile("[「『“《（(][^「『“《（(」』”》）)]*+[」』”》）)]")
_MAY_BE_FOREIGN = re.compile("[ ぁ-ヺ]")
_LETTER = re.compile(r"[^\W\d_]")


def set_aside_foreign(document: Document) -> Document:
    if document.foreign or not _MAY_BE_FOREIGN.search("".join(document.sentences)):
        return document
    languages = {
        n: each for n, text in enumerate(document.sentences) if (each := other_language(text))
    }
    if not languages:
        return document
    left_out = document.left_out + Counter(languages.values())
    return replace(document, foreign=frozenset(languages), left_out=left_out)


def other_language(text: str) -> str | None:
    """`JAPANESE` or `NOT_CHINESE`. A number or a word or two, such as OK, is neither."""
    if _KANA.search(text) and _is_japanese(text):
        return JAPANESE
    is_other = not has_han(text) and len(text.split()) > 2 and _LETTER.search(text)
    return NOT_CHINESE if is_other else None


def _is_japanese(text: str) -> bool:
    """Its grammar is in hiragana. Chinese may quote some, but has characters that it seldom uses."""
    unquoted = _QUOTED.sub("", text)
    text = unquoted if has_han(unquoted) else text
    han, hiragana = han_characters(text), len(_HIRAGANA.findall(text))
    return not han or (hiragana > 2 * only_chinese(text) and 8 * hiragana >= han)


def only_chinese(text: str) -> int:
    """Counts 2 for a character that Japanese lacks, and 1 for one that is no everyday kanji."""
    codes = (each.encode("shift_jis", "ignore") for each in filter(has_han, text))
    # The everyday kanji are the first level of JIS X 0208.
    return sum(2 if not code else code > b"\x98\x72" for code in codes)
