"""Which layout a table of ratings has, and which columns hold what. docs/agreement.md has the rules.

Headings decide. Where the cells cast doubt on them, the user is asked.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import permutations
from statistics import pvariance

from ....corpus.scheme import find_answer
from ....files.errors import SynesthError
from ....files.tables import folded
from .grid import Grid, Hints, Layout, UnclearTableError
from .headings import (
    IN_A_SERIES,
    ONE_ITEM,
    ONE_PERSON,
    OUTCOME,
    SENTENCE,
    is_category,
    mostly,
    words,
)
from .labels import likely_label


def layout_of(grid: Grid) -> Layout:
    if grid.named and grid.named <= set(map(folded, grid.header.cells)):
        return "wide"
    repeats = grid.repeating("annotator") and grid.repeating("item", "document", "text")
    if grid.hints.label_column or {"annotator", "label"} <= set(grid.roles.values()) or repeats:
        return "long"
    down, across = (row[0] for row in grid.body), grid.headings(crossing(grid))
    if sorted(map(folded, down)) == sorted(map(folded, across)) and grid.roles[0] != "item":
        if grid.is_numeric(0):
            raise _either(grid, "rows and columns have the same numbers.", "cross-table", "counts")
        return "cross-table"
    if not grid.named and (is_tallied(grid) or _is_counts(grid)):
        return "counts"
    return "raters-in-rows" if _has_raters_in_rows(grid) else "wide"


def _has_raters_in_rows(grid: Grid) -> bool:
    people = grid.first("annotator")
    down = [row[people or 0] for row in grid.body]
    across = grid.headings(index for index in grid.playing(None) if index)
    if grid.hints.annotator_column or not grid.named.isdisjoint(map(folded, down)):
        return True
    says_items = (
        grid.hints.item_column or grid.playing("text", "word") or mostly(ONE_PERSON, across)
    )
    if says_items or len(across) < 2 or not grid.is_distinct(people or 0):
        return False
    # Items have names too.
    if mostly(SENTENCE, across) or (people is not None and words(grid.header[people]) != "name"):
        return True
    is_wider = len(across) > max(len(down), 3) * (2 if grid.playing("item") else 1)
    if people is not None or is_wider or mostly(ONE_ITEM, across) or mostly(ONE_PERSON, down):
        raise _either(grid, "the annotators may be its rows or its columns.", "raters-in-rows")
    return False


def _either(grid: Grid, doubt: str, *layouts: Layout) -> UnclearTableError:
    return UnclearTableError(doubt, (replace(grid.hints, layout=x) for x in (*layouts, "wide")))


def crossing(grid: Grid) -> list[int]:
    return [index for index, role in grid.roles.items() if index and role != "count"]


def is_tallied(grid: Grid) -> bool:
    return {"item", "label", "count"} <= set(grid.roles.values()) and not grid.playing(None)


def category_columns(grid: Grid) -> list[int]:
    others = item_columns(grid) + grid.playing("count")
    numeric = [index for index in grid.roles if index not in others and grid.is_numeric(index)]
    free = [index for index in numeric if not grid.roles[index]]
    # A category may be called `date` or `person`, and then the rows add up only with it.
    return numeric if _add_up(grid, numeric) and not _add_up(grid, free) else free


def _add_up(grid: Grid, columns: list[int]) -> bool:
    """Whether four or more rows, not all alike, have one sum, but for the rounding of shares."""
    sums = list(map(sum, zip(*map(grid.numbers, columns), strict=True)))
    return len(sums) > 3 and max(sums) <= 1.03 * min(sums) and grid.variety(*columns) > 1


def _is_counts(grid: Grid) -> bool:
    columns = category_columns(grid)
    if len(columns) < 2 or mostly(ONE_PERSON, grid.headings(columns)):
        return False
    numbers, even = list(map(grid.numbers, columns)), _add_up(grid, columns)
    sums = list(map(sum, zip(*numbers, strict=True)))
    # Shares and percentages are asked about.
    if (even or all(map(is_category, grid.headings(columns)))) and 1.03 < max(sums) < 97:
        return True
    zeros = any("0" in grid.labels[index] for index in columns)
    # Counts share out a total, so one is high where another is low. Labels rise and fall together.
    opposed = pvariance(sums) < 0.7 * sum(map(pvariance, numbers)) and max(map(max, numbers)) > 1
    if even or any(map(is_category, grid.headings(columns))) or (opposed and zeros):
        doubt = f"the numbers under {grid.names(columns)} may be counts of votes, or labels."
        raise _either(grid, doubt, "counts")
    return False


def item_columns(grid: Grid) -> list[int]:
    """Those that together name an item that has one row. With none, each row is an item."""
    if usual := [i for i in grid.playing("item") if folded(grid.header[i]) not in grid.named]:
        return sorted(usual + grid.playing("document"))
    if folded(grid.header[0]) in grid.named or is_category(grid.header[0]):
        return []
    others = {label for column in grid.labels[1:] for label in column}
    is_own = grid.roles[0] in (None, "annotator", "document") and grid.is_distinct(0)
    return [0] if grid.roles[0] == "id" or (is_own and _is_apart(grid, 0, others)) else []


def annotator_columns(grid: Grid, naming: list[int]) -> list[int]:
    columns = [index for index in grid.playing(None, "annotator") if index not in naming]
    if grid.named:
        columns = [index for index in grid.roles if folded(grid.header[index]) in grid.named]
    given = {"", *(label for index in columns for label in grid.labels[index])}
    titled = grid.playing("item", "id")
    if columns and not titled and given.issuperset(map(likely_label, grid.headings(columns))):
        raise SynesthError(
            f"row {grid.header.number} holds votes, not headings. Add a row such as item,A,B,C above it."
        )
    for name, count in Counter(map(folded, grid.headings(columns))).items():
        if count > 1:
            raise SynesthError(f"two annotators are headed {name!r}. Rename one.")
    if not grid.named and len(columns) > 1:
        _check_annotators(grid, columns)
    return columns


def _check_annotators(grid: Grid, columns: list[int]) -> None:
    alike = _sharing_labels(grid, columns)
    people = [index for index in alike if not OUTCOME.search(words(grid.header[index]))]
    series = [i for i in people if IN_A_SERIES.fullmatch(words(grid.header[i]))]
    sure = [i for i in people if i in series or grid.roles[i]]
    if len(series) < 2:
        sure = [index for index in people if _agrees(grid, index, people)]
    if odd := grid.names(index for index in columns if index not in sure):
        teams = [team for team in (sure, people) if len(team) > 1] or [alike] * (len(alike) > 1)
        as_wide = [replace(grid.hints, annotators=grid.headings(team)) for team in teams]
        choices = [*(as_long(grid) if alike != columns else ()), *as_wide]
        raise UnclearTableError(f"it is not clear that {odd} holds an annotator's votes.", choices)


def _sharing_labels(grid: Grid, columns: list[int]) -> list[int]:
    """The largest group of columns that use the same labels."""
    sets = [set(grid.labels[index]) - {""} for index in columns]
    users = Counter(label for labels in sets for label in labels if not SENTENCE.match(label))
    core = {label for label, count in users.items() if count == max(users.values())}
    shared = {label for labels in sets if labels & core for label in labels if users[label] > 1}
    return [index for index in columns if not _is_apart(grid, index, shared)]


def _is_apart(grid: Grid, column: int, shared: set[str]) -> bool:
    foreign = [cell not in shared and not find_answer(cell) for cell in grid.labels[column] if cell]
    return 2 * sum(foreign) > len(foreign)


def _agrees(grid: Grid, column: int, people: list[int]) -> bool:
    """False if its Cohen's kappa with the others is under a third of a fair one among them."""
    first, *others = [grid.labels[index] for index in people if index != column][:4] or [[]]
    theirs, mine = _kappa(first, others), _kappa(grid.labels[column], [first, *others])
    return mine is None or theirs is None or theirs <= 0.3 or mine >= theirs / 3


