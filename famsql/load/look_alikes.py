"""Parents who have no row, but look like somebody who has, or like a marker.

Ids stay as written, so they are other people. In a file small enough to have been typed, the summary points them out.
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
    rows = engine.rows(query("load/summary/ids_and_rows")) if people <= _MOST_PEOPLE else []
    known = {_folded(id): id for id in (*markers, *(id for id, has_row in rows if has_row))}
    return [
        f"{excerpt(id)} has no row, and was taken for someone"
        + (
            ", though another source means nobody by it"
            if known[folded] == id
            else f" other than {excerpt(known[folded])}"
        )
        for id, has_row in rows
        if not has_row and (folded := _folded(id)) in known
    ]


def _folded(id: str) -> str:
    text = "".join(unicodedata.normalize("NFKC", id).casefold().split()).rstrip(".") or id
    return str(int(Decimal(text.replace(",", ".")))) if re.fullmatch(r"[0-9]{1,30}([.,]0+)?", text) else text
