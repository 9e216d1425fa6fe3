"""Items with known answers. They stand apart from the corpus, so that no statistic counts them."""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import Connection, insert, select, update

from ...corpus.labelled.known_items import KnownItem
from ...corpus.occurrences import mark
from ...corpus.scheme import Answer
from ..engine import rows_among
from ..tables import items, known_items, rounds, votes
from .rounds import Kind


@dataclass(frozen=True)
class KnownItemRow:
    id: int
    item: KnownItem
    model_labelled: bool
    retired: bool = False
    """It is sent no more, and stays for the scores of those who answered it."""


def load(connection: Connection) -> list[KnownItemRow]:
    return [
        KnownItemRow(
            row.id,
            KnownItem(
                row.text, row.start, row.end, Answer(row.answer), row.note, row.before, row.after
            ),
            row.model_labelled,
            row.retired,
        )
        for row in connection.execute(select(known_items).order_by(known_items.c.id))
    ]


def sentences_of(connection: Connection, item_ids: Sequence[int]) -> dict[int, str]:
    """Those of the items that are known ones, with their word marked."""
    query = select(items.c.id, *known_items.c["text", "start", "end"]).join(known_items)
    return {n: mark(*shown) for n, *shown in rows_among(connection, query, items.c.id, item_ids)}


def disclosed(connection: Connection) -> list[KnownItem]:
    """Those whose answers annotators learn: the lead's, and those of the sample once sent."""
    sent = set(connection.scalars(select(items.c.known_item_id).distinct()))
    return [s.item for s in load(connection) if s.id in sent or not (s.model_labelled or s.retired)]


def answered_in_training(connection: Connection, annotator_id: int) -> dict[str, int]:
    """The round of each item, by key, that this person has met in a qualification round."""
    query = select(items.c.key, rounds.c.number).select_from(votes.join(items).join(rounds))
    query = query.where(votes.c.annotator_id == annotator_id, rounds.c.kind == Kind.QUALIFICATION)
    return {row.key: row.number for row in connection.execute(query)}


def retire_the_leads(connection: Connection) -> None:
    connection.execute(
        update(known_items).where(~known_items.c.model_labelled).values(retired=True)
    )


def store(connection: Connection, new: list[KnownItem], model_labelled: bool) -> None:
    """Add the items. One that is already here takes the new answer, and is scored by it."""
    ids = {(s.item.text, s.item.start, s.item.end): s.id for s in load(connection)}
    for item in new:
        values = {
            "text": item.text,
            "start": item.start,
            "end": item.end,
            "answer": item.answer,
            "note": item.note,
            "before": item.before,
            "after": item.after,
            "model_labelled": model_labelled,
            "retired": False,
        }
        if row_id := ids.get((item.text, item.start, item.end)):
            connection.execute(update(known_items).where(known_items.c.id == row_id).values(values))
        else:
            connection.execute(insert(known_items).values(values))
