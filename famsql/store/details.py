"""Chooses the names and types of the columns of the view `details`, which has one for each attribute in the store."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from itertools import count
from typing import NamedTuple

from famsql import limits
from famsql.engines.base import Engine
from famsql.engines.runner import quoted
from famsql.model import FACTS
from famsql.readers import markers
from famsql.sql.catalog import query
from famsql.sql.query import Query
from famsql.store.metadata import fill
from famsql.store.tables import Tables
from famsql.text import printable

# A column gets the first type that allows all the forms that its values are written in. See forms.sql.
_TYPES = {
    "BIGINT": {"whole", "long whole"},
    "DOUBLE": {"whole", "point", "point or thousands"},
    "DATE": {"date"},
}
_WITH_COMMAS = {"whole", "point", "comma"}  # the forms that DOUBLE allows where decimal commas are in use


class Column(NamedTuple):
    name: str
    type: str


class Details(NamedTuple):
    columns: Sequence[Column] = ()
    left_out: Sequence[str] = ()  # attributes of which someone has several values


def choose_columns(
    engine: Engine, positions: Mapping[str, int], decimal_commas: Collection[str], phenotypes: Sequence[str]
) -> Details:
    """Choose the columns for the stored attributes, ordered by the `positions` that they had in their headers."""
    tables = Tables(engine)
    titles = [title for (title,) in engine.rows(Query(f"SELECT DISTINCT attribute FROM {tables.attributes}"))]
    if not titles:
        return Details()
    words = {
        name: engine.insert({"word": "TEXT"}, zip(sorted(values)))
        for name, values in (("unknowns", markers.WORDS), ("phenotypes", phenotypes))
    }
    tables.replace(tables.unknown_values, query("store/unknown_values", attributes=tables.attributes, **words))
    repeated = sorted(title for (title,) in engine.rows(query("store/repeated")))
    forms: dict[str, set[str]] = defaultdict(set)
    for title, form in engine.rows(query("store/forms")):
        forms[title].add(form)

    single = sorted(set(titles) - set(repeated), key=lambda title: (positions.get(title, float("inf")), title))
    single = single[: limits.DETAIL_COLUMNS]
    fill(engine, "famsql_detail_places", ("TEXT", "INTEGER"), list(zip(single, count())))
    types = (_type_of(forms[title], title in decimal_commas) for title in single)
    return Details(list(map(Column, _column_names(single), types)), repeated)


def _type_of(forms: set[str], decimal_commas: bool) -> str:
    if not forms or (decimal_commas and "point or thousands" in forms and "point" not in forms):
        return "TEXT"
    for type, allowed in _TYPES.items():
        if forms <= allowed:
            return type
    return "DOUBLE" if decimal_commas and forms <= _WITH_COMMAS else "TEXT"


def _column_names(titles: Sequence[str]) -> list[str]:
    """Return a unique column name for each title. SQL ignores case, so `ID` beside `id` becomes `ID_2`."""
    wanted = list(map(printable, titles))
    taken, reserved = {"id", *FACTS}, {name.casefold() for name in wanted}
    names = []
    for name in wanted:
        if name.casefold() in taken:
            name = next(new for n in count(2) if (new := f"{name}_{n}").casefold() not in taken | reserved)
        taken.add(name.casefold())
        names.append(name)
    return names


def typed_columns(columns: Sequence[Sequence[str]]) -> str:
    """Return the SELECT list that takes the place of `$typed_columns` in details.sql."""
    selected = ["id"]
    for place, (name, type) in enumerate(columns):
        cell = f"max(CASE WHEN place = {place} THEN value END)"
        cell = f"replace({cell}, ',', '.')" if type == "DOUBLE" else cell
        selected.append(f"cast({cell} AS {type}) AS {quoted(name)}")
    return ", ".join(selected)
