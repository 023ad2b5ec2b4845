"""Write a result as an xlsx workbook, in which text is never taken for a number or a formula."""

from decimal import Decimal
from itertools import chain
from pathlib import Path

import xlsxwriter
from xlsxwriter.exceptions import FileCreateError

from famsql.errors import OutputError
from famsql.files.temporary import scratch
from famsql.text import excerpt
from famsql.writers.answer import Answer
from famsql.writers.values import to_text

_SHEET_ROWS, _SHEET_COLUMNS, _CELL_LENGTH = 1_048_576, 16_384, 32_767
_EXACT_BELOW = 10**15  # Excel keeps 15 digits, so larger numbers are written as text


def write(answer: Answer, path: Path, header: bool) -> None:
    columns = answer.columns()
    total, is_exact = answer.count(enough=_SHEET_ROWS)
    if total + header > _SHEET_ROWS or len(columns) > _SHEET_COLUMNS:
        size = f"{total:,}" if is_exact else f"over {_SHEET_ROWS:,}"
        raise OutputError(
            f"The result has {size} rows, and a sheet holds {_SHEET_ROWS - header:,} rows of "
            f"{_SHEET_COLUMNS:,} columns. Write .csv or .parquet instead."
        )
    rows = chain([tuple(columns)] if header else [], chain.from_iterable(answer.batches()))
    try:
        with scratch() as folder:
            book = xlsxwriter.Workbook(path, {"constant_memory": True, "tmpdir": str(folder), "use_zip64": True})
            sheet = book.add_worksheet("famsql")
            # The text format keeps 007 as it is even when someone edits the cell.
            as_text = book.add_format({"num_format": "@"})
            sheet.set_column(0, len(columns) - 1, 18)
            sheet.freeze_panes(int(header), 0)
            for line, row in enumerate(rows):
                for column, value in enumerate(row):
                    if _is_number(value):
                        sheet.write_number(line, column, value)
                    elif text := _check_length(to_text(value)):
                        if text.startswith("<r>"):  # XlsxWriter would take it for its own XML
                            sheet.write_rich_string(line, column, text[0], text[1], text[2:], as_text)
                        else:
                            sheet.write_string(line, column, text, as_text)
            book.close()
    except FileCreateError as error:
        raise error.args[0] from error


def _is_number(value: object) -> bool:
    is_numeric = isinstance(value, int | float | Decimal) and not isinstance(value, bool)
    return is_numeric and abs(float(str(value))) < _EXACT_BELOW


def _check_length(text: str) -> str:
    if len(text) > _CELL_LENGTH:
        raise OutputError(
            f"A cell holds {_CELL_LENGTH:,} characters, and {excerpt(text)} is longer. Write .csv instead."
        )
    return text
