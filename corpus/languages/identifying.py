"""Telling that a text is in another language than the project's, where that is certain."""

import re
from collections.abc import Sequence

from ...files.errors import SynesthError
from . import CHINESE, Language, language_named
from .naming import code_and_name
from .spaced.dictionary import folded, has_dictionary, is_known
from .spaced.language import Spaced
from .spaced.words import LETTER, UNSPACED

UNDETERMINED: Language = Spaced("und", "an unknown language")
"""Reads a file's text without knowing its language."""

_WORD = re.compile(rf"(?<![\w/@.:-]){LETTER}[^\W\d_]*+(?![\w/@])")
_UNSPACED_LETTER = re.compile(rf"(?=\w)[{UNSPACED}]")
# Not の, which Chinese writers borrow for 的.
_KANA = re.compile("[ぁ-ねは-ゖ]")
_MOST_WORDS = 400
# The share of a text's words that its own language's dictionary knows is seldom lower.
_OWN_SHARE = 0.7
_FEWEST_WORDS, _FEWEST_WITH_ONE_DICTIONARY = 4, 30


def why_not_in(language: Language, text: str) -> str | None:
    """The language that the text is in, and the command that would work, if it is another."""
    if (code := _other_language(text, language)) is None:
        return None
    try:
        return wrong_language(language_named(code), language)
    except SynesthError as error:
        return f"it is in {code_and_name(code)[1]}, and this project is in {language.name}. {error}"


def wrong_language(found: Language, wanted: Language) -> str:
    return (
        f"it is in {found.written_name}, and this project is in {wanted.name}. {found.how_to_begin}"
    )


def _other_language(text: str, language: Language) -> str | None:
    words = _WORD.findall(text)
    unspaced = "".join(_UNSPACED_LETTER.findall(text))
    # A text beside its translation has about one and a half Chinese characters for each word.
    if len(unspaced) > 4 * len(words):
        han = CHINESE.amount(unspaced)
        is_chinese = 2 * han > len(unspaced) and 8 * len(_KANA.findall(unspaced)) < han
        code = CHINESE.code if is_chinese else _guessed(unspaced)
        return None if code == language.code else code
    if len(words) < (_FEWEST_WORDS if language.spaced else 2) or (unspaced and not language.spaced):
        return None
    # Names belong to no language.
    sample = [word for word in words if word.islower()]
    sample = sample if 2 * len(sample) > len(words) else words
    sample = list(map(folded, sample[:: len(sample) // _MOST_WORDS + 1]))
    own = _share_known(sample, language.code) if language.spaced else 0.0
    if own is not None and own >= _OWN_SHARE:
        return None
    # The guess is often wrong about a few words, so the dictionaries must bear it out.
    guessed = _guessed(" ".join(words))
    for code in [] if guessed == language.code else filter(None, [guessed, "en"]):
        other = _share_known(sample, code)
        if own is not None and other is not None:
            is_certain = other >= max(_OWN_SHARE, own + 0.3)
        else:
            is_plain = (other or 0) >= 0.85 or (own is not None and own < 0.35)
            is_certain = is_plain and len(sample) >= _FEWEST_WITH_ONE_DICTIONARY
        if is_certain:
            return code
    return None


def _share_known(words: Sequence[str], code: str) -> float | None:
    return (
        sum(is_known(word, code) for word in words) / len(words) if has_dictionary(code) else None
    )


def _guessed(text: str) -> str | None:
    from py3langid import classify

    try:
        return code_and_name(classify(text)[0])[0]
    except SynesthError:
        return None
