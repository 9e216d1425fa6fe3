"""Finding decisions that may be mistakes, by where a model that never saw them disagrees."""

from collections.abc import Mapping
from dataclasses import dataclass

from ...annotate.studio.screen import caption
from ...annotate.sync import referrals
from ...corpus.decisions import FILE
from ...corpus.errors import SynesthError
from ...corpus.progress import Progress, silent
from ...corpus.scheme import Answer
from ...db import backups, ballots
from ...model.quick import head_start, quick_head
from ...model.quick.encoder import DEFAULT_ENCODER
from ...model.trained import vector_cache
from ..shared.project import Project, backups_folder, models_folder, open_database
from ..shared.referring import appoint, send_referrals
from ..shared.session import session
from ..shared.team import Account

_MIN_SENTENCES = 50


@dataclass(frozen=True)
class Doubt:
    id: str
    sentence: str
    decided: Answer
    predicted: Answer
    probability: float


@dataclass(frozen=True)
class Doubts:
    checked: int
    doubts: list[Doubt]
    """Surest first."""
    sent: int = 0
    account: Account | None = None


def doubts(
    project: Project,
    *,
    confidence: float = 0.9,
    send: bool = False,
    encoder: str = DEFAULT_ENCODER,
    progress: Progress = silent,
) -> Doubts:
    """Decisions for which the quick model, fitted without their sentence, is sure of another answer.

    One that was already ruled on after a vote is left alone. `send` puts the rest before the
    adjudicator.
    """
    with open_database(project).read() as connection:
        records = ballots.records(connection)
    decided = {row_id: answer for row_id, record in records.items() if (answer := record.answer)}
    uses, answers = [records[row_id].occurrence for row_id in decided], list(decided.values())
    sentences = [use.text for use in uses]
    if len(set(sentences)) < _MIN_SENTENCES:
        raise SynesthError(
            f"Checking needs decisions in {_MIN_SENTENCES} sentences, and there are "
            f"{len(set(sentences))}. Push and pull another round."
        )
    vectors = vector_cache(models_folder(project), encoder).vectors(uses, progress)
    progress("Fitting five folds", 0, 0)
    features, start = quick_head.features_of(uses, vectors), head_start.for_encoder(encoder)
    predicted = quick_head.out_of_fold(features, answers, sentences, start)
    found = {}
    for row_id, use, answer, odds in zip(decided, uses, answers, predicted, strict=True):
        best, ballot = max(odds, key=odds.__getitem__), records[row_id].ballot
        is_ruled = ballot.ruling and (ballot.votes or ballot.ruled_by != FILE)
        if best is not answer and odds[best] >= confidence and not is_ruled:
            found[row_id] = Doubt(use.id, use.marked, answer, best, odds[best])
    surest = sorted(found.values(), key=lambda doubt: -doubt.probability)
    if not (send and found):
        return Doubts(len(decided), surest)
    return Doubts(len(decided), surest, *send_doubts(project, found))


def send_doubts(project: Project, found: Mapping[int, Doubt]) -> tuple[int, Account | None]:
    """`found` is by occurrence. Returns the number of tasks sent, and the adjudicator's account."""
    reasons = {
        row_id: f"模型認為是 A model suggests {caption(doubt.predicted)} ({doubt.probability:.0%})"
        for row_id, doubt in found.items()
    }
    with session(project) as current:
        appointed = appoint(project, current, needed=True)
        with current.database.write() as connection:
            cases = referrals.cases(connection, ballots.load(connection, found))
            if referrals.refer(connection, cases, appointed, doubts=reasons):
                # One may have been ruled on while the model was being fitted.
                referrals.retract(connection)
                backups.write(connection, backups_folder(project))
        return send_referrals(project, current, appointed)
