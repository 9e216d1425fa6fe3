"""All that depends on the language of the texts. The rest of the program knows only `Language`."""

from functools import cache

from ...files.errors import SynesthError
from .chinese.foreign import JAPANESE
from .chinese.language import Chinese
from .english.language import English
from .interface import Language
from .naming import code_and_name, is_written_with_spaces
from .spaced.language import Spaced

__all__ = ["CHINESE", "ENGLISH", "JAPANESE", "Language", "language_named"]

CHINESE: Language = Chinese("zh", "Mandarin")
ENGLISH: Language = English("en", "English")

_OURS = {
    name.casefold(): language
    for language in (CHINESE, ENGLISH)
    for name in (language.code, language.name, language.written_name)
}


@cache
def language_named(code: str) -> Language:
    """By its ISO 639 code, as in `it` or `en-GB`, or by its name in English."""
    if language := _OURS.get(code.casefold()):
        return language
    code, name = code_and_name(code)
    if code in _OURS:
        return _OURS[code]
    if not is_written_with_spaces(code):
        raise SynesthError(
            f"{name} is written without spaces between words. Of such languages, only Mandarin "
            "(zh) can be studied."
        )
    return Spaced(code, name)
