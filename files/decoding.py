"""Bytes to text."""

import codecs
import re
from collections.abc import Iterator
from pathlib import Path

from .errors import SynesthError, located
from .limits import MAX_FILE, MAX_LINE, line_too_long

# "Big5" in a Sinica file means CP950: Python's big5 codec lacks 裏, 碁 and 恒.
_CODECS = {"utf-8": "utf-8-sig", "big5": "cp950", "gb2312": "gb18030", "gbk": "gb18030"}
# Hong Kong's additions to Big5 stand where CP950 has its user-defined characters.
_DETECTED = {"utf_8": "utf-8-sig", "utf_16": "utf-16", "cp950": "cp950", "big5hkscs": "cp950",
             "gb18030": "gb18030"}  # fmt: skip
_SAMPLE = 512
# No byte of a Chinese character is below "0", in UTF-8, Big5 or GB18030.
_RUN = re.compile(rb"[\x80-\xff][0-\xff]*+")
_HIGH = re.compile(rb"[\x80-\xff]")
_ALONE = re.compile(
    rb"[\x80-\xff](?<![\x80-\xff].)(?:(?=[\0-/]|[A-Za-z]{2}|\Z)|(?<=[A-Za-z]{2}.)(?![\x80-\xff]))"
)
_CHUNK = 1 << 20
_LONG_LINE = re.compile(rf"(?<![^\r\n])[^\r\n]{{{MAX_LINE + 1}}}")
_LINE = re.compile(r"[^\r\n]*+(?:\r\n?|\n)|[^\r\n]++")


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
    """UTF-8, unless the bytes are in another encoding."""
    from charset_normalizer import from_bytes

    # Tags and brackets look like noise to the detector, so no candidate is dropped for its mess.
    found = [match.encoding for match in from_bytes(data, cp_isolation=[*_DETECTED], threshold=99)]
    # Best first, but Chinese is all but never valid UTF-8 by chance.
    return _DETECTED[found[0] if found and "utf_8" not in found else "utf_8"]


def codec_of(data: bytes) -> str:
    """That of a text of any length, which may be damaged."""
    return "cp1252" if _is_western(data) else detect_codec(_sample_of(data))


def _is_western(data: bytes) -> bool:
    """Whether most bytes above 127 stand alone in or beside words, as é and curly quotes do in
    Windows-1252. In UTF-8 and the Chinese encodings they come in runs."""
    if not (first := _HIGH.search(data)) or b"\0" in data[:100]:
        return False
    part = data[max(first.start() - 2, 0) : first.start() + 4 * _SAMPLE]
    return 2 * len(_ALONE.findall(part)) > len(_HIGH.findall(part))


def _sample_of(data: bytes) -> bytes:
    """A few hundred bytes for the detector, which rules an encoding out for one damaged byte.

    They are the runs of Chinese of a middling length, so they are seldom a title or an advert.
    """
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data[:2]
    runs = b"\n".join([b"", *sorted(_RUN.findall(data), key=len), b""])
    start, end = max(len(runs) - _SAMPLE, 2) // 2, (len(runs) + _SAMPLE) // 2
    return runs[runs.rfind(b"\n", 0, start) : end] + runs[end:].partition(b"\n")[0]


def read_bytes(path: Path, limit: int = MAX_FILE) -> bytes:
    return b"".join(_chunks(path, limit))


def first_bytes(path: Path) -> bytes:
    return next(_chunks(path, MAX_FILE), b"")


def read_text(path: Path) -> str:
    return _decoded(path, read_bytes(path))


def read_lines(path: Path, limit: int = MAX_FILE) -> Iterator[str]:
    """Each with its line end. An endless line is refused before the rest of the file is read."""
    data, line_start = bytearray(), 0
    for chunk in _chunks(path, limit):
        if (end := max(chunk.rfind(b"\n"), chunk.rfind(b"\r"))) >= 0:
            line_start = len(data) + end
        data += chunk
        # No encoding spends over four bytes on a character.
        if len(data) - line_start > 4 * MAX_LINE + 4:
            with located(str(path)):
                raise line_too_long(1 + max(data.count(b"\n"), data.count(b"\r")))
    text = _decoded(path, bytes(data))
    if long := _LONG_LINE.search(text):
        with located(str(path)):
            raise line_too_long(1 + max(text.count(end, 0, long.start()) for end in "\r\n"))
    # Not splitlines(): JSON and CSV may hold U+2028 and its kin within a line.
    return (line[0] for line in _LINE.finditer(text))


def _decoded(path: Path, data: bytes) -> str:
    try:
        return data.decode("cp1252" if _is_western(data) else detect_codec(data))
    except UnicodeError:
        raise SynesthError(
            f"{path}: it is not text in UTF-8, UTF-16, Big5 or GB18030. Save it as UTF-8."
        ) from None


def _chunks(path: Path, limit: int) -> Iterator[bytes]:
    size = 0
    try:
        with path.open("rb") as file:
            while chunk := file.read(_CHUNK):
                if (size := size + len(chunk)) > limit:
                    raise SynesthError(f"{path} has over {limit // 10**6:,} MB. Split it.")
                yield chunk
    except OSError as error:
        raise SynesthError(f"Cannot read {path}: {error.strerror}. Check the path.") from None
