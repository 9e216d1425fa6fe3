"""Starting a round, and sending annotators whatever the server does not hold yet."""

import random
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from sqlalchemy import Connection

from ..annotate import delivery, desks, selection
from ..annotate.strategies import (
    DEFAULT_BLIND_SHARE,
    DEFAULT_RANDOM_SHARE,
    Batch,
    check_share,
    parse_strategy,
)
from ..corpus.errors import SynesthError
from ..corpus.known_items import read_known_items
from ..corpus.lexicon import default_lexicon
from ..corpus.progress import Progress, silent
from ..db import backups, ballots, known, lexicons, rounds
from ..db.annotators import Annotator, Role
from ..db.rounds import Kind, NewItem, Reason
from ..model.encoder import DEFAULT_ENCODER
from .bundled import SAMPLE_ANSWERS
from .choosing import Filters, choose, with_suggestions
from .modelling import Predictor
from .predicting import Coverage
from .project import Project, backups_folder
from .searching import choose_words
from .serving import Session, session
from .team import Account, account_of, named, seat, with_accounts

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


def push(
    project: Project,
    size: int = DEFAULT_SIZE,
    *,
    select: str = "random",
    words: Sequence[str] = (),
    modalities: Sequence[str] = (),
    genres: Sequence[str] = (),
    per_word: int | None = None,
    random_share: float = DEFAULT_RANDOM_SHARE,
    assist: bool = False,
    blind_share: float = DEFAULT_BLIND_SHARE,
    pilot: bool = False,
    checks: int = 0,
    annotators: Sequence[str] = (),
    seed: int | None = None,
    encoder: str = DEFAULT_ENCODER,
    budget: float = 120,
    progress: Progress = silent,
) -> Push:
    """Give every annotator a round of occurrences that were never asked.

    `select` is random, synesthetic, uncertain or shortfall. The middle two spend up to `budget`
    seconds scoring the pool, with `encoder` if no model is trained, and draw `random_share` of the
    round at random. `assist` pre-fills the model's answer on all but `blind_share` of the items.
    `checks` mixes in items with known answers. If a push was cut off, this finishes that instead.
    """
    batch = Batch(size, parse_strategy(select), random_share, per_word)
    filters, coverage = Filters(words, modalities, genres), None
    check_share(blind_share)
    if checks < 0:
        raise SynesthError("A round needs 0 or more check items.")

    def draw(current: Session, people: list[Annotator], rng: random.Random) -> list[NewItem]:
        nonlocal coverage
        database, predictor = current.database, Predictor(project) if assist else None
        items, coverage = choose(project, database, batch, filters, rng, encoder, budget, progress)
        items += _draw_known(current, people, checks, rng) if checks else []
        if predictor is None:
            return items
        return with_suggestions(predictor, database, items, blind_share, rng, progress)

    pushed = _start_round(project, Kind.LABELLING, draw, annotators, seed, pilot, progress)
    return replace(pushed, coverage=coverage)


def ask_again(
    project: Project,
    *,
    words: Sequence[str] = (),
    round_numbers: Sequence[int] = (),
    annotators: Sequence[str] = (),
    seed: int | None = None,
    progress: Progress = silent,
) -> Push:
    """Ask again, blind, what was asked of these words and in these rounds. Old votes are kept."""
    if not words and not round_numbers:
        raise SynesthError("Say what to ask again, with --word or --round.")

    def draw(current: Session, _people: list[Annotator], _rng: random.Random) -> list[NewItem]:
        with current.database.read() as connection:
            chosen = choose_words(lexicons.load(connection), words)
            rounds.check_numbers(connection, round_numbers)
            items = [
                NewItem(Reason.AGAIN, row_id)
                for row_id, record in ballots.records(connection).items()
                if chosen is None or record.occurrence.word in chosen
                if not round_numbers or any(b.round in round_numbers for b in record.ballots)
                # One that is still waiting will be answered under the new guidelines anyway.
                if not record.ballots[-1].pending or record.ballots[-1].votes
            ]
        if not items:
            raise SynesthError(
                "Nothing that matches has been answered yet. Run `synesth-corpus pull`."
            )
        return items

    return _start_round(project, Kind.LABELLING, draw, annotators, seed, False, progress)


def qualify(
    project: Project,
    size: int = 28,
    *,
    annotators: Sequence[str] = (),
    seed: int | None = None,
    progress: Progress = silent,
) -> Push:
    """Send a training round of items with known answers. It never counts toward kappa."""
    if size < 1:
        raise SynesthError("A round needs a size of 1 or more.")

    def draw(current: Session, people: list[Annotator], rng: random.Random) -> list[NewItem]:
        return _draw_known(current, people, size, rng)

    return _start_round(project, Kind.QUALIFICATION, draw, annotators, seed, False, progress)


def restore_studio(project: Project, *, progress: Progress = silent) -> Push:
    """Make again the accounts, projects and unanswered tasks that the server has lost."""
    with session(project) as current:
        sent = deliver_all(project, current, progress)
        return _outcome(current, None, [], sent)


def deliver_all(project: Project, current: Session, progress: Progress = silent) -> dict[str, int]:
    with current.database.read() as connection:
        people = with_accounts(connection)
        undelivered = any(round_.delivered_at is None for round_ in rounds.load_all(connection))
    sent = {}
    for done, person in enumerate(people):
        progress("Sending", done, len(people))
        if person.active:
            sent[person.name] = delivery.deliver(
                current.database, current.studio, seat(project, current, person)
            )
        elif desk := desks.find_desk(current.database, current.studio, person):
            delivery.deliver(current.database, current.studio, desk)
    if undelivered:
        with current.database.write() as connection:
            rounds.mark_delivered(connection)
    return sent


def _start_round(
    project: Project,
    kind: Kind,
    draw: _Draw,
    names: Sequence[str],
    seed: int | None,
    pilot: bool,
    progress: Progress,
) -> Push:
    with session(project) as current:
        with current.database.read() as connection:
            people = _recipients(connection, names)
            unfinished = any(round_.delivered_at is None for round_ in rounds.load_all(connection))
            number = rounds.next_number(connection)
        if unfinished:
            return _outcome(current, None, [], deliver_all(project, current, progress))
        seed = number if seed is None else seed
        items = draw(current, people, random.Random(seed))
        with current.database.write() as connection:
            selection.deal(
                connection,
                rounds.add(connection, kind, items, seed=seed, pilot=pilot),
                people,
                seed,
            )
            # Without the round, the answers that come back could not be matched to anything.
            backups.write(connection, backups_folder(project))
        return _outcome(current, number, items, deliver_all(project, current, progress))


def _recipients(connection: Connection, names: Sequence[str]) -> list[Annotator]:
    people = named(connection, names) if names else with_accounts(connection)
    able = [person for person in people if person.active and person.role is Role.ANNOTATOR]
    if not able or (names and able != people):
        raise SynesthError(
            "A round goes to active annotators. Add them with `synesth-corpus annotator add NAME…`."
        )
    return able


def _draw_known(
    current: Session, people: list[Annotator], size: int, rng: random.Random
) -> list[NewItem]:
    with current.database.write() as connection:
        if not known.load(connection):
            bundled = read_known_items(SAMPLE_ANSWERS, default_lexicon())
            known.store(connection, bundled, model_labelled=True)
        items = selection.draw_known(selection.unseen_known(connection, people), size, rng)
    if not items:
        raise SynesthError(
            "They have met every known item. Add more with `synesth-corpus qualify load`."
        )
    return items


def _outcome(
    current: Session, number: int | None, items: list[NewItem], sent: dict[str, int]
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
    )
