"""Read the files of `--among`, `--with` and `--pairs`: lists of people, or tables that hold one."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from famsql.engines.base import Engine
from famsql.files.temporary import scratch
from famsql.readers.finder import Finder
from famsql.readers.headers import titles
from famsql.readers.headers.grid import HEAD_ROWS
from famsql.readers.options import Options
from famsql.readers.source_file import SourceFile
from famsql.readers.table import Comment, Record
from famsql.readers.text.delimited import find_delimiter
from famsql.readers.text.lines import split, text_lines
from famsql.text import title_key

_TITLES = "(person|animal|ind|relative)[12abxy]?|ids|sires|dams|people"
_PAIRS = ("keep", "person", "duplicate", "relative")  # the titles of pairs, as `duplicates` and `kinship` write them


class Pick(NamedTuple):
    """The column in which a row names a person, and the column of that person's family, if any."""

    column: int
    family: int | None = None


class Listing(NamedTuple):
    source: SourceFile
    lines: Sequence[Record]  # split only at tabs, since a name may hold spaces or a comma
    rows: Sequence[Record]  # split at the detected delimiter


def read(name: str, options: Options, engine: Engine) -> list[Listing]:
    listings = []
    with scratch() as folder:
        for source in Finder(folder, engine).files(name):
            if source.database:
                raise source.refusal("is a database. A list of people is a text file, with one person on each line.")
            listings.append(_workbook(source) if source.suffix == ".xlsx" else _text(source, options))
    return listings


def _text(source: SourceFile, options: Options) -> Listing:
    with source.local_path.open("rb") as file:
        lines = list(text_lines(file, source, options.encoding))
    whole, rows = (
        [record for record in split(lines, delimiter) if not isinstance(record[1], Comment)]
        for delimiter in ("\t", find_delimiter(lines[:HEAD_ROWS], Options()))
    )
    return Listing(source, whole, rows)


def _workbook(source: SourceFile) -> Listing:
    from famsql.readers import workbook

    sheets = list(workbook.filled_sheets(source, None).values())
    if len(sheets) > 1:
        raise source.refusal("has several sheets. Save the one that lists the people by itself.")
    rows = [row for sheet in sheets for row in sheet if not isinstance(row[1], Comment)]
    return Listing(source, rows, rows)


def could_be_header(row: Sequence[str]) -> bool:
    if all(map(titles.may_be_first_name, row)):
        return False
    if [cell.lower() for cell in row if cell] in (["a", "b"], ["x", "y"]) or len(_parent_columns(row)) == 2:
        return True
    if len(set(map(title_key, row)).intersection(_PAIRS)) > 1:
        return True
    are_all_titles = all(titles.role_of(cell) or re.fullmatch(_TITLES, title_key(cell)) for cell in row)
    if are_all_titles or titles.looks_like_header(row, ()):
        return True
    is_title = [not re.search(r"\d\d", cell) and (titles.may_be_id(cell) or _is_surely_id(cell)) for cell in row]
    return any(is_title) if len(row) > 1 else is_title[0] and not re.search(r"\d", row[0])


def _is_surely_id(title: str) -> bool:
    return any(titles.role_of(name) in ("id", "child") for name in (re.sub(r"[12ab]$", "", title_key(title)), title))


def _parent_columns(header: Sequence[str]) -> list[int]:
    return [number for number, meaning in enumerate(titles.meanings(header)) if meaning.role in ("father", "mother")]


def picks_by_title(header: Sequence[str], people_in_a_row: int) -> list[Pick]:
    """Return the columns whose titles most surely name people, each with its family as in `FID1 ID1 FID2 ID2`."""
    families = [number for number, title in enumerate(header) if titles.names_a_family(title.rstrip("12"))]
    others = [number for number, title in enumerate(header) if title and number not in families]
    keys = list(map(title_key, header))
    for columns in (
        [keys.index(key) for key in _PAIRS if key in keys] if people_in_a_row == 2 else [],
        [number for number in others if _is_surely_id(header[number])],
        _parent_columns(header) if people_in_a_row == 2 else [],
        [number for number in others if titles.may_be_id(header[number])],
        others if len(others) == people_in_a_row else [],
    ):
        if len(columns) >= people_in_a_row:
            anywhere = families[0] if families else None
            return [Pick(number, max((n for n in families if n < number), default=anywhere)) for number in columns]
    return []
