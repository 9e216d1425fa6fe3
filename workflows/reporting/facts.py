"""Everything that the report says, read from one consistent view of the project."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from ...annotate.agreement import anchoring
from ...annotate.agreement.report import AgreementReport, report_on_records
from ...annotate.estimation.rates import Rates, Scope, estimate
from ...annotate.estimation.survey import Survey
from ...annotate.selection import yields
from ...annotate.sync import workloads
from ...corpus.display.table import Table
from ...corpus.lexicon import Lexicon, default_lexicon
from ...corpus.records import Record, in_order
from ...corpus.scheme import Usage
from ...db import ballots, census, datasets, lexicons, search, standings
from ...db.census import Census
from ...db.corpora import in_use
from ...db.draws import load_draws
from ..shared import comparisons
from ..shared.filters import choose_corpora
from ..shared.models import ModelInfo, describe_models
from ..shared.project import Project, backups_folder, has_database, open_database
from .direction import Transfers, direction_of, estimate_transfers, why_no_estimate
from .tables import agreement_by_name
from .transfer_tables import Transfer, find_transfers


@dataclass(frozen=True)
class Facts:
    lexicon: Lexicon
    scope: Scope = field(default_factory=Scope)
    """Naming corpora narrows the next three, the estimates, and what follows from them."""
    corpora: dict[str, int] = field(default_factory=dict)
    """The tokens of each, which are 0 if it was imported."""
    census: Census = field(default_factory=Census)
    records: Sequence[Record] = ()
    work: Sequence[workloads.Workload] = ()
    strategies: Sequence[yields.Yield] = ()
    survey: Survey | None = None
    no_survey: str | None = None
    """Why nothing can be estimated, if there are occurrences."""
    sway: anchoring.Anchoring | None = None
    models: Sequence[ModelInfo] = ()
    versions: Sequence[datasets.Summary] = ()
    comparison: comparisons.Published | None = None

    @property
    def narrowed(self) -> bool:
        return bool(self.scope.corpora)

    def rates(self, *by: str, compared: bool = False) -> Rates:
        assert self.survey is not None
        return estimate(self.survey, by, self.scope, compared=() if compared else None)

    @property
    def tokens(self) -> int:
        return sum(self.corpora.values())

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
    def transfers(self) -> list[Transfer]:
        return find_transfers(self.synesthetic)

    @cached_property
    def direction(self) -> Transfers:
        estimated = estimate_transfers(self.survey, self.scope) if self.survey else None
        return direction_of(self.decided, estimated)

    @cached_property
    def agreement(self) -> AgreementReport:
        return report_on_records(self.records)

    @cached_property
    def agreement_tables(self) -> dict[str, Table]:
        return agreement_by_name(replace(self.agreement, anchoring=self.sway))


def gather(project: Project, corpora: Sequence[str] = ()) -> Facts:
    # A folder with backups has lost its database, which opening it explains.
    unused = project.folder.is_dir() and not backups_folder(project).exists()
    if unused and not corpora and not has_database(project):
        return Facts(default_lexicon(), comparison=comparisons.latest(project))
    with open_database(project).read() as connection:
        chosen = choose_corpora(connection, corpora)
        among = set(search.matching(connection, corpora=chosen)) if chosen else None
        asked = standings.load(connection)
        tokens: Counter[int] = Counter()
        for part, size in search.tokens_by_part(connection).items():
            tokens[part.corpus_id] += size
        lexicon, counts = lexicons.load(connection), census.take(connection, asked, among)
        obstacle = why_no_estimate(connection, lexicon, Scope(chosen))
        can_estimate = counts.occurrences > counts.set_aside and not obstacle
        survey = Survey(connection, asked) if can_estimate else None
        said = ballots.counted(connection)
        own = {n: ballot for n, ballot in said.items() if among is None or n in among}
        return Facts(
            lexicon=lexicon,
            scope=Scope(chosen),
            corpora={
                c.name: tokens[c.id] for c in in_use(connection) if c.id in (chosen or [c.id])
            },
            census=counts,
            records=in_order(ballots.described_records(connection, own)),
            work=workloads.workloads(connection, asked.ledger),
            strategies=yields.by_strategy(asked.usages_by_reason()),
            survey=survey,
            no_survey=obstacle,
            sway=anchoring.measure(load_draws(connection, said)),
            models=describe_models(project),
            versions=datasets.summaries(connection),
            comparison=comparisons.latest(project),
        )
