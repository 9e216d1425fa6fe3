"""Someone who works on spreadsheets, and whose copies arrive late or out of order."""

from synesth_corpus import workflows
from tests.support.histories.checks import check_reported
from tests.support.histories.pulls import take_further_answers
from tests.support.histories.world import OFFLINE, SENTENCES
from tests.support.plain_rules import Word
from tests.support.workbooks import fill, rows_of


def join(world):
    workflows.add_annotators(world.project, [OFFLINE], offline=True)
    world.active[OFFLINE] = True


def use_workbook(world):
    """The next of three steps: fill in two copies, send the later one, or send the earlier one."""
    if world.copies:
        _pull(world, *world.copies.pop())
    else:
        _fill(world)
        if world.copies and world.rng.random() < 0.5:
            _pull(world, *world.copies.pop())


def _fill(world):
    waiting = {key: each for key, each in world.by_key.items() if OFFLINE in each[1].waiting}
    workflows.push(world.project, resend=True)
    if not waiting:
        return
    path, day = world.project.folder / "sheets" / f"{OFFLINE}.xlsx", next(world.clock)
    refs = {row["ref"].partition("-")[2]: row["ref"] for row in rows_of(path)}
    assert sorted(row["ref"].partition("-")[2] for row in rows_of(path)) == sorted(waiting)
    cells = {key: _columns(world, *waiting[key]) for key in waiting}
    first, corrected = (
        {key: {name: world.pick_answer(name != "answer") for name in cells[key]} for key in cells}
        for _ in range(2)
    )
    copies = [world.folder / f"{name}-{day}.xlsx" for name in ("monday", "tuesday")]
    for minutes, (said, copy) in enumerate(zip((first, corrected), copies, strict=True), 1):
        for column in {name for names in cells.values() for name in names}:
            by_ref = {refs[key]: row.get(column) for key, row in said.items()}
            path = fill(path, by_ref, copy, column, minutes, key="ref")
    world.tell([(waiting[key][0], row) for key, row in corrected.items()])
    counting = [(waiting[key][1], row) for key, row in corrected.items()]
    world.copies = list(zip(copies, ([], counting), strict=True))


def _columns(world, subject, item):
    """Those that are filled in, the row's own first."""
    further = [name for name in world.beside(item) if world.rng.random() < 0.85]
    return ["answer", *further] if subject in SENTENCES else [subject[1]]


def _pull(world, path, counting):
    world.tell(path.name)
    before = world.answers()
    for item, row in counting:
        if OFFLINE in item.waiting:
            item.votes[OFFLINE] = Word(OFFLINE, next(iter(row.values())), next(world.clock))
            take_further_answers(world, OFFLINE, item, row)
    check_reported(world, before, workflows.pull(world.project, [path]).overturned)
    world.tally["workbooks pulled" if counting else "older copies pulled"] += 1
