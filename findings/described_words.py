"""Tables of what sensory words describe, and in which constructions."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from ..corpus.descriptions import Construction
from ..corpus.records import Record
from ..corpus.scheme import Usage
from ..files.display.table import Rows, Table
from ..files.display.wording import commonest_first, share
from .transfers.sensory_uses import described_words

_MOST_ROWS, _MOST_LISTED = 15, 5
_AUTOMATIC = "Found automatically, except where corrected."


def described_table(synesthetic: Sequence[Record]) -> Table:
    uses = defaultdict(list)
    words = described_words(synesthetic)
    for word, record in zip(words, synesthetic, strict=True):
        if word:
            uses[word].append(record)
    ranked = sorted(uses.items(), key=lambda entry: (-len(entry[1]), entry[0]))[:_MOST_ROWS]
    rows: Rows = [
        [
            word,
            _listed(str(record.answer) for record in records),
            _listed(record.occurrence.word for record in records),
            len(records),
            sum(record.description.corrected for record in records),
        ]
        for word, records in ranked
    ]
    header = ["Described", "Targets", "Sensory words", "Uses", "Corrected"]
    caption = f"The words that synesthetic uses most often describe ({len(rows)} of {len(uses):,})"
    return Table("described", caption, header, rows, [_AUTOMATIC], labels=3)


def constructions_table(decided: Iterable[Record]) -> Table:
    usages = (Usage.SYNESTHETIC, Usage.ORIGINAL)
    found = {usage: Counter[Construction | None]() for usage in usages}
    for record in decided:
        if record.usage in found:
            found[record.usage][record.description.construction] += 1
    rows: Rows = []
    for construction in (*Construction, None):
        rows.append([construction or "none found"])
        for counts in found.values():
            rows[-1] += [counts[construction], share(counts[construction], counts.total())]
    header = ["Construction", "Synesthetic", "Synesthetic share", "Original", "Original share"]
    return Table("constructions", "Constructions, by usage", header, rows, [_AUTOMATIC])


def _listed(names: Iterable[str]) -> str:
    ranked = commonest_first(Counter(names))
    shown = [f"{name} {number:,}" for name, number in ranked[:_MOST_LISTED]]
    return ", ".join(shown + ["…"] * (len(ranked) > _MOST_LISTED))
