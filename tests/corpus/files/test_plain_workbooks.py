from zipfile import ZipFile

from openpyxl import load_workbook

from synesth_corpus.corpus.files.sheets import write_sheet

TEXTS = ["=1+1", "#N/A", '<c r="A1">&amp;', " 冷 \r\n𠮷", "007", "]]>"]


def test_every_cell_comes_back_as_it_was_given(tmp_path):
    rows = [[text, n, n + 0.1, None, n > 0] for n, text in enumerate(TEXTS)]
    write_sheet(path := tmp_path / "a.xlsx", list("abcde"), rows)
    sheet = load_workbook(path).active
    assert [list(row) for row in sheet.values] == [list("abcde"), *rows]
    assert [type(cell.value) for cell in sheet[3]] == [str, int, float, type(None), bool]
    assert {cell.data_type for cell in sheet["A"]} == {"s"} and sheet.freeze_panes == "A2"


def test_what_a_workbook_cannot_hold_is_marked_cut_or_left_empty(tmp_path):
    write_sheet(path := tmp_path / "a.xlsx", list("abc"), [["冷\0", "冷" * 40_000, float("nan")]])
    assert list(load_workbook(path).active.values)[1] == ("冷\ufffd", "冷" * 32_767, None)


def test_it_holds_no_date(tmp_path):
    write_sheet(path := tmp_path / "a.xlsx", ["a"], [])
    with ZipFile(path) as workbook:
        assert {part.date_time[0] for part in workbook.infolist()} == {1980}
        assert b"dcterms:created" not in workbook.read("docProps/core.xml")
