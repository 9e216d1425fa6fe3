"""Where the project stands, and what to do next."""

from collections import Counter
from dataclasses import dataclass

from ...annotate.selection import yields
from ...annotate.selection.yields import Unfound, Yield
from ...annotate.sync import workloads
from ...annotate.sync.workloads import Workload
from ...corpus.decisions import standing
from ...corpus.scheme import Usage
from ...db import annotators, askings, ballots, pool, rounds, search
from ...db.annotators import Role
from ..shared.project import Project, open_database


@dataclass(frozen=True)
class Status:
    """As of the last pull."""

    occurrences: int
    unasked: int
    decided: dict[Usage, int]
    disputed: int
    work: list[Workload]
    next: str
    yields: list[Yield]
    unfound: Unfound | None
    """None until a random item from the present pool is decided."""


def status(project: Project) -> Status:
    """Progress by round and annotator as of the last pull, and the next thing to do."""
    with open_database(project).read() as connection:
        occurrences = search.counts_by_word(connection).total()
        unasked = len(pool.unasked(connection))
        usages = Counter(ballots.usages(connection).values())
        disputed = sum(
            standing(list(own.values())).disputed for own in ballots.load(connection).values()
        )
        found = yields.by_strategy(connection)
        unfound = yields.unfound(askings.first_askings(connection), unasked)
        work = workloads.workloads(connection)
        people = [
            p for p in annotators.load_all(connection) if p.active and p.role is Role.ANNOTATOR
        ]
        cut_off = any(round_.delivered_at is None for round_ in rounds.load_all(connection))
    waiting_on = ", ".join(dict.fromkeys(row.annotator for row in work if row.left))
    with_adjudicator = sum(row.left for row in work if row.round is None)
    steps = [
        (not occurrences, "Read a corpus: `synesth-corpus extract PATH`."),
        (cut_off, "A push was cut off: run `synesth-corpus push` to finish it."),
        (disputed > with_adjudicator, "Settle the disputed items: `synesth-corpus adjudicate`."),
        (waiting_on, f"Wait for {waiting_on}, then run `synesth-corpus pull`."),
        (
            unasked and not people,
            "Add annotators: `synesth-corpus studio up`, then `annotator add NAME…`.",
        ),
        (
            unasked and not work,
            "Train the annotators with `synesth-corpus qualify send`, or begin with `push`.",
        ),
        (
            unasked,
            "Check agreement with `synesth-corpus kappa`, then start a round with `push` or `loop`.",
        ),
        (True, "Everything has been asked: see `synesth-corpus kappa` and `balance`."),
    ]
    next_step = next(advice for applies, advice in steps if applies)
    decided = {usage: usages[usage] for usage in Usage}
    return Status(occurrences, unasked, decided, disputed, work, next_step, found, unfound)
