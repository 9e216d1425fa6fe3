"""The files behind the paths a user gives: plain, gzipped, in folders or in zip archives."""

import codecs
import gzip
import io
import lzma
import os
import re
import stat
import zipfile
import zlib
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePath
from typing import IO, Any

from ...files.decoding import NotTextError, codec_of
from ...files.errors import SynesthError
from ...files.limits import MAX_LINE, MAX_TABLE, Unpacking
from ...files.office import office_format
from ..languages import Language
from ..languages.chinese.big5 import user_defined
from ..names import printable
from ..readers.base import HEAD, Block, Reader

_GZIP = b"\x1f\x8b"
_ZIP, _EMPTY_ZIP = b"PK\x03\x04", b"PK\x05\x06"
_READ_ERRORS = (OSError, EOFError, zlib.error, lzma.LZMAError, zipfile.BadZipFile, RuntimeError,
                ValueError)  # fmt: skip
# Zip archives that are one document, whether or not it can be read.
_OFFICE_SUFFIXES = {".docx", ".docm", ".xlsx", ".xlsm", ".pptx", ".odt", ".ods", ".epub", ".pages"}
_NOT_READ = {
    rb"\xd0\xcf\x11\xe0\xa1": "an old or password-protected Office file. Save it as docx or xlsx",
    rb"PK\x03\x04.{26}mimetype": "an OpenDocument file. Save it as docx or xlsx",
    rb"PK\x03\x04": "a nested archive, or an office file other than docx or xlsx. Unpack it, or save it as text",
    rb".{60}BOOKMOBI": "a Kindle book. Convert it to EPUB",
    rb"Rar!\x1a|7z\xbc\xaf|\xfd7zXZ|BZh\d1AY|.{257}ustar[ \0]": "an archive other than zip or gzip. Unpack it",
}  # fmt: skip
# JSON and HTML may escape every Chinese character.
_ESCAPED_HAN = re.compile(r"\\u[4-9][0-9a-fA-F]{3}|&#(?:[23]\d{4}|x[4-9][0-9a-fA-F]{3});")
_UNREADABLE = re.compile("\0+|[\1-\x08\x0e-\x1a\ufffd\ue000-\uf8ff]")
_WIDE_RUN = re.compile(r"[^\0-\x7f]{3}")
_CHUNK = 1 << 20
_NOT_TEXT = (
    "If it is a corpus, save it as UTF-8, or name its encoding: --encoding gb18030, --encoding big5, "
    "--encoding cp1252, --encoding utf-8 or --encoding utf-16-le."
)


def _undecodable(error: UnicodeError) -> tuple[str, int]:
    """Keep a user-defined Big5 character. Anything else is marked, and counted later."""
    assert isinstance(error, UnicodeDecodeError)
    code = int.from_bytes(error.object[error.start : error.start + 2])
    if error.encoding == "cp950" and (character := user_defined(code)):
        return character, error.start + 2
    return "\ufffd", error.end


codecs.register_error("synesth", _undecodable)


def _first_lines(stream: IO[bytes]) -> bytes:
    """The first that are not all ASCII."""
    data = stream.read(4 * HEAD)
    while data.isascii() and (more := stream.read(4 * HEAD)):
        data = more
    return data + stream.readline(4 * MAX_LINE)


def _codec_of(data: bytes, language: Language) -> str:
    """In a language with spaces, what is neither Unicode nor Chinese is in its Windows code page."""
    codec = codec_of(data)
    if language.spaced and codec == "utf-8-sig":
        damaged = data.decode(errors="replace").count("\ufffd")
        beyond_ascii = len(data) - len(data.decode("ascii", "ignore"))
        return language.code_page if 2 * damaged > beyond_ascii else codec
    # The two bytes of üß are also a Chinese character, but Chinese has several in a row.
    is_chance = language.spaced and codec in ("cp950", "gb18030")
    is_chance = is_chance and not _WIDE_RUN.search(data.decode(codec, "ignore"))
    return language.code_page if is_chance or codec == "cp1252" else codec


