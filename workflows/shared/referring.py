"""Putting items before the adjudicator."""

from sqlalchemy import Connection

from ...annotate.sync import delivery
from ...db import backups, rounds
from ...db.annotators import Annotator, Role
from .project import Project, backups_folder
from .session import Session
from .team import Account, account_of, enrol, seat, with_accounts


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


def _assign(connection: Connection, person: Annotator, item_ids: list[int]) -> bool:
    theirs = {a.item_id for a in rounds.load_assignments(connection) if a.annotator_id == person.id}
    fresh = [item_id for item_id in item_ids if item_id not in theirs]
    rounds.assign(connection, person.id, fresh)
    rounds.set_state(connection, person.id, item_ids, rounds.State.OPEN)
    return bool(fresh)
