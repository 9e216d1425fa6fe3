"""Adding annotators, and what happens when one leaves."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from pathlib import Path

from sqlalchemy import Connection

from ...annotate.sheets import handing_out
from ...annotate.studio import guarding
from ...annotate.studio.credentials import Credentials, new_password
from ...annotate.sync import referrals
from ...corpus.causes import Cause
from ...db.annotation import annotators, rounds, votes
from ...db.annotation.annotators import Annotator, Role
from ...db.annotation.rounds import Kind, State
from ...db.releases import backups
from ...files.errors import SynesthError
from ..arguments import lenient
from ..project import Project, backups_folder, open_database, studio_folder
from ..teamwork import workbooks
from ..teamwork.collecting import Pull, pull_in_session
from ..teamwork.sending import send
from ..teamwork.session import session
from ..teamwork.team import (
    Account,
    account_of,
    checked_name,
    enrol,
    enrol_offline,
    named,
    seat,
    take_on,
    with_accounts,
)

_DEFAULT_NAMES = ("annotator1", "annotator2", "annotator3")


@dataclass(frozen=True)
class Handover:
    annotator: str
    passed_on: int
    cancelled: int
    replacement: Account | None
    pull: Pull | None = None


@lenient
def add_annotators(
    project: Project, names: Sequence[str] = (), *, email: str | None = None, offline: bool = False
) -> list[Account]:
    """Give each an account, a standing project and its link. With no names, add three.

    People who are `offline` get workbooks instead, and need no server.
    """
    if email and offline:
        raise SynesthError("Someone who works offline has no login. Leave out --email.")
    if email and len(names) != 1:
        raise SynesthError("--email belongs to one person. Add them one at a time.")
    checked = list(dict.fromkeys(map(checked_name, names or _DEFAULT_NAMES)))
    with session(project, create=True, online=not offline) as current:
        with current.database.write() as connection:
            _check_moves(connection, checked, offline)
            people = [enrol_offline(connection, n, Role.ANNOTATOR) for n in checked if offline]
        people = people or [enrol(project, current, n, Role.ANNOTATOR, email) for n in checked]
        with current.database.read() as connection:
            return [account_of(connection, current.credentials, person) for person in people]


def _check_moves(connection: Connection, names: Sequence[str], offline: bool) -> None:
    """An answer to a task that stayed behind would never be pulled."""
    busy = {assignment.annotator_id for assignment in votes.unanswered(connection)}
    for person in filter(None, (annotators.find(connection, name) for name in names)):
        if person.offline != offline and person.id in busy:
            where = "a workbook" if person.offline else "Label Studio"
            raise SynesthError(
                f"{person.name} still has tasks in {where}. Pull their answers first, or take the "
                "tasks back with `synesth-corpus cancel ROUND --annotator NAME`.",
                cause=Cause.STILL_HAS_TASKS,
                name=person.name,
            )


def list_annotators(project: Project) -> list[Account]:
    """Everyone's link, login and password."""
    credentials = Credentials.load(studio_folder(project))
    with open_database(project).read() as connection:
        return [account_of(connection, credentials, person) for person in with_accounts(connection)]


def workbook_of(project: Project, name: str) -> Path:
    """The file to give someone who works offline, wherever the project's folder has been moved."""
    with open_database(project).read() as connection:
        (person,) = named(connection, [name])
        path = handing_out.path_for(workbooks.last_folder(project, connection), person)
    if not (person.offline and path.is_file()):
        raise SynesthError(
            f"There is no workbook at {path}. `synesth-corpus push --resend` writes what is unanswered.",
            cause=Cause.WORKBOOK_GONE,
        )
    return path


@lenient
def admit_annotators(project: Project, names: Sequence[str]) -> list[Account]:
    """Let trainees join the panel, from the next round on."""
    credentials = Credentials.load(studio_folder(project))
    with open_database(project).write() as connection:
        people = named(connection, names)
        if unfit := [p.name for p in people if not p.active or p.role is not Role.ANNOTATOR]:
            raise SynesthError(f"{unfit[0]} is not an active annotator. See `annotator list`.")
        annotators.set_trainees(connection, people, False)
        return [account_of(connection, credentials, person) for person in named(connection, names)]


