"""Keeping the files that a browser sends, under names that are safe on any computer."""

import filecmp
import re
import shutil
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from hashlib import file_digest
from pathlib import Path, PurePosixPath
from typing import Any

from flask import request
from werkzeug.datastructures import FileStorage

from ..files.errors import SynesthError
from ..files.writing import replacing
from .wording import t

_FORBIDDEN = re.compile(r'[<>:"/\\|?*]|[. ]$|^(?=(con|prn|aux|nul|com\d|lpt\d)(\.|$))', re.I)
_LONGEST_STEM, _LONGEST_ENDING = 150, 12

Places = dict[Path, FileStorage]
"""Where each file is to be kept."""


class Upload:
    """Files that wait among `drafts`, since a request's own are gone before its job ends."""

    def __init__(self, places: Places, drafts: Path) -> None:
        self.digests = {path: _digest(file.stream) for path, file in places.items()}
        self._drafts = drafts
        for number, file in enumerate(places.values()):
            file.save(drafts / str(number))

    @contextmanager
    def on_trial(self) -> Iterator[set[Path]]:
        """They are in their places meanwhile, and stay only if added to the set that this gives.

        A file that was refused would block its mended version, or have replaced a good one.
        """
        read: set[Path] = set()
        with ExitStack() as stack:
            stack.callback(shutil.rmtree, self._drafts, ignore_errors=True)
            for number, path in enumerate(self.digests):
                draft = self._drafts / str(number)
                if not (path.exists() and filecmp.cmp(draft, path, shallow=False)):
                    stack.enter_context(_in_place(draft, path, read))
            yield read


@contextmanager
def _in_place(draft: Path, path: Path, read: set[Path]) -> Iterator[None]:
    new_folders = [folder for folder in path.parents if not folder.exists()]
    earlier = shutil.copyfile(path, draft.with_suffix(".earlier")) if path.exists() else None
    _copy(draft, path)
    try:
        yield
    finally:
        if earlier and path not in read:
            _copy(earlier, path)
        elif path not in read:
            path.unlink(missing_ok=True)
            with suppress(OSError):
                for folder in new_folders:
                    folder.rmdir()


def sent() -> list[FileStorage]:
    """A field in which nothing was chosen sends a file with no name."""
    return [file for file in request.files.getlist("files") if file.filename]


def path_of(file: FileStorage) -> Path:
    """With its folders, if it was chosen as part of one."""
    parts = [part for part in re.split(r"[/\\]", f"{file.filename}") if part.strip(".")]
    return Path(*map(safe_name, parts or ["file"]))


def safe_name(name: str) -> str:
    name = _FORBIDDEN.sub("_", "".join(c if c.isprintable() else "_" for c in name))
    ending = PurePosixPath(name).suffix[:_LONGEST_ENDING]
    return name.removesuffix(ending).encode()[:_LONGEST_STEM].decode(errors="ignore") + ending


def for_texts(files: Sequence[FileStorage], folder: Path) -> tuple[Places, list[Path]]:
    """With the files and folders that were chosen. It refuses all if any name is taken."""
    # A folder that gives the corpus its name need not lie in another of that name.
    if all(path_of(file).parts[:-1][:1] == (folder.name,) for file in files):
        folder = folder.parent
    digests: dict[Path, str] = {}
    for file in files:
        path, digest = folder / path_of(file), _digest(file.stream)
        if digests.setdefault(path, digest) != digest or not _is_free(path, digest):
            raise SynesthError(
                t(
                    "Another file is already called {name}. Rename this one, or tick the box that "
                    "says it is a new version, under “More choices”.",
                    "已經有另一個檔案叫做 {name}。請更改檔名，或在「其他選項」勾選「這些是新版本」。",
                    name=path_of(file),
                )
            )
    chosen = dict.fromkeys(folder / path_of(file).parts[0] for file in files)
    return {folder / path_of(file): file for file in files}, list(chosen)


def for_new_versions(files: Sequence[FileStorage], folder: Path) -> tuple[Places, list[Path]]:
    """Each chosen file or folder goes where its namesake is. Anywhere else, both would count."""
    kept = {path: (path.name, path.is_dir()) for path in [folder, *folder.rglob("*")]}
    chosen = {path.parts[0]: bool(path.parts[1:]) for path in map(path_of, files)}
    places = {}
    for name, is_folder in chosen.items():
        found = [path for path in kept if kept[path] == (name, is_folder)]
        if not found:
            raise SynesthError(
                t(
                    "No text that was copied in is called {name}, so nothing was replaced. Check "
                    "its name and its corpus's, or add it without the tick.",
                    "先前複製進來的語料中沒有 {name}，所以沒有取代任何檔案。請檢查檔名和語料名稱，或不勾選而直接加入。",
                    name=name,
                )
            )
        if found[1:]:
            raise SynesthError(
                t(
                    "Several texts are called {name}, so nothing was replaced. Type the name of its "
                    "corpus, or choose its whole folder.",
                    "有好幾份語料叫做 {name}，所以沒有取代任何檔案。請輸入語料名稱，或選擇它所在的整個資料夾。",
                    name=name,
                )
            )
        places[name] = found[0]
    homes = {places[path_of(file).parts[0]].parent / path_of(file): file for file in files}
    return homes, list(places.values())


def for_workbooks(files: Sequence[FileStorage], folder: Path) -> Places:
    """A browser does not say where a file is from, so none may pass for an earlier one saved again."""
    return {folder / _digest(file.stream)[:12] / path_of(file).name: file for file in files}


def _is_free(path: Path, digest: str) -> bool:
    if not path.exists():
        return True
    with path.open("rb") as stored:
        return _digest(stored) == digest


def _digest(stream: Any) -> str:
    found = file_digest(stream, "sha256").hexdigest()
    stream.seek(0)
    return found


def _copy(source: Path, path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with replacing(path) as draft:
        shutil.copyfile(source, draft)
