"""Agreement in the project's votes, or in a file."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from ...annotate.agreement import anchoring
from ...annotate.agreement.rating_tables import read_ratings
from ...annotate.agreement.report import AgreementReport, report_on_items, report_on_records
from ...corpus.errors import SynesthError, located
from ...corpus.files.record_files import is_record_file, read_records
from ...db import askings, ballots
from ..shared.arguments import lenient
from ..shared.project import Project, lexicon_of, open_database


@lenient
def kappa(
    project: Project,
    path: str | Path | None = None,
    *,
    annotators: Sequence[str] = (),
    include_assisted: bool = False,
) -> AgreementReport:
    """Fleiss' kappa, Krippendorff's alpha and Gwet's AC1, and where annotators disagree.

    `path` is a table of ratings or a file of occurrence records, and needs no database.
    `annotators` counts only those people's votes.
    """
    sway = None
    if path is None:
        with open_database(project).read() as connection:
            records = list(ballots.records(connection).values())
            sway = anchoring.measure(askings.first_askings(connection), annotators)
    elif is_record_file(Path(path)):
        file = read_records(Path(path), lexicon_of(project))
        with located(str(path)):
            records = file.distinct()
    else:
        table = read_ratings(Path(path), lexicon_of(project), annotators)
        ignored = f" (ignoring the columns {', '.join(table.ignored)})" if table.ignored else ""
        return report_on_items(table.items, f"the votes of {', '.join(table.annotators)}{ignored}")
    voters = {v.annotator.casefold() for r in records for ballot in r.ballots for v in ballot.votes}
    if absent := [name for name in annotators if name.casefold() not in voters]:
        raise SynesthError(
            f"There are no votes by {absent[0]!r}. Check the name after --annotator."
        )
    return replace(report_on_records(records, include_assisted, annotators), anchoring=sway)
