"""BIO tags, for sequence labelling."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, pairwise

from ...languages import language_named
from ...occurrences import Occurrence, characters
from ...records import Record
from ...scheme import Usage


def as_bio(records: Iterable[Record]) -> Iterator[str]:
    """A Chinese character or a word, and its tag, on each line, with a blank line after a sentence.

    A synesthetic use is tagged `touch-hearing` and an original one `touch-touch`. White space is
    left out, since readers of this format split on it.
    """
    layers: dict[tuple[str, ...], list[list[str]]] = defaultdict(list)
    for record in records:
        if record.usage not in (Usage.SYNESTHETIC, Usage.ORIGINAL):
            continue
        occurrence = record.occurrence
        left, word, right = _units(occurrence)
        sentence, span = (*left, *word, *right), range(len(left), len(left) + len(word))
        # Words that overlap, as 冰 and 冰冷 may in imported data, need a copy of the sentence each.
        tags = next((copy for copy in layers[sentence] if all(copy[n] == "O" for n in span)), None)
        if tags is None:
            layers[sentence].append(tags := ["O"] * len(sentence))
        for n in span:
            tags[n] = f"{'B' if n == span[0] else 'I'}-{occurrence.original}-{record.answer}"
    return (
        "\n".join(map("\t".join, zip(sentence, tags, strict=True))) + "\n\n"
        for sentence, copies in layers.items()
        for tags in copies
    )


def _units(use: Occurrence) -> Iterator[Sequence[str]]:
    """Those before the word, in it and after it."""
    language = language_named(use.language)
    if not language.spaced:
        return map(characters, (use.left, use.spelling, use.right))
    tokens = use.tokens or language.tokens(use.text)
    edges = sorted({0, use.start, use.end, *accumulate(len(word) for word, _ in tokens)})
    return (
        [word for a, b in pairwise(edges) if first <= a < last for word in use.text[a:b].split()]
        for first, last in pairwise([0, use.start, use.end, len(use.text)])
    )
