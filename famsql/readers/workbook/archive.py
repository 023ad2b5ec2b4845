"""Check and patch an Excel workbook's XML before the calamine library reads it."""

import io
import re
import zipfile
from functools import reduce

from famsql import limits
from famsql.readers.source_file import SourceFile

_FILLED_CELL = re.compile(rb'<(?:\w+:)?c\s[^>]*?\br=["\']([A-Z]{1,3})(\d{1,9})["\'][^>]*(?<!/)>')
# A formula whose result is text may rightly have an empty one.
_UNCALCULATED = re.compile(rb'<c (?![^>]*t="str")[^>]*><f[^>]*(?:/>|>[^<]*</f>)(?:<v\s*/>|<v></v>)?</c>')


def checked_copy(source: SourceFile) -> io.BytesIO:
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
