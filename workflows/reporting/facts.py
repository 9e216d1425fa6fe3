"""Everything that the report says, read from one consistent view of the project."""

from dataclasses import dataclass, field

from ...annotate.agreement import anchoring
from ...annotate.agreement.report import AgreementReport, report_on_records
from ...annotate.selection import yields
from ...annotate.sync import workloads
from ...corpus.datasets.versions import Version
from ...corpus.lexicon import Lexicon, default_lexicon
from ...corpus.records import Record, in_order
from ...db import ballots, census, datasets, lexicons, pool, search
from ...db.census import Census
from ...db.draws import load_draws
from ..shared.models import ModelInfo, describe_models
from ..shared.project import Project, backups_folder, has_database, open_database


@dataclass(frozen=True)
class Facts:
    tokens: int
    occurrences: int
    lexicon: Lexicon
    records: list[Record]
    agreement: AgreementReport
    work: list[workloads.Workload]
    strategies: list[yields.Yield]
    unfound: yields.Unfound | None
    sway: anchoring.Anchoring | None
    models: list[ModelInfo]
    versions: list[Version]
    census: Census = field(default_factory=Census)

    @property
    def decided(self) -> list[Record]:
        return [record for record in self.records if record.answer]


def gather(project: Project) -> Facts:
    # A folder with backups has lost its database, which opening it explains.
    unused = project.folder.is_dir() and not backups_folder(project).exists()
    if unused and not has_database(project):
        lexicon, agreement = default_lexicon(), report_on_records([])
        return Facts(0, 0, lexicon, [], agreement, [], [], None, None, [], [])
    with open_database(project).read() as connection:
        records = in_order(ballots.records(connection).values())
        unasked, asked = len(pool.unasked(connection)), ballots.counted(connection)
        counts, draws = census.take(connection, asked, unasked), load_draws(connection, asked)
        return Facts(
            tokens=sum(search.tokens_by_genre(connection).values()),
            occurrences=counts.occurrences,
            lexicon=lexicons.load(connection),
            records=records,
            agreement=report_on_records(records),
            work=workloads.workloads(connection),
            strategies=yields.by_strategy(draws),
            unfound=yields.unfound(draws, unasked),
            sway=anchoring.measure(draws),
            models=describe_models(project),
            versions=[datasets.load(connection, name) for name in datasets.hashes(connection)],
            census=counts,
        )
