"""Putting back, from a workbook's own rows, the questions that a restored database has lost."""

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import Connection

from ...corpus.names import printable
from ...corpus.occurrences import use_number
from ...corpus.questions import FurtherQuestion, find_question
from ...db.annotation import annotators, known, questions, rounds, sheets
from ...db.annotation.annotators import Annotator, Role
from ...db.annotation.rounds import Kind, NewItem, Reason
from ...db.texts import search, uses
from ...files.errors import SynesthError
from .cells import ASKS, REF, asked_names, parse_choice, parse_ref
from .reading import ReturnedFile


class _Span(NamedTuple):
    text: str
    start: int
    end: int


def recover(connection: Connection, file: ReturnedFile, person: Annotator, shown: int) -> None:
    """Make its rows known, as this person's. `shown` is the id of the guidelines to record.

    A row whose sentence is in none of the texts stays unknown.
    """
    rows = {keys: cells for _, cells, _ in file.rows if (keys := parse_ref(cells[REF]))}
    item_of = rounds.items_by_key(connection, [item_key for _, item_key in rows])
    lost = {key: cells for (_, key), cells in rows.items() if key not in item_of}
    # An adjudicator's questions come back with the annotators' votes.
    if lost and person.role is Role.ANNOTATOR:
        item_of |= _ask_again(connection, lost, person)
    issued = sheets.load_all(connection)
    for sheet_key in sorted({key for key, _ in rows}):
        found = {
            item_of[i]: cells for (s, i), cells in rows.items() if s == sheet_key and i in item_of
        }
        if found and sheet_key not in issued:
            told = {n: cells["votes"] for n, cells in found.items() if cells.get("votes")}
            sheets.add(
                connection, sheet_key, person.id, shown, printable(file.path.resolve()), told
            )
        owner = issued[sheet_key].annotator_id if sheet_key in issued else person.id
        asked = {question.item_id for question in rounds.questions(connection, owner).values()}
        rounds.assign(connection, owner, (item_id for item_id in found if item_id not in asked))


def _ask_again(
    connection: Connection, lost: dict[str, dict[str, str]], person: Annotator
) -> dict[str, int]:
    """A new round for each that the rows name. Returns the items' ids by key."""
    readings = {key: _readings(cells.get("sentence", "")) for key, cells in lost.items()}
    occurrences = uses.representatives(connection, {n for each in readings.values() for n in each})
    told = set(map(use_number, known.disclosed(connection)))
    keys = {n: row.id for row in known.load(connection) if (n := use_number(row.item)) in told}
    by_round, further = defaultdict(list), questions.load_all(connection)
    for key, cells in lost.items():
        alone = _asked_alone(further, cells)
        use = next((n for n in readings[key] if n in keys or n in occurrences), 0)
        if use in keys:
            item = NewItem(Reason.KNOWN, known_item_id=keys[use], key=key)
        elif use:
            guess = parse_choice(cells["suggestion"]) if cells.get("suggestion") else None
            # How it was drawn is lost, so it must not pass for part of a sample.
            item = NewItem(
                Reason.IMPORTED,
                occurrences[use],
                prediction=guess,
                prediction_shown=bool(guess),
                key=key,
                question=alone,
            )
        elif None in search.searched_with(connection):
            raise SynesthError(
                "The backup did not hold this workbook's sentences. Run `synesth-corpus extract` "
                "again on each corpus, and then this command again."
            )
        else:
            continue
        by_round[cells.get("round")].append(item)
    # Asked of the whole panel, or the first workbook to come back would decide alone.
    people = [p for p in annotators.load_all(connection) if p.active and p.role is Role.ANNOTATOR]
    panel = [p for p in people if not (p.trainee or p.id == person.id)]
    was_cut_off, found = rounds.is_cut_off(connection), dict[str, int]()
    for items in by_round.values():
        item_ids = rounds.add(connection, Kind.LABELLING, items)
        for colleague in panel:
            rounds.assign(connection, colleague.id, item_ids)
        found |= {str(item.key): n for item, n in zip(items, item_ids, strict=True)}
    if not was_cut_off and all(colleague.offline for colleague in panel):
        rounds.mark_delivered(connection)
    return found


def _asked_alone(
    further: Sequence[FurtherQuestion], cells: dict[str, str]
) -> FurtherQuestion | None:
    """The further question that the row asks instead of the main one. All of its must be known."""
    names, active = asked_names(cells.get(ASKS) or "answer"), [q for q in further if not q.retired]
    if lost := [name for name in names if name != "answer" and not find_question(active, name)]:
        raise SynesthError(
            f"The workbook asks the question {lost[0]}, which the restored backup does not. Add it "
            "as it was with `synesth-corpus question add`, and then run this command again."
        )
    return find_question(active, names[0])


def _readings(sentence: str) -> list[int]:
    """The use that each pair of brackets would mark, since a sentence may have some of its own."""
    marks = re.finditer("【([^【】]+)】", sentence)
    texts = ((sentence[: m.start()] + m[1] + sentence[m.end() :], m.start(), m[1]) for m in marks)
    return [use_number(_Span(text, start, start + len(word))) for text, start, word in texts]
