"""Detect whether a file of details in a folder came from an earlier export, or is a user's own file of that name."""

import re
from contextlib import suppress
from pathlib import Path

from famsql.errors import FamsqlError
from famsql.files import parts
from famsql.files.places import Place, copy
from famsql.files.temporary import scratch


def wrote(view: str, folder: Place, extension: str) -> bool:
    """Whether an export wrote the folder's file of `details` or `link_details`.

    Its `details` starts with the columns of `people`, and has all that its `link_details` has after child and parent.
    """
    with suppress(OSError, FamsqlError):  # a file that famsql cannot read is not one that it wrote
        people, details, own = (folder / f"{name}.{extension}" for name in ("people", "details", view))
        if people.exists() and details.exists() and own.exists():
            of_people, of_details = _first_row(people, extension), _first_row(details, extension)
            is_ours = bool(of_people) and of_details[: len(of_people)] == of_people
            return is_ours and {*_first_row(own, extension)} <= {*of_details, "child", "parent"}
    return False


def _first_row(file: Place, extension: str) -> list[str]:
    """Return the column names of a Parquet file or workbook, or the words of a text file's first line with any."""
    if extension not in ("parquet", "xlsx"):
        with file.open("rb") as stream:
            lines = stream.read(1 << 16).decode(errors="replace").splitlines()
        return next(filter(None, (re.findall(r"\w+", line) for line in lines)), [])
    if parts.is_parquet(file):
        file = file / parts.parquet_name(0)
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
