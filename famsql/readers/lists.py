"""The text files of `kinship --among`, `--with` and `--pairs`: lists of people, or tables that hold one."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from famsql.engines.base import Engine
from famsql.places import scratch
from famsql.readers.delimited import find_delimiter
from famsql.readers.grid import HEAD_ROWS
from famsql.readers.lines import split, text_lines
from famsql.readers.options import Options
from famsql.readers.sources import Finder, Source
from famsql.readers.table import Comment, Record
from famsql.readers.titles import bare, looks_like_header, may_be_id, role_of

_TITLES = "(person|animal|ind|relative)[12abxy]?|ids|sires|dams|people"
_FAMILY = re.compile(r"(fid|famid|familyid)([12ab]?)")


class Pick(NamedTuple):
    """Where a row names a person."""

    column: int
    family: int | None = None


class Listing(NamedTuple):
    source: Source
    lines: Sequence[Record]  # each as one cell, since a name may hold spaces or a comma
    rows: Sequence[Record]


def read(name: str, options: Options, engine: Engine) -> list[Listing]:
    listings = []
    with scratch() as folder:
        for source in Finder(folder, engine).sources(name):
            with source.path().open("rb") as file:
                lines = list(text_lines(file, source, options.encoding))
            whole, rows = (
                [record for record in split(lines, delimiter) if not isinstance(record[1], Comment)]
                for delimiter in ("\t", find_delimiter(lines[:HEAD_ROWS], Options()))
            )
            listings.append(Listing(source, whole, rows))
    return listings


def could_be_header(row: Sequence[str]) -> bool:
    if "".join(row).lower() in ("ab", "xy") and len(row) == 2:
        return True
    if looks_like_header(row, ()) or all(role_of(cell) or re.fullmatch(_TITLES, bare(cell)) for cell in row):
        return True
    is_title = [not re.search(r"\d\d", cell) and (may_be_id(cell) or _is_surely_id(cell)) for cell in row]
    return any(is_title) if len(row) > 1 else is_title[0] and not re.search(r"\d", row[0])


def _is_surely_id(title: str) -> bool:
    return role_of(re.sub(r"[12ab]$", "", bare(title))) in ("id", "child") or role_of(title) in ("id", "child")


def picks_by_title(header: Sequence[str], people_in_a_row: int) -> list[Pick]:
    """The columns whose titles most surely name people, each with its family as in `FID1 ID1 FID2 ID2`."""
    is_parent = [role_of(title) in ("father", "mother") for title in header]
    tiers = ([_is_surely_id(title) for title in header], is_parent * (people_in_a_row > 1), map(may_be_id, header))
    for tier in tiers:
        if len(columns := [number for number, fits in enumerate(tier) if fits]) >= people_in_a_row:
            families = [number for number, title in enumerate(header) if _FAMILY.fullmatch(bare(title))]
            columns = [number for number in columns if number not in families]
            return [Pick(number, max((n for n in families if n < number), default=None)) for number in columns]
    return []