def reset_password(project: Project, name: str) -> Account:
    """Give them a new password, and log them out everywhere."""
    with session(project) as current:
        with current.database.read() as connection:
            (person,) = named(connection, [name])
        if person.offline or not person.active:
            why = "works on spreadsheets" if person.active else "is retired"
            raise SynesthError(f"{person.name} {why}, and so needs no password.")
        login, password = str(person.email), new_password()
        if current.guard is None or login in current.guard.leads:
            raise SynesthError(
                f"Only whoever runs {current.studio.url} can reset the password of {login}, with "
                "`label-studio reset_password`."
            )
        seat(project, current, person)
        guarding.set_password(current.studio, login, password)
        current.credentials.passwords[login] = password
        current.credentials.save(studio_folder(project))
        with current.database.read() as connection:
            return account_of(connection, current.credentials, person)


def retire_annotator(
    project: Project, name: str, *, replacement: str | None = None, new: bool = False
) -> Handover:
    """Keep their votes, shut them out, and pass what they left open to `replacement`.

    A replacement who is unknown is added. If their name is nearly someone else's, say `new`.
    """
    with session(project) as current:
        with current.database.read() as connection:
            (leaver,) = named(connection, [name])
            if replacement:
                _check_replacement(connection, leaver, checked_name(replacement), new)
        # What they answered last must not be asked of someone else as well.
        pulled = pull_in_session(project, current, full=True)
        successor = (
            take_on(project, current, replacement, leaver.role, leaver.offline)
            if replacement
            else None
        )
        with current.database.write() as connection:
            passed, cancelled = _hand_over(connection, leaver, successor)
            leaver = annotators.change(connection, leaver, email=leaver.email, active=False)
            if successor and not leaver.trainee:
                annotators.set_trainees(connection, [successor], False)
                (successor,) = named(connection, [successor.name])
            referrals.retract(connection)
            if passed or cancelled:
                backups.write(connection, backups_folder(project))
        send(project, current, leaver)
        if successor is None:
            return Handover(leaver.name, passed, cancelled, None, pulled)
        send(project, current, successor)
        with current.database.read() as connection:
            account = account_of(connection, current.credentials, successor)
        return Handover(leaver.name, passed, cancelled, account, pulled)


def _check_replacement(connection: Connection, leaver: Annotator, name: str, new: bool) -> None:
    if name.casefold() == leaver.name.casefold():
        raise SynesthError(
            f"{leaver.name} cannot replace themselves. Name someone else.",
            cause=Cause.OWN_REPLACEMENT,
        )
    names = [person.name for person in annotators.load_all(connection)]
    if not (new or annotators.find(connection, name)) and (meant := _mistyped(name, names)):
        raise SynesthError(
            f"There is no annotator {name!r}. Did you mean {' or '.join(meant)}? If {name} is "
            "someone new, give the same command with --new.",
            cause=Cause.MISTYPED_NAME,
            name=name,
            names=", ".join(meant),
        )


def _mistyped(given: str, names: Sequence[str]) -> list[str]:
    """The names that it may be a slip for. The next of a numbered series is no slip."""
    given, by_folded = given.casefold(), {name.casefold(): name for name in names}
    numbered = re.fullmatch(r"(.*?)(\d+)", given)
    if numbered and f"{numbered[1]}{int(numbered[2]) - 1}" in by_folded:
        return []
    # A slip in a name of two characters leaves only half of it.
    least = 0.5 if len(given) == 2 else 0.65
    return [n for key, n in by_folded.items() if SequenceMatcher(None, given, key).ratio() >= least]


def _hand_over(
    connection: Connection, leaver: Annotator, successor: Annotator | None
) -> tuple[int, int]:
    labelling = {r.id for r in rounds.load_all(connection) if r.kind is not Kind.QUALIFICATION}
    unanswered = votes.unanswered(connection)
    left = [a for a in unanswered if a.annotator_id == leaver.id]
    passed = []
    if successor:
        # Nobody votes twice on an item, or has one sentence waiting twice.
        theirs = votes.responded(connection, successor.id, [a.item_id for a in left])
        waiting = [a for a in unanswered if a.annotator_id == successor.id]
        theirs |= {a.item_id for a in waiting}
        busy = {a.use_id for a in waiting} - {None}
        passed = [
            a.item_id
            for a in left
            if a.round_id in labelling and a.item_id not in theirs and a.use_id not in busy
        ]
        doubts = rounds.doubts(connection) if successor.role is Role.ADJUDICATOR else {}
        rounds.reopen(connection, successor.id, {item: doubts.get(item) for item in passed})
    rounds.set_state(connection, leaver.id, [a.item_id for a in left], State.CANCELLED)
    rounds.set_state(connection, leaver.id, passed, State.PASSED_ON)
    return len(passed), len(left) - len(passed)
