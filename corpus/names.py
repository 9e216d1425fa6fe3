"""What a corpus is called."""

import os
import re
from pathlib import Path

from .errors import SynesthError

_ENDINGS = re.compile(r"(?<=.)(\.[a-z][a-z0-9]{1,5})?(\.gz)?$", re.IGNORECASE)


def corpus_name(given: str) -> str:
    if not (name := " ".join(given.split())) or not name.isprintable():
        raise SynesthError(f"{given!r} cannot be a corpus's name. Give one such as news.")
    return name


def named_for(path: Path) -> str:
    """A folder's name, or a file's without its ending."""
    # Not resolve(): a link's own name is the one that the user knows.
    name = printable(Path(os.path.abspath(path)).name)  # noqa: PTH100
    return " ".join((name if path.is_dir() else _ENDINGS.sub("", name)).split()) or "corpus"


def printable(path: str | Path) -> str:
    """A name in a legacy encoding arrives with surrogates, which no database accepts."""
    return os.fsencode(path).decode(errors="replace")
