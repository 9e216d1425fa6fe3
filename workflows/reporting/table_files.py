"""A table as files for a paper."""

import io

from pandas import DataFrame  # type: ignore[import-untyped]

from ...corpus.files.sheets import write_csv
from .tables import Table

# pdfLaTeX has no Greek in text.
_GREEK = str.maketrans({"κ": r"$\kappa$", "α": r"$\alpha$"})


def table_files(table: Table) -> dict[str, bytes]:
    """By the ending of the file's name."""
    write_csv(csv := io.StringIO(), [table.header, *table.rows])
    columns = "l" * table.labels + "r" * (len(table.header) - table.labels)
    frame = DataFrame(table.rows, columns=table.header)
    latex = frame.to_latex(index=False, escape=True, column_format=columns).translate(_GREEK)
    return {"csv": csv.getvalue().encode("utf-8-sig"), "tex": latex.encode()}
