"""One small reader for each corpus format."""

from ..errors import SynesthError
from . import balanced_text, balanced_xml, conllu, running_text, treebank
from .base import Reader

# In the order in which they are tried: the most particular first.
READERS = {
    reader.name: reader
    for reader in (
        balanced_xml.READER,
        treebank.READER,
        conllu.READER,
        balanced_text.READER,
        running_text.TAGGED,
        running_text.SEGMENTED,
        running_text.PROSE,
    )
}


def reader_named(name: str) -> Reader:
    if name.casefold() not in READERS:
        raise SynesthError(f"{name!r} is not a format. Use one of: {', '.join(READERS)}.")
    return READERS[name.casefold()]


def recognise(head: str) -> Reader | None:
    return next((reader for reader in READERS.values() if reader.recognises(head)), None)
