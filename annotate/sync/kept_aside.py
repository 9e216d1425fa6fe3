"""The answers that came back and do not count, from Label Studio and from workbooks."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from sqlalchemy import Connection

from ...db.annotation import known, rounds, sheets, votes
from ..sheets import archive
from ..sheets.copies import Held
from ..studio.annotations import read_task

_NO_ITEM = 0


@dataclass(frozen=True)
class Uncounted:
    annotator: str
    """In whose project or workbook it was found."""
    answer: str | None
    """None for a skip, and for what is no answer."""
    reason: str
    workbook: str | None = None
    """The file, if pulling it again with `annotator` or `force` can make the answer count."""
    sentence: str | None = None
    """That of a known item."""
    as_of: int = 0
    """With a `workbook`, where the log of votes ended, for `pull(seen=)`."""


def by_use(connection: Connection, backups: Path) -> dict[int, list[Uncounted]]:
    kept, found = _uncounted(connection, backups), defaultdict(list)
    use_of = rounds.uses_of(connection, [item_id for item_id, _ in kept])
    for item_id, each in kept:
        if item_id in use_of:
            found[use_of[item_id]].append(each)
    return dict(found)


def of_no_use(connection: Connection, backups: Path) -> list[Uncounted]:
    """Those on known items, and on tasks that the project did not send."""
    kept = _uncounted(connection, backups)
    sentences = known.sentences_of(connection, [item_id for item_id, _ in kept])
    return [
        replace(each, sentence=sentences.get(item_id))
        for item_id, each in kept
        if item_id in sentences or item_id == _NO_ITEM
    ]


def _uncounted(connection: Connection, backups: Path) -> list[tuple[int, Uncounted]]:
    """Oldest first, without those that have since become that person's vote."""
    kept = list(dict.fromkeys([*_from_studio(connection), *_from_workbooks(connection, backups)]))
    said = votes.standing_on(connection, [item_id for item_id, _ in kept])
    return [
        (item_id, each)
        for item_id, each in kept
        if not ((vote := said[item_id].get(each.annotator)) and vote.answer == each.answer)
    ]


def _from_studio(connection: Connection) -> Iterator[tuple[int, Uncounted]]:
    tasks = [
        (name, stray.reason, read_task(stray.content | _as_task(stray)))
        for name, stray in votes.strays(connection)
    ]
    item_of = rounds.items_by_key(connection, [task.key for *_, task in tasks])
    for name, reason, task in tasks:
        yield item_of.get(task.key, _NO_ITEM), Uncounted(name, task.annotations[0].answer, reason)


def _as_task(stray: votes.StrayAnswer) -> dict[str, object]:
    task, annotation = stray.content["task"], stray.content["annotation"]
    return {"id": task, "updated_at": stray.cast_at, "annotations": [annotation]}


def _from_workbooks(connection: Connection, backups: Path) -> Iterator[tuple[int, Uncounted]]:
    as_of = votes.mark(connection)
    for name, copy in sheets.with_refusals(connection):
        file = archive.locate(copy, backups)
        for item_id, (answer, _, refusal) in copy.entries.items():
            if refusal:
                workbook = str(file) if file and refusal in set(Held) else None
                yield item_id, Uncounted(name, answer, refusal, workbook, as_of=as_of)
