"""Sending disagreements to an adjudicator."""

from dataclasses import dataclass

from sqlalchemy import Connection

from ...corpus.decisions import Ballot, standing
from ...db import ballots, settings
from ..shared.collecting import pull_in_session
from ..shared.project import Project
from ..shared.referring import refer
from ..shared.session import session
from ..shared.team import Account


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


def disputed_items(connection: Connection) -> list[int]:
    found = []
    for by_item in ballots.load(connection).values():
        current: Ballot = standing(list(by_item.values()))
        latest = max(by_item)
        # One that has been asked again may yet be settled that way.
        if current is by_item[latest] and current.disputed:
            found.append(latest)
    return found
