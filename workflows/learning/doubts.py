"""Finding decisions that may be mistakes, by where a model that never saw them disagrees."""

from collections.abc import Mapping
from dataclasses import dataclass

from ...annotate.studio.screen import caption, wording_in
from ...annotate.sync import referrals
from ...corpus.causes import Cause
from ...corpus.decisions import FILE
from ...corpus.scheme import Answer
from ...db.annotation import ballots
from ...db.releases import backups
from ...files.display.results import Tabular, fields_of, table_of
from ...files.display.table import Table
from ...files.errors import SynesthError
from ...files.progress import Progress, silent
from ...model.bundles import bundle_for
from ...model.quick import quick_head
from ...model.quick.model import first_guess
from ..project import Project, backups_folder, language_of, models_folder, open_database
from ..teamwork.referring import appoint, send_referrals
from ..teamwork.session import session
from ..teamwork.team import Account
from .choosing_model import choose_encoder

_MIN_SENTENCES = 50


@dataclass(frozen=True)
class Doubt:
    id: str
    sentence: str
    decided: Answer
    predicted: Answer
    probability: float


@dataclass(frozen=True)
class Doubts(Tabular):
    checked: int
    doubts: list[Doubt]
    """Surest first."""
    sent: int = 0
    account: Account | None = None

    def _table(self) -> Table:
        return table_of(f"Doubted, of {self.checked:,} checked", map(fields_of, self.doubts))


def doubts(
    project: Project,
    *,
    confidence: float = 0.9,
    send: bool = False,
    encoder: str | None = None,
    progress: Progress = silent,
) -> Doubts:
    """Decisions for which the quick model, fitted without their sentence, is sure of another answer.

    One that was already ruled on after a vote is left alone. `send` puts the rest before the
    adjudicator.
    """
    with open_database(project).read() as connection:
        records = ballots.records(connection)
    decided = {use_id: answer for use_id, record in records.items() if (answer := record.answer)}
    uses, answers = [records[use_id].occurrence for use_id in decided], list(decided.values())
    sentences = [use.text for use in uses]
    if len(set(sentences)) < _MIN_SENTENCES:
        raise SynesthError(
            f"Checking needs decisions in {_MIN_SENTENCES} sentences, and there are "
            f"{len(set(sentences))}. Push and pull another round.",
            cause=Cause.TOO_FEW_DECISIONS,
            needed=_MIN_SENTENCES,
            found=len(set(sentences)),
        )
    language = language_of(project)
    reader, start = first_guess(
        bundle_for(language.code), choose_encoder(encoder, language), models_folder(project)
    )
    features = reader.features(uses, progress)
    progress("Fitting five folds", 0, 0)
    predicted = quick_head.out_of_fold(features, answers, sentences, start or reader.constants)
    found = {}
    for use_id, use, answer, odds in zip(decided, uses, answers, predicted, strict=True):
        best, ballot = max(odds, key=odds.__getitem__), records[use_id].ballot
        is_ruled = ballot.ruling and (ballot.votes or ballot.ruled_by != FILE)
        if best is not answer and odds[best] >= confidence and not is_ruled:
            found[use_id] = Doubt(use.id, use.marked, answer, best, odds[best])
    surest = sorted(found.values(), key=lambda doubt: -doubt.probability)
    if not (send and found):
        return Doubts(len(decided), surest)
    return Doubts(len(decided), surest, *send_doubts(project, found))


def send_doubts(project: Project, found: Mapping[int, Doubt]) -> tuple[int, Account | None]:
    """`found` is by use. Returns the number of tasks sent, and the adjudicator's account."""
    wording = wording_in(language_of(project))
    suggests = wording("<zh>模型認為是 </zh>A model suggests")
    reasons = {
        use_id: f"{suggests} {caption(doubt.predicted, wording)} ({doubt.probability:.0%})"
        for use_id, doubt in found.items()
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
