"""Storing what the annotators have answered, as `pull` does and other commands do first."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from ...annotate.sheets import archive, recovering, storing
from ...annotate.sheets.reading import ReturnedFile
from ...annotate.sheets.storing import Instructions
from ...annotate.studio import task_list
from ...annotate.studio.screen import wording_of
from ...annotate.sync import collecting, delivery, desks, feedback, referrals
from ...annotate.sync.collecting import Collected, Listing
from ...db.annotation import annotators, overturned, rounds, votes
from ...db.annotation.annotators import Role
from ...db.annotation.overturned import Overturned
from ...db.engine import Database
from ...db.releases import backups
from ...files.errors import ChangedError
from ...files.progress import Progress, silent
from ..project import Project, backups_folder
from . import past_pulls, workbooks
from .session import Session
from .workbooks import KeptWorkbook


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
    kept_workbooks: list[KeptWorkbook] = field(default_factory=list)


def pull_in_session(
    project: Project,
    current: Session,
    full: bool = False,
    confirm_withdrawals: bool = False,
    progress: Progress = silent,
    refresh_queues: bool = True,
) -> Pull:
    database, studio = current.database, current.server
    returned = workbooks.read_folder(project, current)
    if studio is None:
        return store_listings(project, database, [], [], False, returned)
    with database.read() as connection:
        people = [person for person in annotators.load_all(connection) if person.email]
    people = [person for person in people if not person.offline]
    listings, missing, found = [], [], []
    for done, person in enumerate(people):
        progress("Pulling", done, len(people))
        if desk := desks.find_desk(database, studio, person):
            listings.append(collecting.fetch(studio, desk, full or confirm_withdrawals))
            found.append(desk)
        elif person.active:
            missing.append(person.name)
    pulled = store_listings(project, database, listings, missing, confirm_withdrawals, returned)
    if current.is_copy:
        return pulled
    for desk, listing in zip(found, listings, strict=True):
        desks.keep_owner(studio, desk)
        _clear_doubles(current, listing)
        if desk.annotator.role is Role.ADJUDICATOR and refresh_queues:
            delivery.deliver(database, studio, desk)
        if current.guard and desk.annotator.active:
            feedback.show_scores(database, studio, desk, listing.tasks)
        task_list.show_answers(studio, listing.project.remote_id, listing.tasks)
    return pulled


def pull_workbooks(project: Project, current: Session) -> Pull | None:
    """Store what is in the workbooks that are about to be replaced. None if nothing was new."""
    returned = workbooks.read_folder(project, current)
    pulled = (
        store_listings(project, current.database, [], [], False, returned) if returned else None
    )
    return pulled if pulled and (pulled.backup or pulled.kept_workbooks) else None


def store_listings(
    project: Project,
    database: Database,
    listings: list[Listing],
    missing: list[str],
    confirmed: bool,
    files: Sequence[ReturnedFile] = (),
    told: Instructions | None = None,
) -> Pull:
    told, found, grew = told or Instructions(), list[Collected](), False
    recovers = told.author and archive.was_restored(backups_folder(project))
    guidelines = desks.current_guidelines(database).id if recovers else None
    with database.write() as connection:
        mark, doubted = votes.mark(connection), []
        if told.author and guidelines:
            recovering.recover(connection, files[0], told.author, guidelines)
        returned, unknown = workbooks.match(project, connection, files)
        # Rulings last, since each is judged by the votes that have come with it.
        for role in (Role.ANNOTATOR, Role.ADJUDICATOR):
            for listing in (each for each in listings if each.annotator.role is role):
                collected, added = collecting.store(connection, listing, confirmed)
                found, grew = [*found, collected], grew or added
            theirs = [each for each in returned if each.annotator.role is role]
            stored = storing.store(connection, theirs, told)
            found, grew = found + stored.collected, grew or stored.grew
            doubted += stored.doubted
        if told.seen is not None and votes.overrides_unseen(connection, told.seen, mark):
            raise ChangedError("A vote that this would replace has changed. Look again.")
        referrals.retract(connection)
        kept = [
            workbooks.keep_doubted(project, connection, each.file, name) for each, name in doubted
        ]
        for file, answers in unknown:
            is_named = file.path in told.named
            kept += workbooks.keep_unknown(project, connection, file, answers, is_named)
        # Within the transaction: if the backup fails, the next pull brings these votes again.
        backup = str(backups.write(connection, backups_folder(project))) if grew else None
        changed = overturned.since(connection, mark) if grew else []
    answers = sum(each.new + each.changed for each in found)
    return past_pulls.note(Pull(answers, found, missing, backup, changed, kept))


def _clear_doubles(current: Session, listing: Listing) -> None:
    """An import that outlived its push may have landed after the next push sent the same."""
    keys = [task.key for task in listing.tasks]
    if len(set(keys)) < len(keys) and listing.annotator.role is Role.ANNOTATOR:
        with current.database.read() as connection:
            questions = rounds.questions(connection, listing.annotator.id, sorted(set(keys)))
            wording = wording_of(connection)
        plan = delivery.plan(questions, (), listing.tasks, listing.project.remote_user_id)
        delivery.remove_tasks(current.studio, plan.surplus, wording)
