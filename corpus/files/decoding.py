"""Bytes to text."""

import codecs
from pathlib import Path

from ..errors import SynesthError, located

# "Big5" in a Sinica file means CP950: Python's big5 codec lacks 裏, 碁 and 恒.
_CODECS = {"utf-8": "utf-8-sig", "big5": "cp950", "gb2312": "gb18030", "gbk": "gb18030"}


class NotTextError(SynesthError):
    """The bytes are not text in the encoding tried: a picture, say, or a misjudged corpus."""


def codec_named(encoding: str) -> str:
    try:
        "a".encode(encoding)
        name = codecs.lookup(encoding).name
    except LookupError:
        raise SynesthError(
            f"{encoding!r} is not an encoding. Use utf-8, utf-16, cp950 or gb18030."
        ) from None
    return _CODECS.get(name, name)


def detect_codec(data: bytes) -> str:
    from charset_normalizer import from_bytes

    # Tags and brackets look like noise to the detector, so no candidate is dropped for its mess.
    found = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp950", "gb18030"], threshold=99)
    # Best first, but Chinese is all but never valid UTF-8 by chance.
    best = min(found, key=lambda match: match.encoding != "utf_8", default=None)
    if best is None:
        raise NotTextError("it is not text in UTF-8, UTF-16, Big5 or GB18030. Save it as UTF-8.")
    return codec_named(best.encoding)


def read_bytes(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise SynesthError(f"Cannot read {path}: {error.strerror}. Check the path.") from None


def read_text(path: Path) -> str:
    data = read_bytes(path)
    with located(str(path)):
        return data.decode(detect_codec(data))
