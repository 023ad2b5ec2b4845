"""Detect whether a file of details in a folder came from an earlier export, or is a user's own file of that name."""

import re
from contextlib import suppress
from pathlib import Path

from famsql.errors import FamsqlError
from famsql.files import parts
from famsql.files.places import Place, copy
from famsql.files.temporary import scratch


def wrote(view: str, folder: Place, extension: str) -> bool:
    """Whether an export wrote the folder's file of `details` or `link_details`, which starts like one beside it."""
    beside, shared_columns = ("people", None) if view == "details" else ("parents", 2)
    with suppress(OSError, FamsqlError):  # a file that famsql cannot read is not one that it wrote
        file, other = folder / f"{view}.{extension}", folder / f"{beside}.{extension}"
        if file.exists() and other.exists():
            start = _first_row(other, extension)[:shared_columns]
            return bool(start) and _first_row(file, extension)[: len(start)] == start
    return False


def _first_row(file: Place, extension: str) -> list[str]:
    """Return the column names of a Parquet file or workbook, or the words of a text file's first line with any."""
    if extension not in ("parquet", "xlsx"):
        with file.open("rb") as stream:
            lines = stream.read(1 << 16).decode(errors="replace").splitlines()
        return next(filter(None, (re.findall(r"\w+", line) for line in lines)), [])
    if parts.is_parquet(file):
        file = file / parts.of_parquet(0)
    with scratch() as folder:
        local = file if isinstance(file, Path) else folder / file.name
        if local is not file:
            copy(file, local)
        if extension == "xlsx":
            return _first_row_of_workbook(local)
        from famsql.engines import parquet

        return list(parquet.columns(local).names)


def _first_row_of_workbook(path: Path) -> list[str]:
    from python_calamine import CalamineError, CalamineWorkbook

    with suppress(CalamineError), CalamineWorkbook.from_path(path) as workbook:
        sheet = workbook.get_sheet_by_index(0, load_merged_cells=False)
        return [str(cell) for row in sheet.to_python(nrows=1) for cell in row]
    return []
