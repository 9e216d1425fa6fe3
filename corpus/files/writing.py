"""Writing a file whole or not at all, and clearing up after a command that was killed."""

import errno
import os
import shutil
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from ..errors import SynesthError

_PREFIX = ".synesth-draft-"
_FILES, _LOCK = "files", "lock"
_STARTING_SECONDS = 60


def write_text(path: Path, text: str) -> None:
    write_bytes(path, text.encode())


def write_bytes(path: Path, content: bytes) -> None:
    with replacing(path) as draft:
        draft.write_bytes(content)


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Gives a path of the same name to write to, which takes the place of `path` if all goes well."""
    try:
        if path.exists() and not path.is_file():
            # A pipe or a device must not be replaced, and a folder fails by itself.
            yield path
            return
        # A link stays a link, and a file that is read-only stays as it is.
        target = path.resolve()
        if target.exists() and not os.access(target, os.W_OK):
            raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
        with draft_folder(target.parent) as folder:
            yield (draft := folder / path.name)
            with draft.open("rb+") as file:
                os.fsync(file.fileno())
            # Some drives, such as memory sticks, have no modes.
            with suppress(OSError):
                shutil.copymode(target, draft)
            draft.replace(target)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise SynesthError(
            f"Cannot write {path}: {error.strerror or error}. Check the folder and the free disk "
            "space, and close the file if it is open."
        ) from None


@contextmanager
def draft_folder(parent: Path) -> Iterator[Path]:
    """A hidden folder in `parent`. If its command is killed, the next to write there removes it."""
    from filelock import FileLock

    clear_drafts(parent)
    folder = Path(tempfile.mkdtemp(prefix=_PREFIX, dir=parent))
    try:
        # The system frees the lock of a killed command, which tells its folder from a live one.
        with FileLock(folder / _LOCK):
            (folder / _FILES).mkdir()
            try:
                yield folder / _FILES
            finally:
                shutil.rmtree(folder / _FILES, ignore_errors=True)
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def clear_drafts(parent: Path) -> None:
    from filelock import FileLock

    for folder in parent.glob(f"{_PREFIX}*"):
        # Held by a live command, just removed by another, or somebody else's.
        with suppress(OSError):
            # One that has no files yet may be about to take its lock.
            if (
                folder / _FILES
            ).exists() or time.time() - folder.stat().st_mtime > _STARTING_SECONDS:
                with FileLock(folder / _LOCK, timeout=0):
                    pass
                shutil.rmtree(folder)
