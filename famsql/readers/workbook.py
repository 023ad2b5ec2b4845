"""Read an Excel workbook: check its XML, choose the sheet that holds the table, and turn its cells into text."""

import datetime
import io
import re
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import reduce
from itertools import islice

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetTypeEnum

from famsql import limits
from famsql.readers import advice
from famsql.readers.headers.grid import HEAD_ROWS, Row, data_rows, find_grid, header_index
from famsql.readers.headers.titles import may_be_id
from famsql.readers.options import Options
from famsql.readers.source_file import SourceFile
from famsql.readers.table import PARENT_ROLES, Comment, Layout, Record, Table, fitted
from famsql.text import cell_text, excerpt, first_few, first_line

_FILLED_CELL = re.compile(rb'<(?:\w+:)?c\s[^>]*?\br=["\']([A-Z]{1,3})(\d{1,9})["\'][^>]*(?<!/)>')
# A formula whose result is text may rightly have an empty one.
_UNCALCULATED = re.compile(rb'<c (?![^>]*t="str")[^>]*><f[^>]*(?:/>|>[^<]*</f>)(?:<v\s*/>|<v></v>)?</c>')


class _Date(str):
    """A cell that Excel holds as a date."""


def filled_sheets(source: SourceFile, sheet: str | None) -> dict[str, list[Row]]:
    """Return the rows of each sheet that has any, or of just the one that is named."""
    with _translate_errors(source):
        book = CalamineWorkbook.from_filelike(_checked_copy(source))
        names = [sheet.name for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
        wanted = names if sheet is None else [_find_sheet(names, sheet, source)]
        return {name: rows for name in wanted if (rows := _rows(book.get_sheet_by_name(name, load_merged_cells=True)))}


def read(source: SourceFile, options: Options) -> list[Table]:
    if not (sheets := filled_sheets(source, options.sheet)):
        return []
    name = _choose_sheet(sheets, options, source)
    rows = sheets[name]
    grid = find_grid(rows[:HEAD_ROWS], lambda: rows, options, source)
    width = grid.layout.width if grid.header else None  # notes beside a table are not its cells

    def records() -> Iterator[Record]:
        data = ((line, cells[:width]) for line, cells in data_rows(rows) if line >= grid.first_line)
        filled = (_check_ids(row, grid.layout) for row in data if any(row[1]))
        return fitted(filled, grid.layout, grid.header)

    return [Table(f"sheet {excerpt(name)}, {grid.how}", grid.layout, records)]


@contextmanager
def _translate_errors(source: SourceFile) -> Iterator[None]:
    try:
        yield
    except BaseException as error:
        expected = CalamineError | zipfile.BadZipFile | zlib.error | OSError | EOFError | ValueError | OverflowError
        # A Rust panic arrives as a BaseException whose class cannot be imported.
        if not isinstance(error, expected | RuntimeError) and type(error).__name__ != "PanicException":
            raise
        problem = f"is cut short, damaged or no xlsx workbook ({first_line(error)}). Save it again."
        raise source.refusal(problem) from error


def _checked_copy(source: SourceFile) -> io.BytesIO:
    """Return a checked copy with errors such as #REF! made text. Read as empty, they would pass for unknown parents."""
    with zipfile.ZipFile(source.local_path) as archive, zipfile.ZipFile(copy := io.BytesIO(), "w") as patched:
        if "xl/workbook.xml" not in map(str.lower, archive.namelist()):
            raise source.refusal("is a zip archive but no xlsx workbook. Unzip it, or save it as .xlsx or .csv.")
        if sum(member.file_size for member in archive.infolist()) > limits.WORKBOOK_SIZE:
            raise source.refusal(f"expands past {limits.WORKBOOK_SIZE // limits.MEGABYTE:,} MB. Save the sheet as CSV.")
        for name in dict.fromkeys(archive.namelist()):
            content = archive.read(name)
            if b"sheetData" in content:
                _refuse_unreadable(content, source)
                content = re.sub(rb'(<c [^>]*)t="e"', rb'\1t="str"', content)
            patched.writestr(name, content)
    copy.seek(0)
    return copy


def _refuse_unreadable(sheet: bytes, source: SourceFile) -> None:
    """Raise for a vast sheet, which calamine would hold in memory, or an uncalculated formula, which it reads as ""."""
    columns, rows = set(), 0
    for column, row in map(re.Match.groups, _FILLED_CELL.finditer(sheet)):
        columns.add(column)
        rows = max(rows, int(row))
    if rows * max(map(_column_number, columns), default=0) > limits.WORKBOOK_CELLS:
        problem = f"has a sheet that spans over {limits.WORKBOOK_CELLS:,} cells. Clear its far cells, or use CSV."
        raise source.refusal(problem)
    if _UNCALCULATED.search(sheet):
        raise source.refusal("has formulas that were never calculated. Open it in a spreadsheet and save it.")


def _column_number(letters: bytes) -> int:
    return reduce(lambda number, letter: number * 26 + letter - ord("A") + 1, letters, 0)


def _find_sheet(names: Sequence[str], wanted: str, source: SourceFile) -> str:
    matches = [name for name in names if name.strip().casefold() == wanted.strip().casefold()]
    matches += (name for number, name in enumerate(names, 1) if str(number) == wanted)
    if not matches:
        raise source.refusal(f"has no sheet {excerpt(wanted)}. Give --sheet one of {first_few(names, 20)}.")
    return matches[0]


def _rows(sheet: CalamineSheet) -> list[Row]:
    values = sheet.to_python(skip_empty_area=False)
    # A sire merged down over his litter belongs to each of its rows.
    for (top, left), (bottom, _) in sheet.merged_cell_ranges or []:
        for row in islice(values, top + 1, bottom + 1):
            if left < len(row):
                row[left] = values[top][left]
    rows: list[Row] = []
    for line, row in enumerate(values, 1):
        cells = [_Date(cell_text(value)) if isinstance(value, datetime.date) else cell_text(value) for value in row]
        if any(cells):
            rows.append((line, Comment(cells) if re.match("#( |$)", cells[0]) and not any(cells[1:]) else cells))
    return rows


def _choose_sheet(sheets: dict[str, list[Row]], options: Options, source: SourceFile) -> str:
    """Return the name of the one sheet that has a header, or else of the one that has rows. Otherwise raise."""
    filled = [name for name, rows in sheets.items() if not all(isinstance(cells, Comment) for _, cells in rows)]
    headed = [name for name in filled if header_index(sheets[name][:HEAD_ROWS], options) is not None]
    candidates = headed or filled
    if len(candidates) != 1:
        example = f", as {advice.whole('sheet', candidates[0])} does" if candidates else ""
        choices = first_few(list(sheets), 20)
        raise source.refusal(f"has no single sheet with a table. Give --sheet one of {choices}{example}.")
    return candidates[0]


def _check_ids(row: Row, layout: Layout) -> Record:
    """Return the row, or the reason it is unreadable if Excel has turned one of its ids into a date."""
    line, cells = row
    titled = [number for number in layout.used[:1] if "id" not in layout.roles and may_be_id(layout.title(number))]
    for number in layout.columns_with("id", *PARENT_ROLES) + titled:
        if number < layout.width and isinstance(cells[number], _Date):
            return line, f"the spreadsheet has turned an id into the date {cells[number]}; retype it as text"
    return row
