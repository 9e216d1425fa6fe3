"""Storing what the annotators have answered, as `pull` does and other commands do first."""

from dataclasses import dataclass, field

from ...annotate.studio import task_list
from ...annotate.sync import collecting, delivery, desks, referrals
from ...annotate.sync.collecting import Collected, Listing
from ...corpus.progress import Progress, silent
from ...db import annotators, backups, overturned, rounds, votes
from ...db.annotators import Role
from ...db.engine import Database
from ...db.overturned import Overturned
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
    overturned: list[Overturned] = field(default_factory=list)
    """The decisions that these answers have changed or reopened."""


def pull_in_session(
    project: Project,
    current: Session,
    full: bool = False,
    confirm_withdrawals: bool = False,
    progress: Progress = silent,
    refresh_queues: bool = True,
) -> Pull:
    database, studio = current.database, current.studio
    with database.read() as connection:
        people = [person for person in annotators.load_all(connection) if person.email]
    listings, missing, queues = [], [], []
    for done, person in enumerate(people):
        progress("Pulling", done, len(people))
        if desk := desks.find_desk(database, studio, person):
            listings.append(collecting.fetch(studio, desk, full or confirm_withdrawals))
            if person.role is Role.ADJUDICATOR and refresh_queues:
                queues.append(desk)
        elif person.active:
            missing.append(person.name)
    pulled = store_listings(project, database, listings, missing, confirm_withdrawals)
    if current.is_copy:
        return pulled
    for listing in listings:
        _clear_doubles(current, listing)
    for desk in queues:
        delivery.deliver(database, studio, desk)
    for listing in listings:
        task_list.show_answers(studio, listing.project.remote_id, listing.tasks)
    return pulled


def store_listings(
    project: Project,
    database: Database,
    listings: list[Listing],
    missing: list[str],
    confirmed: bool,
) -> Pull:
    # Rulings last, since each is judged by the votes that have come with it.
    listings = sorted(listings, key=lambda listing: listing.annotator.role is Role.ADJUDICATOR)
    with database.write() as connection:
        mark = votes.mark(connection)
        results = [collecting.store(connection, listing, confirmed) for listing in listings]
        referrals.retract(connection)
        # Within the transaction: if the backup fails, the next pull brings these votes again.
        grew = any(grew for _, grew in results)
        backup = str(backups.write(connection, backups_folder(project))) if grew else None
        changed = overturned.since(connection, mark) if grew else []
    found = [collected for collected, _ in results]
    return Pull(sum(each.new + each.changed for each in found), found, missing, backup, changed)


def _clear_doubles(current: Session, listing: Listing) -> None:
    """An import that outlived its push may have landed after the next push sent the same."""
    keys = [task.key for task in listing.tasks]
    if len(set(keys)) < len(keys) and listing.annotator.role is Role.ANNOTATOR:
        with current.database.read() as connection:
            questions = rounds.questions(connection, listing.annotator.id, sorted(set(keys)))
        plan = delivery.plan(questions, (), listing.tasks, listing.project.remote_user_id)
        delivery.remove_tasks(current.studio, plan.surplus)
