"""Prepares the values and the frames that a Python caller gives to `Family.sql`, so that every engine takes them."""

import re
from collections.abc import Mapping
from datetime import date
from decimal import Decimal
from typing import Any

from famsql.engines.base import Engine
from famsql.engines.runner import quoted
from famsql.errors import QueryError
from famsql.sql import users_sql
from famsql.sql.query import Relation
from famsql.text import cell_text, excerpt


def values(engine: Engine, sql: str, given: Mapping[str, Any]) -> dict[str, object]:
    """Return the value of each `$name` in the query. Raise if one has none."""
    found = {}
    for name in users_sql.parameter_names(sql):
        if name not in given:
            raise QueryError(
                f"The query has no value for ${name}. Write it into the query, or give it in `parameters`."
            )
        found[name] = _parameter(engine, given[name])
    return found


def _parameter(engine: Engine, value: Any) -> object:
    """Return a value as the engine should get it. NaN and pandas' other missing values are NULL."""
    if isinstance(value, str | bytes):
        return value
    if not (text := cell_text(value)):
        return None
    value = value.tolist() if type(value).__module__ == "numpy" else value
    if engine.has_dates or not isinstance(value, date | Decimal | float):
        return value
    # SQLite holds dates as text, and would compare the id 2 with 2.0 as two different texts.
    return text if isinstance(value, date) else int(text) if text.lstrip("-").isdecimal() else float(value)


def tables(engine: Engine, given: Mapping[str, object]) -> dict[str, Relation]:
    """Copy the frames into the engine, and return them by their names in lower case."""
    for name in given:
        if not re.fullmatch(r"(?!famsql_)[a-z_][a-z0-9_]*", str(name).lower()):
            raise QueryError(f"{excerpt(str(name))} cannot name a table. Use letters, digits and _, as in `sales`.")
    return {name.lower(): _table(engine, frame) for name, frame in given.items()}


def _table(engine: Engine, frame: object) -> Relation:
    from famsql.readers import declared_types, frames

    source = frames.as_frame(frame)
    if copy := engine.copy_frame(source.data):
        return copy
    # The values go as text, and the engine converts that to the nearest type that it has.
    texts = ([cell if isinstance(cell, str) else cell_text(cell) or None for cell in row] for row in source.rows())
    cells = engine.insert(", ".join(f"c{number} TEXT" for number in range(len(source.names))), texts)
    types = (declared_types.translate(type) or "TEXT" for type in source.types)
    typed = (engine.from_text(f"c{n}", "DOUBLE" if type == "DECIMAL" else type) for n, type in enumerate(types))
    selected = ", ".join(f"{cell} AS {quoted(name)}" for cell, name in zip(typed, source.names, strict=True))
    return engine.materialize(cells.select(selected))
