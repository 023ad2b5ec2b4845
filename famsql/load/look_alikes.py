"""Warnings about likely typos: parents without a row whose id resembles another id, or a word for unknown.

Ids stay as written, so these are separate people. Only a store small enough to have been typed by hand is checked.
"""

import re
import unicodedata
from collections.abc import Iterable
from decimal import Decimal

from famsql.engines.base import Engine
from famsql.sql.catalog import query
from famsql.text import excerpt

_MOST_PEOPLE = 20_000


def find(engine: Engine, people: int, markers: Iterable[str]) -> list[str]:
    """Return a warning for each such parent. `people` is how many the store has."""
    rows = engine.rows(query("load/summary/ids_and_rows")) if people <= _MOST_PEOPLE else []
    known = {_folded(id): id for id in (*markers, *(id for id, has_row in rows if has_row))}
    warnings = []
    for id, has_row in rows:
        if not has_row and (alike := known.get(_folded(id))) is not None:
            how = ", though another source means nobody by it" if alike == id else f" other than {excerpt(alike)}"
            warnings.append(f"{excerpt(id)} has no row, and was taken for someone{how}")
    return warnings


def _folded(id: str) -> str:
    """Return the id without its case, spaces and final dots, or a number without its padding zeros."""
    text = "".join(unicodedata.normalize("NFKC", id).casefold().split()).rstrip(".") or id
    return str(int(Decimal(text.replace(",", ".")))) if re.fullmatch(r"[0-9]{1,30}([.,]0+)?", text) else text
