"""A language's word forms and their lemmas, as simplemma lists them."""

import unicodedata
from functools import cache, lru_cache

# Where simplemma's code is not the usual one.
_CODES = {"no": "nb", "hr": "hbs", "sr": "hbs", "bs": "hbs", "sh": "hbs", "fil": "tl"}
_PLAIN = str.maketrans({"’": "'", "‐": "-", "‑": "-", "\xad": None, "İ": "i"})


@lru_cache(maxsize=2**17)
def folded(text: str) -> str:
    """In lower case, and without ligatures, curly apostrophes and soft hyphens."""
    return unicodedata.normalize("NFKC", text).translate(_PLAIN).lower()


def has_dictionary(code: str) -> bool:
    return _dictionary_code(code) is not None


def lemma_of(word: str, code: str) -> str:
    """The word itself where no lemma is known."""
    from simplemma import lemmatize

    known = _dictionary_code(code)
    return folded(lemmatize(word, known)) if known and word else word


def is_known(word: str, code: str) -> bool:
    import simplemma

    known = _dictionary_code(code)
    return bool(known and word and simplemma.is_known(word, known))


@cache
def _dictionary_code(code: str) -> str | None:
    from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

    code = _CODES.get(code, code)
    return code if code in SUPPORTED_LANGUAGES else None
