"""The sentences of the English open texts. Their ids depend on every step here."""

import re
from collections.abc import Iterator
from pathlib import Path

_FROM_NLTK = ("austen-persuasion", "chesterton-", "melville-", "whitman-")
_END = re.compile(r"(?:(?<=[.!?])|(?<=[.!?][\"']))(?<!Mr\.)(?<!Mrs\.)(?<!Dr\.) (?=[\"']?[A-Z])")
_TAG = re.compile(r"_[^_\s]+(?=\s|$)")
_JOINED = re.compile(r" (?=[.,;:!?)%]|n't|'(?:s|m|re|ve|d|ll)\b)|(?<=[($]) ")


def sentences(folder: Path) -> Iterator[tuple[str, str]]:
    """Each after the name of its book or collection."""
    corpora = folder / "nltk_data/corpora"
    books = [path for path in (corpora / "gutenberg").iterdir() if path.name.startswith(_FROM_NLTK)]
    for path in sorted([*books, *folder.glob("GITenberg/*/*.txt")]):
        if path.parent.parent.name == "GITenberg" and not path.stem.isdigit():
            continue
        for paragraph in re.split(r"\n\s*\n", path.read_text(encoding="latin-1")):
            text = " ".join(paragraph.replace("_", "").split())
            yield from ((path.stem, sentence) for sentence in _END.split(text))
    for path in sorted(corpora.glob("masc_tagged/*/*.txt")):
        for line in path.read_text(encoding="utf-8", errors="replace").splitlines():
            yield "masc", _JOINED.sub("", " ".join(_TAG.sub("", line).split()))
