"""Storing what the annotators have answered, as `pull` does and other commands do first."""

from dataclasses import dataclass

from ...annotate.sync import collecting, delivery, desks
from ...annotate.sync.collecting import Collected, Listing
from ...corpus.progress import Progress, silent
from ...db import annotators, backups, rounds
from ...db.engine import Database
from .project import Project, backups_folder
from .session import Session


@dataclass(frozen=True)
class Pull:
    votes: int
    """New and changed answers."""
    annotators: list[Collected]
    missing_projects: list[str]
    """People whose project is not on the server. Their stored votes stand."""
    backup: str | None


def pull_in_session(
    project: Project,
    current: Session,
    full: bool = False,
    confirm_withdrawals: bool = False,
    progress: Progress = silent,
) -> Pull:
    database, studio = current.database, current.studio
    with database.read() as connection:
        people = [person for person in annotators.load_all(connection) if person.email]
    listings, missing = [], []
    for done, person in enumerate(people):
        progress("Pulling", done, len(people))
        if desk := desks.find_desk(database, studio, person):
            listings.append(collecting.fetch(studio, desk, full or confirm_withdrawals))
        elif person.active:
            missing.append(person.name)
    pulled = store_listings(project, database, listings, missing, confirm_withdrawals)
    for listing in listings:
        _clear_doubles(current, listing)
    return pulled


def store_listings(
    project: Project,
    database: Database,
    listings: list[Listing],
    missing: list[str],
    confirmed: bool,
) -> Pull:
    with database.write() as connection:
        results = [collecting.store(connection, listing, confirmed) for listing in listings]
        # Within the transaction: if the backup fails, the next pull brings these votes again.
        grew = any(grew for _, grew in results)
        backup = str(backups.write(connection, backups_folder(project))) if grew else None
    found = [collected for collected, _ in results]
    return Pull(sum(each.new + each.changed for each in found), found, missing, backup)


def _clear_doubles(current: Session, listing: Listing) -> None:
    """An import that outlived its push may have landed after the next push sent the same."""
    keys = [task.key for task in listing.tasks]
    if len(set(keys)) < len(keys):
        with current.database.read() as connection:
            questions = rounds.questions(connection, listing.annotator.id, sorted(set(keys)))
        plan = delivery.plan(questions, (), listing.tasks, listing.project.remote_user_id)
        delivery.remove_tasks(current.studio, plan.surplus)
