"""Starting a round of occurrences that were never asked."""

import random
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from ...annotate.selection.strategies import (
    DEFAULT_BLIND_SHARE,
    DEFAULT_RANDOM_SHARE,
    SCORED,
    Batch,
    check_share,
    parse_strategy,
)
from ...db.annotation.annotators import Annotator
from ...db.annotation.rounds import Kind, NewItem
from ...files.errors import SynesthError
from ...files.progress import Progress, silent
from ...model.interface import Model
from ...model.remote.model import DEFAULT_MAX_REQUESTS
from ..arguments import lenient
from ..learning.choosing_model import choose_model
from ..learning.language_models import keep_requests, requests_of, sending
from ..project import Project, open_database
from ..teamwork.rounds import DEFAULT_SIZE, Push, draw_known, start_round
from ..teamwork.session import Session
from .push_choosing import Filters, choose, with_suggestions
from .push_requests import foresee_round


@lenient
def push(
    project: Project,
    size: int = DEFAULT_SIZE,
    *,
    select: str = "random",
    words: Sequence[str] = (),
    modalities: Sequence[str] = (),
    genres: Sequence[str] = (),
    corpora: Sequence[str] = (),
    per_word: int | None = None,
    random_share: float = DEFAULT_RANDOM_SHARE,
    assist: bool = False,
    blind_share: float = DEFAULT_BLIND_SHARE,
    pilot: bool = False,
    checks: int = 0,
    annotators: Sequence[str] = (),
    seed: int | None = None,
    model: str | None = None,
    encoder: str | None = None,
    budget: float = 120,
    sheets: str | Path | None = None,
    resend: bool = False,
    as_round: int | None = None,
    max_requests: int = DEFAULT_MAX_REQUESTS,
    dry_run: bool = False,
    progress: Progress = silent,
) -> Push:
    """Give every annotator a round of occurrences that were never asked.

    `select` is random, synesthetic, uncertain, shortfall or estimate, the sample that narrows the
    intervals of `rates` most. Those that use scores spend up to `budget` seconds on the pool.
    Synesthetic and uncertain draw `random_share` of the round at random.
    `assist` shows the model's guess on all but `blind_share` of the items.
    `model` is by default the current one, the latest imported suggestions, or else the sieve, or on
    another `encoder` the head start.
    `checks` mixes in items with known answers. If a push was cut off, this finishes that instead.
    `sheets` is the folder for the workbooks of those who work offline, and is remembered.
    `resend` starts no round, and only sends again what is unanswered.
    `as_round` is the number that the round must get, lest someone else has just started one.
    A language model gets at most `max_requests`. A `dry_run` counts them, and starts no round.
    """
    batch = Batch(size, parse_strategy(select), random_share, per_word)
    filters, coverage = Filters(words, modalities, genres, corpora), None
    check_share(blind_share)
    if checks < 0:
        raise SynesthError("A round needs 0 or more check items.")
    chosen = partial(
        choose_model, project, model, encoder, or_suggestions=True, max_requests=max_requests
    )
    scorer: Model | None = None
    if dry_run:
        asked = sending(chosen())
        cost = foresee_round(open_database(project), asked, batch, filters, assist, checks)
        return Push(None, 0, 0, 0, {}, {}, {}, requests=cost)

    def draw(current: Session, people: list[Annotator], rng: random.Random) -> list[NewItem]:
        nonlocal coverage, scorer
        database = current.database
        if model or assist or batch.strategy in SCORED:
            scorer = chosen()
            keep_requests(scorer, (size + checks) * assist)
        items, coverage = choose(database, batch, filters, rng, scorer, budget, progress)
        items += draw_known(current, people, checks, rng) if checks else []
        if scorer and assist:
            return with_suggestions(scorer, database, items, blind_share, rng, progress)
        return items

    pushed = start_round(
        project, Kind.LABELLING, draw, annotators, seed, pilot, progress, sheets, resend, as_round
    )
    return replace(pushed, coverage=coverage, requests=requests_of(scorer))
