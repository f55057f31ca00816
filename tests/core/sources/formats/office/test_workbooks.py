import zipfile
from datetime import datetime

import openpyxl
import pytest

from salton.core.errors import SourceError


@pytest.fixture
def workbook(tmp_path):
    def workbook(**sheets):
        book = openpyxl.Workbook()
        for title, rows in sheets.items():
            sheet = book.create_sheet(title)
            for row in rows:
                sheet.append(row)
        book.save(tmp_path / "log.xlsx")
        return tmp_path / "log.xlsx"

    return workbook


def test_cells_are_read_as_they_are_shown(read, workbook):
    rows = [["Log"], [], ["ID", "Date", "Text"], [7.0, datetime(1998, 3, 4), "late_x000D_\nferry"]]
    reading = read(workbook(Log=rows))
    assert reading.content == [{"id": "7", "date": "1998-03-04", "text": "late\nferry"}]
    assert reading["source"] == ["log.xlsx:4"]
    assert reading.skipped == {"log.xlsx:1": "above the header"}


def test_every_sheet_of_text_is_read_and_the_others_are_reported(read, workbook):
    about = [["Exported from the harbour office"], ["Ask there for more of these"]]
    reading = read(workbook(About=about, May=[["text"], ["late"]], June=[["text"], ["shut"]]))
    assert reading.content == [{"text": "late", "sheet": "May"}, {"text": "shut", "sheet": "June"}]
    assert list(reading.skipped) == ["log.xlsx:About"]


def test_a_stray_cell_in_the_far_corner_costs_little(read, workbook):
    path = workbook(Log=[["text"], ["late"]])
    book = openpyxl.load_workbook(path)
    book["Log"]["XFD50000"] = "x"
    book.save(path)
    assert read(path)["text"] == ["late"]


def test_a_damaged_workbook_is_refused(read, write):
    with pytest.raises(SourceError, match="not an Excel workbook"):
        read(write("log.xlsx", b"PK\x03\x04 and no more"))


def open_sheet(path, rows):
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        archive.writestr("content.xml", f'<table:table table:name="Log">{rows}</table:table>')
    return path


def row(*cells, repeats=1):
    start = f'<table:table-row table:number-rows-repeated="{repeats}">'
    return f"{start}{''.join(cells)}</table:table-row>"


def cell(value, kind="string", repeats=1):
    stated = {"string": "string-value", "float": "value", "date": "date-value"}[kind]
    start = f'<table:table-cell table:number-columns-repeated="{repeats}"'
    return f'{start} office:value-type="{kind}" office:{stated}="{value}"/>'


def test_an_open_sheet_is_read_like_an_excel_one(read, tmp_path):
    pytest.importorskip("python_calamine")
    rows = row("<table:table-cell/>", repeats=2) + row(cell("ID"), cell("Date"), cell("Text"))
    rows += row(cell(7, "float"), cell("1998-03-04", "date"), cell("late"))
    reading = read(open_sheet(tmp_path / "log.ods", rows))
    assert reading.content == [{"id": "7", "date": "1998-03-04", "text": "late"}]
    assert reading["source"] == ["log.ods:4"]


def test_cells_that_repeat_without_end_are_refused(read, tmp_path):
    pytest.importorskip("python_calamine")
    path = open_sheet(tmp_path / "log.ods", row(cell("late", repeats=90), repeats=1_000_000))
    with pytest.raises(SourceError, match="limit"):
        read(path)
