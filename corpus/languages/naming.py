"""Languages' codes, names and scripts, from the Unicode CLDR, and their code pages."""

import re

from ...files.errors import SynesthError

_WITHOUT_SPACES = {"Hans", "Hant", "Hani", "Jpan", "Kana", "Thai", "Laoo", "Khmr", "Mymr", "Tibt",
                   "Yiii", "Lana"}  # fmt: skip
# For what is undetermined, several languages or no language at all.
_NO_LANGUAGE = {"und", "mul", "zxx"}
_CODE_PAGES = {
    "cp1250": "bs cs hr hu pl ro sk sl sq", "cp1251": "be bg kk mk ru sr uk", "cp1253": "el",
    "cp1254": "az tr", "cp1255": "he", "cp1256": "ar fa ur", "cp1257": "et lt lv", "cp1258": "vi",
}  # fmt: skip


def code_page_of(code: str) -> str:
    return next((page for page, codes in _CODE_PAGES.items() if code in codes.split()), "cp1252")


def code_and_name(given: str) -> tuple[str, str]:
    from babel import Locale
    from babel.core import get_global

    names: dict[str, str] = {
        code: name
        for code, name in Locale("en").languages.items()
        if code.isalpha() and code not in _NO_LANGUAGE
    }
    by_name = {name.casefold(): code for code, name in names.items()}
    wanted = given.strip().casefold()
    code = by_name.get(wanted) or re.split("[-_]", wanted)[0]
    code = code if code in names else str(get_global("language_aliases").get(code))
    if code not in names:
        raise SynesthError(
            f"{given!r} is not a language. Give its ISO 639 code, such as zh, en or it."
        )
    return code, names[code]


def is_written_with_spaces(code: str) -> bool:
    from babel.core import get_global

    return _WITHOUT_SPACES.isdisjoint(get_global("likely_subtags").get(code, "").split("_"))
