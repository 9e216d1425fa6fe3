"""The answers that came back and do not count, from Label Studio and from workbooks."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from sqlalchemy import Connection

from ...db.annotation import rounds, sheets, votes
from ..sheets import archive
from ..sheets.copies import Held
from ..studio.annotations import read_task


@dataclass(frozen=True)
class Uncounted:
    annotator: str
    """In whose project or workbook it was found."""
    answer: str | None
    """None for a skip, and for what is no answer."""
    reason: str
    workbook: str | None = None
    """The file, if pulling it again with `annotator` or `force` can make the answer count."""


def by_use(connection: Connection, backups: Path) -> dict[int, list[Uncounted]]:
    """Oldest first, without those that have since become that person's vote."""
    kept = list(dict.fromkeys([*_from_studio(connection), *_from_workbooks(connection, backups)]))
    item_ids = [item_id for item_id, _ in kept]
    use_of, said = rounds.uses_of(connection, item_ids), votes.standing_on(connection, item_ids)
    found = defaultdict(list)
    for item_id, each in kept:
        vote = said[item_id].get(each.annotator)
        if item_id in use_of and not (vote and vote.answer == each.answer):
            found[use_of[item_id]].append(each)
    return dict(found)


def _from_studio(connection: Connection) -> Iterator[tuple[int, Uncounted]]:
    tasks = [
        (name, stray.reason, read_task(stray.content | _as_task(stray)))
        for name, stray in votes.strays(connection)
    ]
    item_of = rounds.items_by_key(connection, [task.key for *_, task in tasks])
    for name, reason, task in tasks:
        if task.key in item_of:
            yield item_of[task.key], Uncounted(name, task.annotations[0].answer, reason)


def _as_task(stray: votes.StrayAnswer) -> dict[str, object]:
    task, annotation = stray.content["task"], stray.content["annotation"]
    return {"id": task, "updated_at": stray.cast_at, "annotations": [annotation]}


def _from_workbooks(connection: Connection, backups: Path) -> Iterator[tuple[int, Uncounted]]:
    for name, copy in sheets.with_refusals(connection):
        file = archive.locate(copy, backups)
        for item_id, (answer, _, refusal) in copy.entries.items():
            if refusal:
                workbook = str(file) if file and refusal in set(Held) else None
                yield item_id, Uncounted(name, answer, refusal, workbook)