def _kappa(labels: list[str], others: list[list[str]]) -> float | None:
    pairs = [pair for other in others for pair in zip(labels, other, strict=False) if all(pair)]
    if len(pairs) < 12 * max(len(others), 1):
        return None
    mine, theirs = (Counter(side) for side in zip(*pairs, strict=True))
    chance = sum(count * theirs[label] for label, count in mine.items()) / len(pairs) ** 2
    return (sum(a == b for a, b in pairs) / len(pairs) - chance) / (1 - chance or 1)


def as_long(grid: Grid) -> Iterator[Hints]:
    """The pairs of columns that could be item and annotator: each repeats, but never both."""
    people = grid.playing("annotator")
    columns = grid.repeating(None, "id", "item", "document", "text", "annotator")
    sizes = {index: grid.variety(index) for index in columns if grid.unit == "row"}
    for item, person in permutations(sizes, 2):
        fits = person in people if people else 1 < sizes[person] <= sizes[item]
        if fits and 0.7 * len(grid.body) >= sizes[item] and grid.is_distinct(item, person):
            names = grid.headings([item, person])
            yield replace(
                grid.hints, layout="long", item_column=names[0], annotator_column=names[1]
            )


def long_columns(grid: Grid) -> tuple[list[int], int, int]:
    """The items', the annotator's and the label's."""
    people = grid.playing("annotator")
    # A column with a new value in every row numbers the votes.
    ids = grid.repeating("item") or grid.playing("text")[:1] or grid.playing("item", "document")
    # Several that tell apart the same things, as an id and a name do, are one column.
    for name, columns in (("item", ids), ("annotator", people)):
        if not columns or grid.variety(*columns) > max(map(grid.variety, columns)):
            raise UnclearTableError(
                f"no one column says which {name} a vote has. Rename the right one, or delete the "
                f"wrong. The columns are {grid.names(grid.roles)}.",
                as_long(grid),
            )
    beside = ("document", "word") if grid.roles[ids[0]] == "text" else ("document",)
    naming = sorted({*ids, *grid.repeating(*beside)})
    others = [i for i in grid.playing("label", None) if not OUTCOME.search(words(grid.header[i]))]
    # Tools also export what an item came with, and what is known of each person.
    varying = [
        index
        for index in others
        if all(grid.variety(index, *key) > grid.variety(*key) for key in (naming, people))
    ]
    found = grid.playing("label") or [index for index in others if any(grid.labels[index])]
    if grid.hints.label_column or (len(found) == 1 and (found[0] in varying or not varying)):
        return naming, max(people, key=grid.variety), found[0]
    likely = sorted({*varying, *grid.playing("label")} or found or grid.playing("group"))
    doubt = f"the label may be in {grid.names(likely)}." if likely else "no column holds labels."
    raise UnclearTableError(
        doubt, (replace(grid.hints, label_column=h) for h in grid.headings(likely))
    )
