"""Everything that the report says, read from one consistent view of the project."""

from collections import Counter
from collections.abc import Sequence, Set
from dataclasses import dataclass, field, replace
from functools import cached_property

from sqlalchemy import Connection

from ...annotate.agreement import anchoring
from ...annotate.agreement.report import AgreementReport, report_on_records
from ...annotate.sync import workloads
from ...corpus.lexicon import Lexicon
from ...corpus.questions import FurtherQuestion
from ...corpus.records import Record, in_order
from ...corpus.scheme import Usage
from ...db.annotation import (
    ballots,
    blindness,
    census,
    importing,
    predicted_items,
    question_outcomes,
    questions,
    standings,
)
from ...db.annotation.census import Census
from ...db.releases import datasets
from ...db.texts import search
from ...db.texts.filters import choose_corpora, why_not_alike, why_not_searched
from ...files.display.table import Table
from ...model.experiments.comparison import publishing
from ...model.store import ModelInfo
from .. import yields
from ..rates.estimates import estimate
from ..rates.results import Rates
from ..sampling.by_answer import QuestionSurvey
from ..sampling.groups import Scope, members
from ..sampling.survey import Survey
from ..transfers.summary import Transfers, direction_of
from ..transfers.transfer_tables import Transfer, find_transfers
from ..transfers.weighted import Weighted, weigh
from .tables import agreement_by_name


@dataclass(frozen=True)
class Facts:
    lexicon: Lexicon
    scope: Scope = field(default_factory=Scope)
    """Naming corpora narrows the next five, the estimates, and what follows from them."""
    corpora: dict[str, int] = field(default_factory=dict)
    """The tokens of each, which are 0 if it was imported."""
    census: Census = field(default_factory=Census)
    records: Sequence[Record] = ()
    """One for each asked use."""
    copies: Sequence[Record] = ()
    """The same, each as often as the texts have its sentence."""
    beside_texts: Set[str] = frozenset()
    """The ids of those that were imported from outside the extracted texts, if there are texts."""
    tokens: int = 0
    repeats: int = 0
    """The occurrences that are a further copy of another's sentence."""
    segmenters: dict[str, set[str | None]] = field(default_factory=dict)
    """What divided each corpus's texts into words, as the table `documents` has it."""
    dropped_tags: Sequence[str] = ()
    """The parts of speech under which lexicon words were not counted."""
    work: Sequence[workloads.Workload] = ()
    strategies: Sequence[yields.Yield] = ()
    survey: Survey | None = None
    no_survey: str | None = None
    """Why nothing can be estimated, if there are occurrences."""
    guarded: Set[blindness.VoteKey] = frozenset()
    """The votes whose blindness the server enforced."""
    read_unalike: str | None = None
    """Why the shares of corpora and genres cannot be compared."""
    sway: anchoring.Anchoring | None = None
    models: Sequence[ModelInfo] = ()
    versions: Sequence[datasets.Summary] = ()
    comparison: publishing.Published | None = None
    questions: Sequence[FurtherQuestion] = ()
    only_further: Sequence[Record] = ()
    """The uses that were asked a further question, and never the main one."""
    question_surveys: dict[str, QuestionSurvey] = field(default_factory=dict)
    """By name, if there is a survey."""

    @property
    def narrowed(self) -> bool:
        return bool(self.scope.corpora)

    def rates(self, *by: str, compared: bool = False) -> Rates:
        assert self.survey is not None
        return estimate(self.survey, by, self.scope, compared=() if compared else None)

    @property
    def occurrences(self) -> int:
        return self.census.occurrences

    @cached_property
    def decided(self) -> list[Record]:
        return [record for record in self.records if record.answer]

    @cached_property
    def synesthetic(self) -> list[Record]:
        return [record for record in self.decided if record.usage is Usage.SYNESTHETIC]

    @cached_property
    def in_texts(self) -> Sequence[Record]:
        """Counts that are given as the corpus's must hold nothing from outside it."""
        if self.weighted and self.weighted.is_count:
            return [r for r in self.copies if r.occurrence.id not in self.beside_texts]
        return self.copies

    @cached_property
    def decided_in_texts(self) -> list[Record]:
        return [record for record in self.in_texts if record.answer]

    @cached_property
    def synesthetic_in_texts(self) -> list[Record]:
        return [record for record in self.in_texts if record.usage is Usage.SYNESTHETIC]

    @cached_property
    def transfers(self) -> list[Transfer]:
        return find_transfers(self.in_texts)

    @cached_property
    def weighted(self) -> Weighted | None:
        return weigh(self.survey, members(self.survey, self.scope)[0]) if self.survey else None

    @cached_property
    def direction(self) -> Transfers:
        return direction_of(self.decided_in_texts, self.weighted, obstacle=self.no_survey)

    @cached_property
    def agreement(self) -> AgreementReport:
        return report_on_records(self.records, by_word=False)

    @cached_property
    def agreement_tables(self) -> dict[str, Table]:
        return agreement_by_name(replace(self.agreement, anchoring=self.sway))


def gather(connection: Connection, corpora: Sequence[str] = ()) -> Facts:
    """All but the models and the comparison, which are not in the database."""
    chosen = choose_corpora(connection, corpora)
    asked = standings.load(connection)
    lexicon, counts = asked.population.lexicon, census.take(connection, asked, chosen)
    obstacle = why_not_searched(connection, lexicon, chosen)
    can_estimate = counts.occurrences > counts.set_aside and not obstacle
    survey = Survey.load(connection, asked) if can_estimate else None
    counted = ballots.load(connection, asked.uses.tolist())
    copies = Counter(asked.population.uses[asked.population.within(chosen)].tolist())
    found = ballots.described_records(connection, {n: b for n, b in counted.items() if n in copies})
    records = in_order(found.values())
    others = {
        n: b for n, b in ballots.asked_only_further(connection, counted).items() if n in copies
    }
    times = {record.occurrence.id: copies[use_id] for use_id, record in found.items()}
    named, further = importing.public_corpora(connection), questions.load_all(connection)
    beside_texts: set[str] = set()
    if survey:
        survey.corpus_names = named
        estimated = set(asked.population.uses[members(survey, Scope(chosen))[0]].tolist())
        beside_texts = {record.occurrence.id for n, record in found.items() if n not in estimated}
    return Facts(
        lexicon=lexicon,
        scope=Scope(chosen),
        corpora={
            named[n]: search.size_of(connection, [n])[1] for n in named if n in (chosen or [n])
        },
        census=counts,
        records=records,
        copies=[record for record in records for _ in range(times[record.occurrence.id])],
        beside_texts=beside_texts,
        tokens=search.size_of(connection, chosen)[1],
        repeats=copies.total() - len(copies),
        segmenters={
            named[n]: search.segmenters_of(connection, n) for n in named if n in (chosen or [n])
        },
        dropped_tags=search.dropped_tags(connection, chosen),
        work=workloads.workloads(connection, asked.items),
        strategies=yields.by_strategy(asked.usages_by_reason()),
        survey=survey,
        no_survey=obstacle,
        guarded=blindness.guarded_votes(connection),
        read_unalike=why_not_alike(connection, chosen),
        sway=anchoring.measure(predicted_items.load(connection, counted)),
        versions=datasets.summaries(connection),
        questions=further,
        only_further=in_order(ballots.records(connection, others, brief=True).values()),
        question_surveys={
            q.name: QuestionSurvey(survey, q, question_outcomes.asked(connection, q))
            for q in further
            if survey
        },
    )
