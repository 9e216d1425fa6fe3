"""Annotators: their accounts, their links, and what happens when one leaves."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from sqlalchemy import Connection

from ..annotate import delivery, desks, workloads
from ..annotate.desks import Desk
from ..annotate.studio import accounts
from ..annotate.studio.credentials import Credentials, new_password
from ..corpus.errors import SynesthError
from ..db import annotators, rounds
from ..db.annotators import Annotator, Role
from ..db.rounds import Kind, State
from .project import Project, open_database, studio_folder
from .pulling import pull_in_session
from .serving import Session, session

_DEFAULT_NAMES = ("annotator1", "annotator2", "annotator3")


@dataclass(frozen=True)
class Account:
    name: str
    role: str
    active: bool
    link: str | None
    login: str
    password: str | None = field(repr=False)
    """None for an account that its owner made."""


@dataclass(frozen=True)
class Handover:
    annotator: str
    passed_on: int
    cancelled: int
    replacement: Account | None


def add_annotators(
    project: Project, names: Sequence[str] = (), *, email: str | None = None
) -> list[Account]:
    """Give each an account, a standing project and its link. With no names, add three."""
    names = [names] if isinstance(names, str) else names
    if email and len(names) != 1:
        raise SynesthError("--email belongs to one person. Add them one at a time.")
    checked = list(dict.fromkeys(map(_checked_name, names or _DEFAULT_NAMES)))
    with session(project, create=True) as current:
        people = [enrol(project, current, name, Role.ANNOTATOR, email) for name in checked]
        with current.database.read() as connection:
            return [account_of(connection, current.credentials, person) for person in people]


def list_annotators(project: Project) -> list[Account]:
    """Everyone's link, login and password."""
    credentials = Credentials.load(studio_folder(project))
    with open_database(project).read() as connection:
        return [account_of(connection, credentials, person) for person in with_accounts(connection)]


def retire_annotator(project: Project, name: str, *, replacement: str | None = None) -> Handover:
    """Keep their votes, ask them no more, and pass what they left open to `replacement`."""
    with session(project) as current:
        with current.database.read() as connection:
            (leaver,) = named(connection, [name])
        if replacement and _checked_name(replacement).casefold() == leaver.name.casefold():
            raise SynesthError(f"{leaver.name} cannot replace themselves. Name someone else.")
        # What they answered last must not be asked of someone else as well.
        pull_in_session(project, current, full=True)
        successor = enrol(project, current, replacement, leaver.role) if replacement else None
        with current.database.write() as connection:
            passed, cancelled = _hand_over(connection, leaver, successor)
            annotators.change(connection, leaver, email=leaver.email, active=False)
        if desk := desks.find_desk(current.database, current.studio, leaver):
            delivery.deliver(current.database, current.studio, desk)
        if successor is None:
            return Handover(leaver.name, passed, cancelled, None)
        delivery.deliver(current.database, current.studio, seat(project, current, successor))
        with current.database.read() as connection:
            account = account_of(connection, current.credentials, successor)
        return Handover(leaver.name, passed, cancelled, account)


def enrol(
    project: Project, current: Session, name: str, role: Role, email: str | None = None
) -> Annotator:
    name, email = _checked_name(name), email.strip().lower() if email else None
    if email and not re.fullmatch(r"[^@\s]+@[^@\s]+\.[^@\s]+", email):
        raise SynesthError(f"{email!r} is not an e-mail address. Correct it, or leave it out.")
    on_server = current.studio.user_ids()
    with current.database.write() as connection:
        person = annotators.find_or_add(connection, name, role)
        taken = {
            other.email: other.name for other in with_accounts(connection) if other.id != person.id
        }
        if person.role is not role:
            raise SynesthError(
                f"{person.name} is already an {person.role}. Use another name as {role}."
            )
        if email in taken:
            raise SynesthError(
                f"{email} is the login of {taken[email]}. Each person needs their own."
            )
        if (
            email
            and person.email not in (None, email)
            and annotators.projects_of(connection, person)
        ):
            raise SynesthError(
                f"{person.name} already logs in as {person.email}. Leave out --email."
            )
        login = email or person.email or accounts.new_login(name, {*on_server, *map(str, taken)})
        person = annotators.change(connection, person, email=login, active=True)
    seat(project, current, person)
    return person


def seat(project: Project, current: Session, person: Annotator) -> Desk:
    """Their desk, made again with the same login if the server has lost it."""
    database, studio, login = current.database, current.studio, str(person.email)
    desk = desks.find_desk(database, studio, person)
    if desk is None:
        if login not in studio.user_ids():
            # Saved first: an account whose password we lost would be of no use to anyone.
            password = current.credentials.passwords.setdefault(login, new_password())
            current.credentials.save(studio_folder(project))
            accounts.sign_up(studio, login, password)
        if (user_id := studio.user_ids().get(login)) is None:
            raise SynesthError(f"{login} is not in the token's organisation. Invite them to it.")
        desk = desks.open_desk(database, studio, person, user_id)
    desks.refresh_screen(database, studio, desk)
    return desk


def with_accounts(connection: Connection) -> list[Annotator]:
    return [person for person in annotators.load_all(connection) if person.email]


def named(connection: Connection, names: Sequence[str]) -> list[Annotator]:
    known = {person.name.casefold(): person for person in with_accounts(connection)}
    for name in names:
        if name.casefold() not in known:
            choices = ", ".join(person.name for person in known.values()) or "none yet"
            raise SynesthError(f"There is no annotator {name!r}. The annotators are: {choices}.")
    return list(dict.fromkeys(known[name.casefold()] for name in names))


def account_of(connection: Connection, credentials: Credentials, person: Annotator) -> Account:
    projects, url = annotators.projects_of(connection, person), credentials.public_url
    link = desks.link(url, projects[0]) if projects and url else None
    login = str(person.email)
    return Account(
        person.name, person.role, person.active, link, login, credentials.passwords.get(login)
    )


def _hand_over(
    connection: Connection, leaver: Annotator, successor: Annotator | None
) -> tuple[int, int]:
    labelling = {r.id for r in rounds.load_all(connection) if r.kind is not Kind.QUALIFICATION}
    left = [a for a in workloads.unanswered(connection) if a.annotator_id == leaver.id]
    passed = []
    if successor:
        # Nobody votes twice on an item.
        theirs = {
            a.item_id for a in rounds.load_assignments(connection) if a.annotator_id == successor.id
        }
        passed = [a.item_id for a in left if a.round_id in labelling and a.item_id not in theirs]
        rounds.assign(connection, successor.id, passed)
    rounds.set_state(connection, leaver.id, [a.item_id for a in left], State.CANCELLED)
    rounds.set_state(connection, leaver.id, passed, State.PASSED_ON)
    return len(passed), len(left) - len(passed)


def _checked_name(name: str) -> str:
    name = " ".join(name.split())
    if not name or len(name) > 60 or not name.isprintable():
        raise SynesthError(f"{name!r} cannot be a name. Use 1 to 60 printable characters.")
    return name
