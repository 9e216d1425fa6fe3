"""Tables of what sensory words describe, and in which constructions."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from ...corpus.analysis.sensory_uses import in_one_script
from ...corpus.descriptions import Construction
from ...corpus.display.table import Rows, Table
from ...corpus.display.wording import share
from ...corpus.records import Record
from ...corpus.scheme import Usage

_MOST_ROWS, _MOST_LISTED = 15, 5
_AUTOMATIC = "Found automatically, except where corrected."


def described_table(synesthetic: Sequence[Record]) -> Table:
    uses = defaultdict(list)
    words = in_one_script([record.description.word or "" for record in synesthetic])
    for word, record in zip(words, synesthetic, strict=True):
        if word:
            uses[word].append(record)
    ranked = sorted(uses.items(), key=lambda entry: (-len(entry[1]), entry[0]))[:_MOST_ROWS]
    rows: Rows = [
        [
            word,
            _listed(str(record.answer) for record in own),
            _listed(record.occurrence.word for record in own),
            len(own),
            sum(record.description.corrected for record in own),
        ]
        for word, own in ranked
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
        for own in found.values():
            rows[-1] += [own[construction], share(own[construction], own.total())]
    header = ["Construction", "Synesthetic", "Share", "Original", "Share"]
    return Table("constructions", "Constructions, by usage", header, rows, [_AUTOMATIC])


def _listed(names: Iterable[str]) -> str:
    ranked = sorted(Counter(names).items(), key=lambda entry: (-entry[1], entry[0]))
    shown = [f"{name} {number:,}" for name, number in ranked[:_MOST_LISTED]]
    return ", ".join(shown + ["…"] * (len(ranked) > _MOST_LISTED))
