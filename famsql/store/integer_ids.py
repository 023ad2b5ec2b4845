"""The option --integer-ids, which gives the id columns of results the type BIGINT. The store still holds text."""

from famsql.engines.base import Engine
from famsql.engines.runner import quoted
from famsql.errors import QueryError
from famsql.sql.query import Query
from famsql.store.details import FIXED_COLUMNS
from famsql.text import excerpt

_ID_COLUMNS = {
    *("id", "root", "child", "parent", "grandchild", "grandparent", "descendant", "ancestor"),
    *("person", "sibling", "partner", "relative", "founder", "dam", "sire", "duplicate"),
}
# These may hold other text, which becomes NULL: someone who is no longer in the store, or "unknown parent of 5".
_UNCHECKED = {"person", "founder"}


def refuse_unless_integers(engine: Engine) -> None:
    """Raise if any id would come back from BIGINT as another text, as `007` would."""
    changed = f"SELECT min(id) FROM famsql_ids WHERE ({_unchanged(engine, 'id')}) IS NOT TRUE"
    if (id := engine.value(Query(changed))) is not None:
        raise QueryError(f"The id {excerpt(id)} would not stay the same as an integer. Leave out --integer-ids.")


def cast(engine: Engine, rows: Query, view: str = "") -> Query:
    """Return the rows of one of famsql's own results, or of a `view`, in the same order, with their ids as integers."""
    columns = engine.columns(rows)
    # An attribute may be called `parent` too, so in a view of details only the fixed columns can be ids.
    ids = _ID_COLUMNS.intersection(FIXED_COLUMNS.get(view, columns))
    casts = {id: f"cast({id} AS BIGINT) AS {id}" for id in ids}
    for id in casts.keys() & _UNCHECKED:
        casts[id] = f"CASE WHEN {_unchanged(engine, id)} THEN cast({id} AS BIGINT) END AS {id}"
    selected = ", ".join(casts.get(column) or quoted(column) for column in columns)
    return rows.select(selected)._replace(types={**rows.types, **dict.fromkeys(casts, "BIGINT")})


def _unchanged(engine: Engine, id: str) -> str:
    return f"cast({engine.from_text(id, 'BIGINT')} AS TEXT) = {id}"
