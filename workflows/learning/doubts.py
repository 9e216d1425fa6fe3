"""Finding decisions that may be mistakes, by where a model that never saw them disagrees."""

from dataclasses import dataclass

from ...corpus.decisions import standing
from ...corpus.errors import SynesthError
from ...corpus.progress import Progress, silent
from ...corpus.scheme import Answer
from ...db import ballots
from ...model.quick import head_start, quick_head
from ...model.quick.encoder import DEFAULT_ENCODER
from ...model.trained import vector_cache
from ..shared.project import Project, models_folder, open_database
from ..shared.referring import refer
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
        records, asked = ballots.records(connection), ballots.load(connection)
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
    features, start = quick_head.features_of(uses, vectors), head_start.for_data(encoder, uses)
    predicted = quick_head.out_of_fold(features, answers, sentences, start)
    found = {}
    for row_id, use, answer, odds in zip(decided, uses, answers, predicted, strict=True):
        best, ballot = max(odds, key=odds.__getitem__), standing(list(asked[row_id].values()))
        if best is not answer and odds[best] >= confidence and not (ballot.ruling and ballot.votes):
            item_id = next(item for item, own in asked[row_id].items() if own is ballot)
            found[item_id] = Doubt(use.id, use.marked, answer, best, odds[best])
    surest = sorted(found.values(), key=lambda doubt: -doubt.probability)
    if not (send and found):
        return Doubts(len(decided), surest)
    with session(project) as current:
        return Doubts(len(decided), surest, *refer(project, current, list(found)))
