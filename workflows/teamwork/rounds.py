"""Starting a round, and sending annotators whatever the server does not hold yet."""

import random
from collections import Counter
from collections.abc import Callable, Sequence, Set
from dataclasses import dataclass, field
from pathlib import Path

from sqlalchemy import Connection

from ...annotate.selection import dealing
from ...annotate.sync import workloads
from ...corpus.bundled_sample import sample_in
from ...corpus.causes import Cause
from ...db.annotation import annotators, known, rounds
from ...db.annotation.annotators import Annotator, Role
from ...db.annotation.rounds import Kind, NewItem, Reason
from ...db.releases import backups
from ...db.texts import lexicons
from ...files.errors import ChangedError, SynesthError
from ...files.progress import Progress, silent
from ...model.remote.model import Requests
from ..learning.scoring import Coverage
from ..project import Project, backups_folder
from . import workbooks
from .collecting import Pull, pull_workbooks
from .sending import send
from .session import Session, session
from .team import Account, account_of, named, with_accounts

DEFAULT_SIZE = 100

_Draw = Callable[[Session, list[Annotator], random.Random], list[NewItem]]


@dataclass(frozen=True)
class Push:
    round: int | None
    """None if no new round was started, because earlier work had to be sent first."""
    items: int
    suggestions: int
    known_items: int
    sent: dict[str, int]
    """Tasks sent, by annotator."""
    links: dict[str, str | None]
    reasons: dict[Reason, int]
    """How many items were chosen in each way."""
    coverage: Coverage | None = None
    """What a model could choose from."""
    trainees: list[str] = field(default_factory=list)
    """Those who get no labelling round until `admit_annotators`, unless they are named."""
    pull: Pull | None = None
    """What was pulled first, if anything had to be."""
    workbooks: dict[str, str] = field(default_factory=dict)
    """The latest workbook of each person who works offline."""
    requests: Requests | None = None
    """What a language model was asked for this round."""


def deliver_all(
    project: Project, current: Session, progress: Progress = silent, fresh: Set[int] = frozenset()
) -> dict[str, int]:
    with current.database.read() as connection:
        people = with_accounts(connection)
        undelivered = rounds.is_cut_off(connection)
    sent = {}
    for done, person in enumerate(people):
        progress("Sending", done, len(people))
        number = send(project, current, person, fresh, progress)
        if person.active:
            sent[person.name] = number
    if undelivered:
        with current.database.write() as connection:
            rounds.mark_delivered(connection)
    return sent


def start_round(
    project: Project,
    kind: Kind,
    draw: _Draw,
    names: Sequence[str],
    seed: int | None,
    pilot: bool,
    progress: Progress,
    sheets: str | Path | None = None,
    resend: bool = False,
    as_round: int | None = None,
) -> Push:
    with session(project, sheets=sheets) as current:
        with current.database.read() as connection:
            people = _recipients(connection, kind, names)
            unfinished = rounds.is_cut_off(connection)
            number = rounds.next_number(connection)
            has_offline = any(p.offline and p.active for p in with_accounts(connection))
        if as_round not in (None, number):
            raise ChangedError(f"The next round is now {number}, not {as_round}. None was started.")
        if has_offline:
            workbooks.make_folder(project, current)
        elif sheets:
            raise SynesthError(
                "Nobody works offline, so there is no workbook to write. Add people with "
                "`synesth-corpus annotator add NAME… --offline`."
            )
        if unfinished or resend:
            pulled = pull_workbooks(project, current)
            return outcome(current, None, [], deliver_all(project, current, progress), pulled)
        seed = number if seed is None else seed
        items = draw(current, people, random.Random(seed))
        pulled = pull_workbooks(project, current)
        with current.database.write() as connection:
            again = any(item.reason is Reason.AGAIN for item in items)
            busy = workloads.busy(connection) if again else set()
            if kind is Kind.QUALIFICATION:
                annotators.set_trainees(connection, _in_training(connection, people), True)
            elif not names:
                annotators.set_trainees(connection, people, False)
            item_ids = rounds.add(connection, kind, items, seed=seed, pilot=pilot)
            dealing.deal(connection, item_ids, people, seed, busy)
            # Without the round, the answers that come back could not be matched to anything.
            backups.write(connection, backups_folder(project))
        sent = deliver_all(project, current, progress, set(item_ids))
        return outcome(current, number, items, sent, pulled)


def _recipients(connection: Connection, kind: Kind, names: Sequence[str]) -> list[Annotator]:
    people = named(connection, names) if names else with_accounts(connection)
    able = [person for person in people if person.active and person.role is Role.ANNOTATOR]
    if not able or (names and able != people):
        raise SynesthError(
            "A round goes to active annotators. Add them with `synesth-corpus annotator add NAME…`."
        )
    panel = [person for person in able if not person.trainee]
    # A team that was trained one by one, before any work, is still the team.
    is_new_team = 2 * len(panel) < len(able) and not _has_begun(connection)
    if names or kind is Kind.QUALIFICATION or is_new_team:
        return able
    if not panel:
        raise SynesthError(
            "Everyone is still a trainee. Admit them with `synesth-corpus annotator admit NAME…`.",
            cause=Cause.ONLY_TRAINEES,
        )
    return panel


def _in_training(connection: Connection, people: list[Annotator]) -> list[Annotator]:
    """Those whose first task this is, unless the whole team is starting out together."""
    is_everyone = len(people) == len(_recipients(connection, Kind.QUALIFICATION, ()))
    if is_everyone and not _has_begun(connection):
        return []
    seasoned = {assignment.annotator_id for assignment in rounds.load_assignments(connection)}
    return [person for person in people if person.id not in seasoned]


def _has_begun(connection: Connection) -> bool:
    return any(round_.kind is Kind.LABELLING for round_ in rounds.load_all(connection))


def draw_known(
    current: Session, people: list[Annotator], size: int, rng: random.Random
) -> list[NewItem]:
    with current.database.write() as connection:
        if not known.load(connection):
            sample = sample_in(
                lexicons.language(connection),
                "Give items with known answers of your own to `synesth-corpus qualify load`.",
            )
            known.store(connection, sample.known_items(), model_labelled=True)
        items = dealing.draw_known(dealing.unseen_known(connection, people), size, rng)
    if not items:
        raise SynesthError(
            "They have met every known item. Add more with `synesth-corpus qualify load --merge`.",
            cause=Cause.NO_KNOWN_ITEM_LEFT,
        )
    return items


def outcome(
    current: Session,
    number: int | None,
    items: list[NewItem],
    sent: dict[str, int],
    pulled: Pull | None = None,
) -> Push:
    with current.database.read() as connection:
        people = named(connection, list(sent))
        accounts: list[Account] = [account_of(connection, current.credentials, p) for p in people]
    return Push(
        round=number,
        items=len(items),
        suggestions=sum(item.prediction_shown for item in items),
        known_items=sum(item.reason is Reason.KNOWN for item in items),
        sent=sent,
        links={account.name: account.link for account in accounts},
        reasons=dict(Counter(item.reason for item in items)),
        trainees=[person.name for person in people if person.trainee],
        pull=pulled,
        workbooks={each.name: each.workbook for each in accounts if each.workbook},
    )
