"""Agreement in the project's votes, or in a file."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from ...annotate.agreement import anchoring
from ...annotate.agreement.ratings.grid import Hints, Layout
from ...annotate.agreement.ratings.reading import read_ratings
from ...annotate.agreement.report import AgreementReport, report_on_items, report_on_records
from ...corpus.datasets.exports.manifest import LEXICON, MANIFEST, manifest_of
from ...corpus.datasets.exports.reading import read_export
from ...corpus.labelled.record_files import is_record_file, read_records
from ...corpus.questions import choose_question
from ...db.annotation import ballots, predicted_items
from ...db.texts import uses
from ...files.errors import SynesthError, located
from ..arguments import lenient
from ..project import Project, lexicon_for_files, open_database, questions_of


@lenient
def kappa(
    project: Project,
    path: str | Path | None = None,
    *,
    annotators: Sequence[str] = (),
    include_assisted: bool = False,
    question: str | None = None,
    layout: Layout | None = None,
    item_column: str | None = None,
    annotator_column: str | None = None,
    label_column: str | None = None,
    missing: Sequence[str] = (),
    categories: Sequence[str] = (),
) -> AgreementReport:
    """Fleiss' kappa, Krippendorff's alpha and Gwet's AC1, and where annotators disagree.

    `path` is a table of ratings, a file of occurrence records or an export, and needs no database.
    `annotators` counts only those people's votes, and `question` names a further question to measure
    instead of the main one. The later arguments say what a table's headings do not: its layout, its
    columns, and which cells are missing votes or categories.
    """
    hints = Hints(
        layout, item_column, annotator_column, label_column, tuple(missing), tuple(categories)
    )
    is_export = path is not None and _is_export(Path(path), hints)
    if path is not None and not is_export and not is_record_file(Path(path)):
        if question is not None:
            raise SynesthError(
                "In a table, name the question's column with --label-column instead."
            )
        elsewhere = None if project.folder.resolve() == Path.cwd() else project.folder
        hints = replace(hints, annotators=tuple(annotators))
        table = read_ratings(Path(path), lexicon_for_files(project, Path(path)), hints, elsewhere)
        whose = (
            f"the votes of {', '.join(table.annotators)}"
            if table.annotators
            else "the counted votes"
        )
        ignored = f" (ignoring the columns {', '.join(table.ignored)})" if table.ignored else ""
        return replace(report_on_items(table.items, whose + ignored), reading=table.reading)
    if hints != Hints():
        raise SynesthError(
            "--layout, --missing, --category and the column options describe a table of ratings. "
            "Name one, or leave them out."
        )
    sway, further, exported = None, None, read_export(Path(path)) if path and is_export else None
    if question is not None:
        further = choose_question(
            exported.manifest.questions if exported else questions_of(project), question
        )
    if path is None:
        with open_database(project).read() as connection:
            asked = ballots.counted(connection)
            if further:
                others = ballots.asked_only_further(connection, asked)
                asked |= {n: others[n] for n in uses.counting(connection, others)}
            records = list(ballots.records(connection, asked, brief=True).values())
            if not further:
                sway = anchoring.measure(predicted_items.load(connection, asked), annotators)
    elif exported:
        records = exported.records
    else:
        file = read_records(
            Path(path), lexicon_for_files(project, Path(path)), [further] if further else []
        )
        with located(str(path)):
            records = file.distinct()
    voters = {
        v.annotator.casefold() for r in records for ballot in r.every_ballot for v in ballot.votes
    }
    if absent := [name for name in annotators if name.casefold() not in voters]:
        raise SynesthError(
            f"There are no votes by {absent[0]!r}. Check the name after --annotator."
        )
    report = report_on_records(records, include_assisted, annotators, question=further)
    if exported and (version := exported.manifest.version):
        within = f"only on items of the balanced dataset {version.name}, which has no open dispute"
        report = replace(report, scope=f"{report.scope}, {within}")
    return replace(report, anchoring=sway)


def _is_export(path: Path, hints: Hints) -> bool:
    """Its `votes.csv` stands for its records too, while those are as written. Read as a table, it
    would count pilot rounds, assisted votes and retired words."""
    if path.is_dir() or path.name == MANIFEST:
        return True
    manifest = manifest_of(path)
    if path.name == "votes.csv":
        if not manifest or manifest.standoff or hints != Hints():
            return False
        needed = (LEXICON, *(f"{split}.jsonl" for split in manifest.splits))
        return all(manifest.is_intact(path.with_name(name)) for name in needed)
    return bool(manifest) and is_record_file(path)
