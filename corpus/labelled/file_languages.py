"""The language of a file of sentences, which must be that of the lexicon that it is read with."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any

from ...files.errors import SynesthError
from ..languages import CHINESE, Language, language_named
from ..languages.identifying import why_not_in, wrong_language

_SENTENCES = 200


def stated_language(fields: Mapping[str, Any]) -> Language | None:
    """Another tool's record may mean something else by this key, such as what it was translated from."""
    if isinstance(code := fields.get("language"), str):
        with suppress(SynesthError):
            stated, text = language_named(code), str(fields.get("text", ""))
            return None if CHINESE.amount(text) > stated.amount(text) else stated
    return None


def check_stated(stated: Language | None, language: Language) -> None:
    if stated and stated != language:
        raise SynesthError(wrong_language(stated, language))


def check_sentences(sentences: Iterable[object], language: Language) -> None:
    texts = [text[:500] for text in sentences if isinstance(text, str)]
    if reason := why_not_in(language, "\n".join(texts[:: len(texts) // _SENTENCES + 1])):
        raise SynesthError(reason)
