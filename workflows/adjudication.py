"""Sending disagreements to an adjudicator."""

from dataclasses import dataclass

from sqlalchemy import Connection

from ..annotate import delivery
from ..corpus.decisions import Ballot, standing
from ..db import backups, ballots, rounds, settings
from ..db.annotators import Annotator, Role
from .project import Project, backups_folder
from .pulling import pull_in_session
from .serving import Session, session
from .team import Account, account_of, enrol, seat, with_accounts


@dataclass(frozen=True)
class Adjudication:
    disputed: int
    """Items that wait for a ruling, whether they were sent now or earlier."""
    sent: int
    majority_stands: bool
    account: Account | None


def adjudicate(
    project: Project, *, majority_stands: bool | None = None, name: str | None = None
) -> Adjudication:
    """Pull, then send the disputed items to the adjudicator. The next pull stores the rulings.

    With `majority_stands` false, two against one is disputed too. The choice is remembered.
    """
    with session(project) as current:
        pull_in_session(project, current)
        with current.database.write() as connection:
            if majority_stands is not None:
                settings.set_majority_stands(connection, majority_stands)
            stands, disputed = settings.majority_stands(connection), disputed_items(connection)
        sent, account = refer(project, current, disputed, name)
    return Adjudication(len(disputed), sent, stands, account)


def refer(
    project: Project, current: Session, item_ids: list[int], name: str | None = None
) -> tuple[int, Account | None]:
    """Put items before the adjudicator. Returns how many tasks that took, and the account."""
    with current.database.read() as connection:
        sitting = [p for p in with_accounts(connection) if p.role is Role.ADJUDICATOR and p.active]
    if not (item_ids or sitting or name):
        return 0, None
    name = name or (sitting[-1].name if sitting else "adjudicator")
    person = enrol(project, current, name, Role.ADJUDICATOR)
    with current.database.write() as connection:
        if _assign(connection, person, item_ids):
            backups.write(connection, backups_folder(project))
    sent = delivery.deliver(current.database, current.studio, seat(project, current, person))
    with current.database.read() as connection:
        return sent, account_of(connection, current.credentials, person)


def disputed_items(connection: Connection) -> list[int]:
    found = []
    for by_item in ballots.load(connection).values():
        current: Ballot = standing(list(by_item.values()))
        latest = max(by_item)
        # One that has been asked again may yet be settled that way.
        if current is by_item[latest] and current.disputed:
            found.append(latest)
    return found


def _assign(connection: Connection, person: Annotator, item_ids: list[int]) -> bool:
    theirs = {a.item_id for a in rounds.load_assignments(connection) if a.annotator_id == person.id}
    fresh = [item_id for item_id in item_ids if item_id not in theirs]
    rounds.assign(connection, person.id, fresh)
    rounds.set_state(connection, person.id, item_ids, rounds.State.OPEN)
    return bool(fresh)
