"""What the plots have in common."""

from pathlib import Path
from typing import TYPE_CHECKING

from ...corpus.errors import SynesthError

if TYPE_CHECKING:
    pass


def check_name(path: Path) -> None:
    if path.suffix.lower() not in (".png", ".svg", ".pdf"):
        raise SynesthError(f"Cannot draw {path}. End its name with .png, .svg or .pdf.")
