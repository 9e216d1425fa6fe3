"""What the web and other programs leave in a text: entities, tags, ruby and control characters."""

import html
import re
from collections import Counter

from ..languages import CHINESE, Language

MARKUP = "HTML tags and entities"
RUBY = "phonetic guides"
CONTROLS = "control characters"

_ENTITY = re.compile(r"&#?\w{2,8};|&(?:nbsp|quot)")
# Excel writes a line end as _x000D_, and scrapers write it as \n.
_ESCAPE = re.compile(r"_x00([01][0-9A-Fa-f])_|(?<=[^ -~])(?:\\[rn])++")
_CONTROL = re.compile("\x1b\\[[\\d;]{0,20}m|[\0-\x08\x0e-\x1b\x7f-\x84\x86-\x9f]")
# A post that is cut to length often ends in half an emoji, which no database stores.
_HALF_CHARACTER = re.compile("[\ud800-\udfff]")
_RUBY = re.compile(r"<r[tp]\b[^<>]{0,100}+>[^<]*+(?:</r[tp]>)?", re.I)
_TONED = "āáǎàēéěèīíǐìōóǒòūúǔùǖǘǚǜㄅ-ㄩ"
_READING = re.compile(rf"(?<=[^ -~])[(（][a-züɑɡ{_TONED}ˊˇˋ˙]{{1,7}}+[)）]")
# Wikipedia gives a word once for each region: -{zh-cn:信息;zh-tw:資訊}-. The first is kept.
_REGIONAL = re.compile(r"-\{(?:[A-Z]\|)?(?: ?zh[\w-]*+:)?([^;{}]*+)[^{}]*+\}-")
_BREAK = re.compile(r"</?(?:br|hr|p|div|li|s|h[1-6]|blockquote)(?:\s[^<>]{0,500}+)?/?>", re.I)
_INLINE = re.compile(
    r"</?(?:a|b|i|u|em|strong|span|font|img|ul|ol|g|coll|kwic|ruby|rb|sub|sup|center|templatestyles|nowiki)"
    r"(?:\s[^<>]{0,500}+)?/?>|\[img\][^\[\]]{0,500}+\[/img\]"
    r"|\[/?(?:b|i|u|url|color|size|font|quote)(?:=[^\[\]]{0,500}+)?\]",
    re.I,
)
_FOLD = re.compile(r"(?<=[^\0-\u1fff])[ \t]*+\n[ \t\n]*+(?=[^\0-\u1fff])")
_ANY = re.compile("[{&<\\[_\\\\(（\r\0-\x08\x0e-\x1b\x7f-\x9f\ud800-\udfff]")


def without_residue(text: str, left_out: Counter[str] | None = None) -> str:
    if not _ANY.search(text):
        return text
    counts = Counter[str]() if left_out is None else left_out
    counts[MARKUP] += sum(unescape(found) != found for found in _ENTITY.findall(text))
    # A page's text is often escaped again on its way into a file: &amp;nbsp;.
    text = _ESCAPE.sub(_escaped_character, unescape(unescape(text)))
    steps = [
        (_CONTROL, "", CONTROLS),
        (_RUBY, "", RUBY),
        (_BREAK, "\n", MARKUP),
        (_INLINE, "", MARKUP),
        (_REGIONAL, r"\1", MARKUP),
    ]
    if _has_readings(text):
        steps.append((_READING, "", RUBY))
    for pattern, replacement, kind in steps:
        text, number = pattern.subn(replacement, text)
        counts[kind] += number
    return _HALF_CHARACTER.sub("\ufffd", text.replace("\r\n", "\n").replace("\r", "\n"))


def without_controls(text: str) -> str:
    return _HALF_CHARACTER.sub("\ufffd", _CONTROL.sub("", text))


def unescape(text: str) -> str:
    """Only whole entities: a bare & is text."""
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)


def _escaped_character(found: re.Match[str]) -> str:
    return chr(int(found[1], 16)) if found[1] else "\n"


def _has_readings(text: str) -> bool:
    """Ruby saved as plain text, as in 冰(bīng)冷(lěng). An author's single gloss stays."""
    toned = sum(not reading[1:-1].isascii() for reading in _READING.findall(text))
    return toned > 1 and 4 * toned > CHINESE.amount(text)


def unfolded(text: str, language: Language) -> str:
    """In HTML and XML a line end is a space, but none between Chinese characters."""
    return re.sub(r"[ \t\n]+", " ", text if language.spaced else _FOLD.sub("", text))
