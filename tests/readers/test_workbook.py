"""Workbooks as people lay them out."""

import datetime
import zipfile
from pathlib import Path

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from helpers import links_of, refusal, write

from famsql import InputError, limits


def workbook(*merged, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
        for cells in merged:
            sheet.merge_cells(cells)
    book.save("book.xlsx")
    return "book.xlsx"


def test_a_workbook_as_people_lay_it_out(family):
    rows = [["Herd book"], [], [None, "ID", "Sire", "Dam", "Born"], [None, 123, "007", 0, datetime.date(2020, 5, 1)]]
    family.load(workbook("C4:C5", Notes=[["Read me"]], Herd=[*rows, [None, 124.0, None, 123, None, None, "check"]]))
    assert links_of(family) == [("123", "007"), ("124", "007"), ("124", "123")]
    assert family.sql("SELECT id, born FROM people WHERE born > 0").rows() == [("123", 2020)]


def test_sheets_are_chosen_and_never_guessed(duck):
    book = workbook(A=[["child", "parent"], ["a", "b"]], B=[["child", "parent"], ["c", "d"]])
    with pytest.raises(InputError, match="`sheet` one of A, B"):
        duck.load(book)
    assert refusal("duckdb", book)[1] == {"--sheet A": [("a", "b")]}
    duck.load(book, sheet="b")
    assert links_of(duck) == [("c", "d")]


@pytest.mark.parametrize(
    ("cell", "said"),
    [
        (datetime.date(2024, 3, 1), "line 2.*turned an id into the date"),
        ("=A2", "never calculated"),
        ("#REF!", "#REF!"),
    ],
)
def test_cells_that_a_spreadsheet_has_spoilt(duck, cell, said):
    with pytest.raises(InputError, match=said):
        duck.load(workbook(A=[["child", "parent"], ["a", cell]]))


def test_limits_on_workbooks(duck, monkeypatch):
    book = openpyxl.Workbook()
    book.active["A1"] = book.active["XFD1048576"] = "x"
    book.save("far.xlsx")
    with pytest.raises(InputError, match="spans over"):
        duck.load("far.xlsx")
    monkeypatch.setattr(limits, "WORKBOOK_SIZE", 1000)
    with pytest.raises(InputError, match="expands past"):
        duck.load("far.xlsx")


def test_a_zip_archive_is_told_from_a_workbook(duck):
    with zipfile.ZipFile("a.zip", "w") as archive:
        archive.writestr("a.csv", "a,b")
    with pytest.raises(InputError, match="Unzip it"):
        duck.load("a.zip")


def test_truncated_binary_files(family):
    pq.write_table(pa.table({"child": ["a"], "parent": ["b"]}), "links.parquet")
    for name in ("links.parquet", workbook(A=[["a", "b"]])):
        write(Path(name).read_bytes()[:-30], name)
        with pytest.raises(InputError, match=f"{name} is cut short"):
            family.load(name, skip_errors=True)
