"""Further questions, and what they were asked of.

A *follow-up* is one question about one use. It has a row in `uses` and no occurrence, so that it
has items, votes and rulings as any use has, and yet counts in no figure on the main question.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from sqlalchemy import Connection, Select, exists, func, insert, select, update

from ...corpus.occurrences import text_hash
from ...corpus.questions import FurtherQuestion, choose_question, find_question
from ...corpus.scheme import Answer, Modality, Usage
from ...files.errors import SynesthError
from .. import tables
from ..engine import rows_among
from ..tables import follow_ups, items, known_items, question_items, questions
from ..texts import lexicons, uses

_ITS_ITEM = items.c.id == question_items.c.item_id


class FollowUp(NamedTuple):
    use_id: int
    question: FurtherQuestion

    @property
    def id(self) -> int:
        """Votes are stored under this: it can never change."""
        return int(text_hash(f"{self.use_id} {self.question.id}"), 16) >> 4


class Beside(NamedTuple):
    """An item that is asked in the task of a main item, and has no assignments of its own.

    One that was imported was asked so elsewhere, and is in nobody's task here.
    """

    main_item_id: int
    question: FurtherQuestion
    follows: frozenset[Answer]
    """The main answers that lead to it, under the current lexicon."""


def subject_of(use_id: int, question: FurtherQuestion | None) -> int:
    """The row of `uses` that holds this question's items, or with None the main one's."""
    return FollowUp(use_id, question).id if question else use_id


def load_all(connection: Connection) -> list[FurtherQuestion]:
    """Oldest first, retired or not."""
    return [
        replace(FurtherQuestion.from_json(row.definition), retired=row.retired, id=row.id)
        for row in connection.execute(select(questions).order_by(questions.c.id))
    ]


def _by_id(connection: Connection, rows: Sequence[object]) -> dict[int, FurtherQuestion]:
    """The questions, if there are any `rows` to need them."""
    return {question.id: question for question in load_all(connection)} if rows else {}


def named(connection: Connection, name: str) -> FurtherQuestion:
    return choose_question(load_all(connection), name)


def store(connection: Connection, question: FurtherQuestion) -> FurtherQuestion:
    """In place of one of the same name, unless that would change what its votes mean."""
    if old := find_question(load_all(connection), question.name):
        was_asked = connection.scalar(
            select(exists().where(question_items.c.question_id == old.id))
        )
        if was_asked and not old.asks_the_same(question):
            asked_of = f", of {' and '.join(old.when)} uses" * bool(old.when)
            raise SynesthError(
                f"{old.name} has been asked{asked_of}, with the answers {', '.join(old.answers)}. "
                "Only its text can change now. Give the new question another name."
            )
        question = replace(question, name=old.name) if was_asked else question
    values = {"definition": question.to_json(), "retired": question.retired}
    changed = update(questions).where(questions.c.id == old.id) if old else insert(questions)
    connection.execute(changed.values(values))
    return named(connection, question.name)


def follow_ups_among(connection: Connection, ids: Iterable[int]) -> dict[int, FollowUp]:
    """Those of these rows of `uses` that are follow-ups."""
    return _follow_ups(connection, "follow_up_id", ids)


def follow_ups_on(connection: Connection, use_ids: Iterable[int]) -> dict[int, FollowUp]:
    return _follow_ups(connection, "use_id", use_ids)


def _follow_ups(connection: Connection, column: str, ids: Iterable[int]) -> dict[int, FollowUp]:
    query = select(follow_ups).order_by(follow_ups.c.question_id)
    rows = rows_among(connection, query, follow_ups.c[column], ids)
    by_id = _by_id(connection, rows)
    return {row.follow_up_id: FollowUp(row.use_id, by_id[row.question_id]) for row in rows}


def add_follow_ups(connection: Connection, wanted: Iterable[FollowUp]) -> None:
    """Their uses must have a row already."""
    new = {follow_up.id: follow_up for follow_up in wanted}
    for stored in follow_ups_among(connection, new):
        del new[stored]
    if not new:
        return
    use = tables.uses
    found = rows_among(connection, select(use), use.c.id, {f.use_id for f in new.values()})
    shown = {row.id: row._asdict() for row in found}
    copies = [
        # Under the use's own public id, a text that is read again would be taken for this.
        shown[use_id] | {"id": n, "public_id": f"{shown[use_id]['public_id']} {question.id}"}
        for n, (use_id, question) in new.items()
    ]
    connection.execute(insert(use), copies)
    links = [
        {"follow_up_id": n, "use_id": f.use_id, "question_id": f.question.id}
        for n, f in new.items()
    ]
    connection.execute(insert(follow_ups), links)


def asked_in(connection: Connection, item_ids: Iterable[int]) -> dict[int, FurtherQuestion]:
    """By item, for those of them that ask a further question."""
    query = select(*question_items.c["item_id", "question_id"])
    rows = rows_among(connection, query, question_items.c.item_id, item_ids)
    by_id = _by_id(connection, rows)
    return {item_id: by_id[question_id] for item_id, question_id in rows}


def beside_among(connection: Connection, item_ids: Iterable[int]) -> dict[int, Beside]:
    """By item, those of these that are asked beside another."""
    return _beside(connection, select(question_items), "item_id", item_ids)


def beside_these(connection: Connection, main_item_ids: Iterable[int]) -> dict[int, Beside]:
    """By item, those that are asked in the task of any of these."""
    not_imported = select(question_items).join(items, _ITS_ITEM).where(items.c.asked.is_(None))
    return _beside(connection, not_imported, "beside_id", main_item_ids)


def main_items(connection: Connection, follow_up_ids: Iterable[int]) -> dict[int, dict[int, int]]:
    """By follow-up, each of its items that is asked beside a main item, with that one."""
    query = select(items.c.use_id, *question_items.c["item_id", "beside_id"])
    query = query.join_from(question_items, items, _ITS_ITEM).where(
        question_items.c.beside_id.is_not(None)
    )
    found: dict[int, dict[int, int]] = defaultdict(dict)
    for follow_up_id, item_id, main in rows_among(connection, query, items.c.use_id, follow_up_ids):
        found[follow_up_id][item_id] = main
    return found


def _beside(
    connection: Connection, query: Select[Any], column: str, ids: Iterable[int]
) -> dict[int, Beside]:
    query = query.where(question_items.c.beside_id.is_not(None)).order_by(question_items.c.item_id)
    rows = rows_among(connection, query, question_items.c[column], ids)
    by_id = _by_id(connection, rows)
    by_sense = {n for n, q in by_id.items() if {Usage.ORIGINAL, Usage.SYNESTHETIC} & {*q.when}}
    originals = _originals(connection, {r.beside_id for r in rows if r.question_id in by_sense})
    follows = {(n, m): q.follows(m) for n, q in by_id.items() for m in (*Modality, None)}
    return {
        item_id: Beside(main, by_id[n], follows[n, originals.get(main)])
        for item_id, n, main in rows
    }


def _originals(connection: Connection, item_ids: Collection[int]) -> Mapping[int, Modality]:
    """By item, the modality of its word, where the lexicon has that."""
    if not item_ids:
        return {}
    lexicon, known = lexicons.load(connection), known_items.c
    spelling = func.substr(known.text, known.start + 1, known.end - known.start)
    query = select(items.c.id, items.c.use_id, spelling).outerjoin(known_items)
    rows = rows_among(connection, query, items.c.id, item_ids)
    found = uses.load(connection, {row.use_id for row in rows} - {None}, lexicon, brief=True)
    entries = ((n, lexicon.find(found[use].word if use else word)) for n, use, word in rows)
    return {item_id: entry.modality for item_id, entry in entries if entry}
