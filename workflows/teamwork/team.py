"""Annotators: their accounts, desks and links."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from sqlalchemy import Connection

from ...annotate.sheets import handing_out
from ...annotate.studio import accounts
from ...annotate.studio.credentials import Credentials, new_password
from ...annotate.sync import desks
from ...annotate.sync.desks import Desk
from ...corpus.causes import Cause
from ...corpus.decisions import FILE, LEAD
from ...db.annotation import annotators, sheets
from ...db.annotation.annotators import Annotator, Role
from ...files.errors import SynesthError
from ...files.progress import Progress, silent
from ..project import Project, studio_folder
from .session import Session


@dataclass(frozen=True)
class Account:
    name: str
    role: str
    active: bool
    link: str | None
    login: str
    """Empty for someone who works offline."""
    password: str | None = field(repr=False)
    """None for an account that its owner made."""
    trainee: bool = False
    offline: bool = False
    workbook: str | None = None
    """The last that was written for someone who works offline."""


def enrol(
    project: Project, current: Session, name: str, role: Role, email: str | None = None
) -> Annotator:
    name, email = checked_name(name), email.strip().lower() if email else None
    if email and not re.fullmatch(r"[^@\s]+@[^@\s]+\.[^@\s]+", email):
        raise SynesthError(f"{email!r} is not an e-mail address. Correct it, or leave it out.")
    on_server = current.studio.user_ids()
    with current.database.write() as connection:
        check_role(connection, name, role)
        person = annotators.find_or_add(connection, name, role)
        taken = {
            other.email: other.name for other in with_accounts(connection) if other.id != person.id
        }
        if email and email in taken:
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
        person = annotators.set_offline(connection, person, False)
    seat(project, current, person)
    return person


def enrol_offline(connection: Connection, name: str, role: Role) -> Annotator:
    handing_out.check_name(name := checked_name(name))
    check_role(connection, name, role)
    person = annotators.find_or_add(connection, name, role)
    person = annotators.change(connection, person, email=person.email, active=True)
    return annotators.set_offline(connection, person, True)


def take_on(project: Project, current: Session, name: str, role: Role, offline: bool) -> Annotator:
    """Enrol them to work as they did before. `offline` says how, if they are new."""
    with current.database.write() as connection:
        known = annotators.find(connection, checked_name(name))
        if not current.server or (known.offline if known and known.is_enrolled else offline):
            return enrol_offline(connection, name, role)
    return enrol(project, current, name, role)


def check_role(connection: Connection, name: str, role: Role) -> None:
    if name.casefold() in (LEAD, FILE):
        raise SynesthError(
            f"The name {name} is reserved. Use another.", cause=Cause.UNFIT_NAME, name=name
        )
    if (person := annotators.find(connection, name)) and person.role is not role:
        raise SynesthError(
            f"{person.name} is already an {person.role}. Use another name as {role}.",
            cause=Cause.UNFIT_NAME,
            name=name,
        )


def seat(
    project: Project, current: Session, person: Annotator, progress: Progress = silent
) -> Desk:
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
    desks.refresh_screen(database, studio, desk, progress)
    return desk


def with_accounts(connection: Connection) -> list[Annotator]:
    return [person for person in annotators.load_all(connection) if person.is_enrolled]


def named(connection: Connection, names: Sequence[str]) -> list[Annotator]:
    known = {person.name.casefold(): person for person in with_accounts(connection)}
    for name in names:
        if name.casefold() not in known:
            choices = ", ".join(person.name for person in known.values()) or "none yet"
            raise SynesthError(
                f"There is no annotator {name!r}. The annotators are: {choices}.",
                cause=Cause.UNKNOWN_PERSON,
                name=name,
                names=choices,
            )
    return list(dict.fromkeys(known[name.casefold()] for name in names))


def account_of(connection: Connection, credentials: Credentials, person: Annotator) -> Account:
    if person.offline:
        book = sheets.latest_path(connection, person.id)
        return Account(
            person.name, person.role, person.active, None, "", None, person.trainee, True, book
        )
    projects, url = annotators.projects_of(connection, person), credentials.public_url
    link = desks.link(url, projects[0]) if projects and url else None
    login = str(person.email)
    password = credentials.passwords.get(login)
    return Account(person.name, person.role, person.active, link, login, password, person.trainee)


def checked_name(name: str) -> str:
    name = " ".join(name.split())
    if not name or len(name) > 60 or not name.isprintable():
        raise SynesthError(
            f"{name!r} cannot be a name. Use 1 to 60 printable characters.",
            cause=Cause.UNFIT_NAME,
            name=name,
        )
    return name
