"""The names that a further question cannot have."""

from ..annotate.sheets.reading import HEADINGS as WORKBOOK_HEADINGS
from ..corpus.datasets.exports.files import COLUMNS as EXPORT_COLUMNS
from ..corpus.labelled import labelled_tables, record_files, row_occurrences
from ..corpus.questions import FurtherQuestion
from ..files.errors import SynesthError
from ..files.tables import heading

# A question's name is a column of tables, a key of `--by`, and a key in the rows of `rates --json`.
_TAKEN = (
    *EXPORT_COLUMNS,
    *record_files.KEYS,
    *(
        name
        for headings in (WORKBOOK_HEADINGS, labelled_tables.HEADINGS, row_occurrences.HEADINGS)
        for names in headings.values()
        for name in names
    ),
    "modality", "dimension", "asking", "annotator", "guidelines", "seconds", "as_written",
    "automatic", "keys", "occurrences", "decided", "sampled", "found", "synesthetic", "share",
    "per_million", "exact", "unsampled", "disputed", "imported", "advice", "labels_needed", "in_key",
    "skipped", "rests_on", "size", "answer_share",
)  # fmt: skip


def check_name(question: FurtherQuestion) -> None:
    if heading(question.name) in map(heading, _TAKEN):
        raise SynesthError(
            f"{question.name!r} is already the name of a column or of a key of --by. Call the "
            f"question something else, such as {question.name}-2."
        )
