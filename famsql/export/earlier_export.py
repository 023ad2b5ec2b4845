"""Telling the file of `details` that an earlier export left in a folder from a user's own file of that name."""

import re
from contextlib import suppress
from pathlib import Path

from famsql.errors import FamsqlError
from famsql.files import parts
from famsql.files.places import Place, copy
from famsql.files.temporary import scratch


def wrote_details(folder: Place, ending: str) -> bool:
    """Whether the folder's file of `details` begins as its file of `people` does, as those of one export do."""
    with suppress(OSError, FamsqlError):  # famsql did not write what it cannot read
        details, people = folder / f"details.{ending}", folder / f"people.{ending}"
        if details.exists() and people.exists():
            start = _first_row(people, ending)
            return bool(start) and _first_row(details, ending)[: len(start)] == start
    return False


def _first_row(file: Place, ending: str) -> list[str]:
    """The names of the columns, or else the words of the first line that has any."""
    if ending not in ("parquet", "xlsx"):
        with file.open("rb") as stream:
            lines = stream.read(1 << 16).decode(errors="replace").splitlines()
        return next(filter(None, (re.findall(r"\w+", line) for line in lines)), [])
    if parts.is_parquet(file):
        file = file / parts.of_parquet(0)
    with scratch() as folder:
        local = file if isinstance(file, Path) else folder / file.name
        if local is not file:
            copy(file, local)
        return _columns_of_parquet(local) if ending == "parquet" else _first_row_of_workbook(local)


def _columns_of_parquet(path: Path) -> list[str]:
    from famsql.engines import parquet

    return list(parquet.columns(path).names)


def _first_row_of_workbook(path: Path) -> list[str]:
    from python_calamine import CalamineError, CalamineWorkbook

    with suppress(CalamineError), CalamineWorkbook.from_path(path) as workbook:
        sheet = workbook.get_sheet_by_index(0, load_merged_cells=False)
        return [str(cell) for row in sheet.to_python(nrows=1) for cell in row]
    return []