@dataclass(frozen=True)
class Source:
    name: str
    size: int
    unpacking: Unpacking
    """Shared by the members of one archive."""
    opener: Callable[[], IO[bytes]]
    plain: bool = False
    """An unpacked file on disk, which another process can open too."""

    @property
    def ending(self) -> str:
        return PurePath(self.name.lower().removesuffix(".gz")).suffix

    def binary_format(self) -> str | None:
        """`pdf`, `xlsx`, `docx` or `epub`, if it is one. What unpacks to too much is refused here."""
        with self._opened() as (stored, stream):
            # Only unpacking tells a gzipped file's size.
            while stream is not stored and stream.read(_CHUNK):
                self.unpacking.count(self.name, stream.tell())
            stream.seek(0)
            if (start := stream.read(HEAD)).lstrip().startswith(b"%PDF-"):
                return "pdf"
            format, size = office_format(_in_memory(stream)) if start[:4] == _ZIP else (None, 0)
        if format:
            self.unpacking.count(self.name, size)
        elif kind := next(
            (k for sign, k in _NOT_READ.items() if re.match(sign, start, re.S)), None
        ):
            raise NotTextError(f"it is {kind}.")
        return format

    def head(self, codec: str | None, language: Language) -> tuple[str, str]:
        """The beginning of the text, and the codec that read it. The first of the language is
        added to a beginning that has none."""
        with self._opened() as (_, stream):
            codec = codec or _codec_of(_first_lines(stream), language)
            stream.seek(0)
            text = io.TextIOWrapper(stream, codec, errors="synesth")
            try:
                head = more = text.read(HEAD).lstrip("\ufeff").rstrip("\0")
            except UnicodeError:  # UTF-16 with no byte-order mark
                head = more = "\ufffd" * HEAD
            if len(_UNREADABLE.findall(head)) > max(8, len(head) / 20):
                raise NotTextError(
                    f"read as {codec.removesuffix('-sig')}, it is not text. {_NOT_TEXT}"
                )
            while more and not holds_text(more, language):
                more = text.read(HEAD)
        return head + ("" if more is head else more), codec

    def blocks(self, reader: Reader, codec: str) -> Iterator[tuple[Block, int]]:
        """Each document's text, and how many of the file's bytes have been read."""
        with self._opened() as (stored, stream):
            data = _in_memory(stream) if reader.binary else stream
            text = io.TextIOWrapper(data, codec, errors="synesth")
            for block in reader.split(text):
                yield block, stored.tell()

    @contextmanager
    def _opened(self) -> Iterator[tuple[IO[bytes], IO[bytes]]]:
        try:
            with self.opener() as stored:
                zipped = stored.read(2) == _GZIP
                stored.seek(0)
                yield stored, gzip.GzipFile(fileobj=stored, mode="rb") if zipped else stored  # type: ignore[misc]
        except _READ_ERRORS as error:
            reason = getattr(error, "strerror", None) or error
            raise SynesthError(f"it cannot be read ({reason}). Unpack or copy it again.") from None


def holds_text(text: str, language: Language) -> bool:
    return bool(language.holds(text) or _ESCAPED_HAN.search(text))


def _in_memory(stream: IO[bytes]) -> IO[bytes]:
    """A binary file is read out of order, which is slow inside an archive."""
    stream.seek(0)
    if len(data := stream.read(MAX_TABLE + 1)) > MAX_TABLE:
        raise SynesthError(f"it has over {MAX_TABLE // 10**6} MB. Save it as plain text or CSV.")
    return io.BytesIO(data)


def list_sources(path: Path, archives: ExitStack) -> list[Source]:
    """Every file at or under `path`, in order. Hidden files are the system's, not the corpus's."""
    if not path.is_dir():
        return _sources_in_file(path, archives)
    sources, visited = [], set()

    def unlistable(error: OSError) -> None:
        sources.append(_unreadable(str(error.filename), error))

    for folder, subfolders, names in os.walk(path, onerror=unlistable, followlinks=True):
        # A link may lead back to a folder above it.
        seen_before = (real := Path(folder).resolve()) in visited
        visited.add(real)
        subfolders[:] = [] if seen_before else sorted(filter(_is_visible, subfolders))
        for name in [] if seen_before else sorted(filter(_is_visible, names)):
            sources += _sources_in_file(Path(folder, name), archives)
    return sources


def _is_visible(name: str) -> bool:
    return not any(
        part.startswith((".", "~$", "__MACOSX")) for part in name.split("/") if part != "."
    )


def _sources_in_file(path: Path, archives: ExitStack) -> list[Source]:
    name = printable(path)
    try:
        # A pipe cannot be read twice, and opening one may wait for ever.
        if not stat.S_ISREG(path.stat().st_mode):
            raise ValueError("it is not a regular file")
        with path.open("rb") as file:
            magic = file.read(4)
            is_zip = magic in (_ZIP, _EMPTY_ZIP) and path.suffix.lower() not in _OFFICE_SUFFIXES
            is_archive = is_zip and not office_format(file)[0]
        if not is_archive:
            size = path.stat().st_size
            opener: Callable[[], Any] = partial(path.absolute().open, "rb")
            return [Source(name, size, Unpacking(size), opener, plain=not magic.startswith(_GZIP))]
        archive = archives.enter_context(zipfile.ZipFile(path))
        members = [m for m in archive.infolist() if not m.is_dir() and _is_visible(m.filename)]
        unpacking = Unpacking(path.stat().st_size)
        # Members may share a name.
        sizes: Counter[str] = Counter()
        for member in members:
            sizes[member.filename] += member.file_size
            unpacking.count(f"{name}/{member.filename}", sizes[member.filename])
    except (*_READ_ERRORS, SynesthError) as error:
        return [_unreadable(name, error)]
    return [
        Source(f"{name}/{m.filename}", m.file_size, unpacking, partial(archive.open, m))
        for m in sorted(members, key=lambda member: member.filename)
    ]


def _unreadable(name: str, error: Exception) -> Source:
    """A source that fails when it is opened, so that it is reported with the other failures."""

    def opener() -> IO[bytes]:
        raise error

    return Source(name, 0, Unpacking(0), opener)
