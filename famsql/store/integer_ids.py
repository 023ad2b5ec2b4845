"""The option --integer-ids, which gives the id columns of results the type BIGINT. The store still holds text."""

from collections.abc import Sequence

from famsql.engines.base import Engine
from famsql.engines.runner import quoted
from famsql.errors import QueryError
from famsql.sql.query import Query
from famsql.text import excerpt

_ID_COLUMNS = {
    *("id", "root", "child", "parent", "grandchild", "grandparent", "descendant", "ancestor"),
    *("person", "sibling", "partner", "relative", "founder", "dam", "sire", "duplicate"),
}
# These may hold other text, which becomes NULL: someone who is no longer in the store, or "unknown parent of 5".
_UNCHECKED = {"person", "founder"}
# The views whose other columns have the user's titles, which may be any of those.
_WITH_ATTRIBUTES = {"details": ["id"], "link_details": ["child", "parent"]}


def refuse_unless_integers(engine: Engine) -> None:
    """Raise if any id would come back from BIGINT as another text, as `007` would."""
    changed = f"SELECT min(id) FROM famsql_ids WHERE ({_unchanged(engine, 'id')}) IS NOT TRUE"
    if (id := engine.value(Query(changed))) is not None:
        raise QueryError(f"The id {excerpt(id)} would not stay the same as an integer. Leave out --integer-ids.")


def id_columns(columns: Sequence[str], view: str = "") -> list[str]:
    """Return those columns of one of famsql's own results, or of a `view`, that hold ids."""
    return _WITH_ATTRIBUTES.get(view) or [column for column in columns if column in _ID_COLUMNS]


def cast(engine: Engine, rows: Query, view: str = "") -> Query:
    """Return the rows, in the same order, with their ids as integers."""
    columns = engine.columns(rows)
    casts = {id: f"cast({id} AS BIGINT) AS {id}" for id in id_columns(columns, view)}
    for id in casts.keys() & _UNCHECKED:
        casts[id] = f"CASE WHEN {_unchanged(engine, id)} THEN cast({id} AS BIGINT) END AS {id}"
    selected = ", ".join(casts.get(column) or quoted(column) for column in columns)
    return rows.select(selected)._replace(types={**rows.types, **dict.fromkeys(casts, "BIGINT")})


def _unchanged(engine: Engine, id: str) -> str:
    return f"cast({engine.from_text(id, 'BIGINT')} AS TEXT) = {id}"
