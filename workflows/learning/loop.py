"""One turn of the daily loop: pull, retrain, score, push."""

from dataclasses import dataclass, field, replace
from pathlib import Path
from statistics import median_high

from filelock import FileLock, Timeout

from ...annotate.selection.strategies import (
    DEFAULT_BLIND_SHARE,
    DEFAULT_RANDOM_SHARE,
    SCORED,
    Batch,
    check_share,
    parse_strategy,
)
from ...corpus.occurrences import use_id
from ...db.annotation import pool, rounds, votes
from ...db.annotation.annotators import Role
from ...files.errors import SynesthError
from ...files.progress import Progress, silent
from ...model import adoption, registry, store
from ...model.card import ModelCard, count_synesthetic
from ...model.devices import choose_device
from ...model.metrics.scoring import Labelled
from ...model.quick import quick_head
from ...model.quick.encoder import FrozenEncoder
from ...model.remote.model import DEFAULT_MAX_REQUESTS
from ..annotation.pull import pull
from ..annotation.push import push
from ..annotation.studio import restore_studio
from ..arguments import lenient
from ..project import Project, language_of, models_folder, open_database
from ..teamwork.collecting import Pull
from ..teamwork.rounds import DEFAULT_SIZE, Push
from ..teamwork.team import with_accounts
from .adopting import Training
from .choosing_model import choose_encoder, choose_model
from .decisions import labelled, read_decisions
from .scoring import Coverage, score_within
from .train import train


@dataclass
class Turn:
    """A step that was not taken is None, and `notes` says why."""

    pull: Pull | None = None
    training: Training | None = None
    coverage: Coverage | None = None
    push: Push | None = None
    notes: list[str] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    """Failures that did not stop the turn."""


@lenient
def loop(
    project: Project,
    size: int = DEFAULT_SIZE,
    *,
    low: int | None = None,
    select: str = "synesthetic",
    per_word: int | None = None,
    random_share: float = DEFAULT_RANDOM_SHARE,
    assist: bool = True,
    blind_share: float = DEFAULT_BLIND_SHARE,
    checks: int = 0,
    retrain: str = "auto",
    retrain_after: int = 50,
    model: str | None = None,
    encoder: str | None = None,
    budget: float = 300,
    sheets: str | Path | None = None,
    max_requests: int = DEFAULT_MAX_REQUESTS,
    progress: Progress = silent,
) -> Turn:
    """Take one turn. It does nothing while another is under way, and mends one that was cut off.

    It retrains once `retrain_after` decisions are new: `full` (the detector), any other
    architecture of `train`, `never`, or `auto`, which trains the quick model and, on a GPU, the
    detector too, and keeps the better.
    It scores the pool for `budget` seconds. It pushes when most annotators have
    `low` tasks or fewer left, by default a quarter of `size`. `encoder` is by default that of the
    latest model. The other arguments are those of `push`.
    """
    batch = Batch(size, parse_strategy(select), random_share, per_word)
    check_share(blind_share)
    if retrain not in (choices := ["auto", "full", "never", *registry.learners()]):
        raise SynesthError(f"Cannot retrain as {retrain!r}. Use one of: {', '.join(choices)}.")
    database = open_database(project)
    project.folder.mkdir(parents=True, exist_ok=True)
    try:
        held = FileLock(project.folder / ".loop.lock").acquire(blocking=False)
    except Timeout:
        return Turn(notes=["Another turn is under way in this project, so this one did nothing."])
    with held:
        turn = Turn(pull(project, progress=progress))
        earlier = [card for card in store.read_cards(models_folder(project)) if not card.dataset]
        latest = earlier[-1] if earlier else None
        encoder = choose_encoder(
            encoder or (latest.encoder if latest else None), language_of(project)
        )
        if retrain != "never":
            decided = labelled(read_decisions(project))
            if _enough_is_new(decided, latest, encoder, retrain_after, turn):
                _retrain(project, _kinds_to_train(retrain, decided), encoder, turn, progress)

        with database.read() as connection:
            unasked = pool.unasked(connection)
            cut_off = rounds.is_cut_off(connection)
        if batch.strategy in SCORED and unasked:
            scorer = choose_model(project, model, encoder, or_suggestions=True)
            # One that is paid by the use reads only for a round, or it would read the whole pool.
            if scorer.most_uses is None:
                _, turn.coverage = score_within(database, scorer, unasked, batch, budget, progress)

        left, low = _tasks_left(project), size // 4 if low is None else low
        if cut_off or (turn.pull and turn.pull.missing_projects):
            turn.push = restore_studio(project, progress=progress)
        elif not unasked:
            turn.notes.append("No new round: every occurrence has been asked.")
        elif left > low:
            turn.notes.append(f"No new round: {left:,} tasks are left, and one starts at {low:,}.")
        else:
            pushed = push(
                project,
                size,
                select=select,
                per_word=per_word,
                random_share=random_share,
                assist=assist and bool(model or store.current_name(models_folder(project))),
                blind_share=blind_share,
                checks=checks,
                model=model,
                encoder=encoder,
                budget=0 if turn.coverage else budget,
                sheets=sheets,
                max_requests=max_requests,
                progress=progress,
            )
            turn.push = replace(pushed, coverage=None) if turn.coverage else pushed
    return turn


def _enough_is_new(
    decided: list[Labelled], latest: ModelCard | None, encoder: str, needed: int, turn: Turn
) -> bool:
    """Against the latest model, adopted or not: the same data would only fail again."""
    usable = [(use, answer) for use, answer in decided if not use.held_out]
    if not quick_head.is_trainable([answer for _, answer in usable]):
        turn.notes.append(
            f"No training yet: {len(usable):,} usable decisions are too few or alike."
        )
        return False
    if latest is None or latest.encoder != FrozenEncoder(encoder).name:
        return True
    new = sum(latest.trained_on.get(use_id(use)) != answer for use, answer in usable)
    if new < needed:
        turn.notes.append(f"No retraining: {new:,} decisions are new, and it takes {needed:,}.")
    return new >= needed


def _kinds_to_train(retrain: str, decided: list[Labelled]) -> list[str]:
    """`auto` tries the detector only where it is quick to train, and can be compared."""
    if retrain != "auto":
        return [registry.DETECTOR if retrain == "full" else retrain]
    held_out = [item for item in decided if item[0].held_out]
    comparable = count_synesthetic(held_out) >= adoption.MIN_SYNESTHETIC
    both = comparable and choose_device().type == "cuda"
    return [registry.QUICK, registry.DETECTOR] if both else [registry.QUICK]


def _retrain(
    project: Project, kinds: list[str], encoder: str, turn: Turn, progress: Progress
) -> None:
    """Each new model is compared with the current one, so the best of them is left in use."""
    for kind in kinds:
        try:
            trained = train(project, architecture=kind, encoder=encoder, progress=progress)
        except SynesthError as error:
            turn.problems.append(f"Training failed, so the model stays as it was. {error}")
            continue
        if turn.training and not trained.adopted:
            turn.notes.append(f"{trained.model} was trained too, and not used. {trained.reason}")
        else:
            turn.training = trained


def _tasks_left(project: Project) -> int:
    """The middle annotator's: decisions need a majority, and one who is away must not stall it."""
    with open_database(project).read() as connection:
        team = [p for p in with_accounts(connection) if p.active and p.role is Role.ANNOTATOR]
        people = [person for person in team if not person.trainee] or team
        waiting = [assignment.annotator_id for assignment in votes.unanswered(connection)]
    return median_high([waiting.count(person.id) for person in people] or [0])
