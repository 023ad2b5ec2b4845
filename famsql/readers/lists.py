"""The text files of `kinship --among`, `--with` and `--pairs`: one person, or two, on each line."""

import re

from famsql.engines.base import Engine
from famsql.places import scratch
from famsql.readers.delimited import find_delimiter
from famsql.readers.grid import HEAD_ROWS
from famsql.readers.headers import bare, looks_like_header, role_of
from famsql.readers.lines import split, text_lines
from famsql.readers.options import Options
from famsql.readers.sources import Finder
from famsql.readers.table import Layout, fitted

_TITLES = "(person|animal|ind|relative)?[12abxy]?|ids|sires|dams|people"


def read(name: str, width: int, engine: Engine) -> tuple[list[list[str]], set[str]]:
    """The rows, and the files that they came from."""
    rows = []
    with scratch() as folder:
        finder = Finder(folder, engine)
        for source in finder.sources(name):
            with source.path().open("rb") as file:
                lines = list(text_lines(file, source, None))
            # A line of a plain list is one person, whose name may hold spaces or a comma.
            delimiter = find_delimiter(lines[:HEAD_ROWS], Options()) if width > 1 else "\t"
            for line, cells in fitted(split(lines, delimiter), Layout(["id"] * width)):
                if isinstance(cells, str):
                    raise source.refusal(f"line {line}: {cells}.")
                rows.append(cells[:width])
    return rows, finder.files


def could_be_header(row: list[str]) -> bool:
    return looks_like_header(row, ()) or all(role_of(cell) or re.fullmatch(_TITLES, bare(cell)) for cell in row)
