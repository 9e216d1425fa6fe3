"""What people do to the workbooks that they are given."""

import csv
import os
import re
import zipfile
from datetime import UTC, datetime, timedelta

from openpyxl import load_workbook

from synesth_corpus.files.sheets import write_sheet


def rows_of(path):
    header, *rows = load_workbook(path).worksheets[0].values
    return [dict(zip(header, row, strict=True)) for row in rows]


def fill(path, answers, to=None, column="answer", minutes=None, by=None, key="sentence"):
    """`answers` goes by the column `key`, or is a function of it. The computer's clock is `minutes` on."""
    book = load_workbook(path)
    header, *rows = book.worksheets[0].iter_rows()
    names = [cell.value for cell in header]
    for row in rows:
        its, cell = row[names.index(key)].value, row[names.index(column)]
        cell.value = answers(its) if callable(answers) else answers.get(its, cell.value)
    book.properties.lastModifiedBy = by
    book.save(to := to or path)
    if minutes is not None:
        stamp = f"{datetime.now(UTC) + timedelta(minutes=minutes):%Y-%m-%dT%H:%M:%SZ}"
        _edit(to, "docProps/core.xml", r"(<dcterms:modified[^>]*>)[^<]*", rf"\g<1>{stamp}")
    return to


def as_csv(rows, path, encoding="utf-8-sig", separator=",", minutes=0):
    with path.open("w", encoding=encoding, errors="replace", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]), delimiter=separator)
        writer.writeheader()
        writer.writerows(rows)
    os.utime(path, (path.stat().st_mtime + 60 * minutes,) * 2)
    return path


def _edit(path, part, pattern, replacement):
    with zipfile.ZipFile(path) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    members[part] = re.sub(pattern, replacement, members[part].decode()).encode()
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in members.items():
            archive.writestr(name, content)


def as_saved(path, rows):
    """A workbook whose shared strings are these very pieces of XML, as a spreadsheet saves them."""
    cells = [cell for row in rows for cell in row]
    numbers = iter(range(len(cells)))
    header, *body = [[f"cell-{next(numbers)}" for _ in row] for row in rows]
    write_sheet(path, header, body)
    _edit(path, "xl/sharedStrings.xml", r"cell-(\d+)", lambda found: cells[int(found[1])] or "")
    return path
