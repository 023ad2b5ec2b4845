"""`Query` (SQL with its parameters) and `Relation` (a handle on a table or view), and functions that combine them."""

from collections.abc import Iterable, Mapping
from string import Template
from typing import NamedTuple

TEMPORARY_PREFIX = "famsql_temporary_"  # a temporary table or view has this name, followed by a number
_MAX_UNION_PARTS = 100  # SQLite allows 500


class Relation:
    """A table or a view. A temporary one is dropped once nothing refers to this object."""

    def __init__(self, name: str, definition: "Query | None" = None) -> None:
        self.name = name
        self.definition = definition  # a view's query, kept so that the tables that it reads are not dropped

    def __str__(self) -> str:
        return self.name

    def select(self, columns: str = "*") -> "Query":
        is_recursive = self.definition is not None and self.definition.recursive
        return Query(f"SELECT {columns} FROM {self.name}", inputs=(self,), recursive=is_recursive)


class Query(NamedTuple):
    """SQL in DuckDB's dialect. Users' text goes only in `parameters`."""

    sql: str
    parameters: Mapping[str, object] = {}
    inputs: tuple[Relation, ...] = ()  # the relations that it reads, kept so that they are not dropped
    recursive: bool = False
    ordered: bool = False
    types: Mapping[str, str] = {}  # the types of some of its columns, for an engine that holds them in another type

    def select(self, columns: str = "*") -> "Query":
        """Return some columns of these rows. Unlike `compose`, this allows a `$`, and keeps `ordered` and `types`."""
        return self._replace(sql=f"SELECT {columns} FROM (\n{self.sql}\n) AS selected")

    def then(self, clause: str) -> "Query":
        return self._replace(sql=f"{self.sql}\n{clause}")

    def order_by(self, columns: str) -> "Query":
        return self.then(f"ORDER BY {columns}")._replace(ordered=True) if columns else self


Rows = Query | Relation


def compose(template: str, /, **arguments: object) -> Query:
    """Fill in each `$name` with a relation's name or a subquery. For any other value it stays, as a parameter."""
    texts: dict[str, str] = {}
    parameters: dict[str, object] = {}
    inputs: list[Relation] = []
    recursive = False
    for name in Template(template).get_identifiers():
        argument = arguments[name]
        if isinstance(argument, Relation):
            texts[name] = argument.name
            inputs.append(argument)
            recursive |= argument.definition is not None and argument.definition.recursive
        elif isinstance(argument, Query):
            texts[name] = f"(\n{argument.sql}\n)"
            _merge_parameters(parameters, argument.parameters)
            inputs += argument.inputs
            recursive |= argument.recursive
        else:
            _merge_parameters(parameters, {name: argument})
    return Query(Template(template).safe_substitute(texts), parameters, tuple(inputs), recursive)


def _merge_parameters(parameters: dict[str, object], more: Mapping[str, object]) -> None:
    for name, value in more.items():
        if parameters.setdefault(name, value) != value:
            raise ValueError(f"Two parts of one query give ${name} different values.")


def union_all(queries: Iterable[Rows]) -> Query:
    """Return the UNION ALL of the queries and tables."""
    parts = list(queries)
    if len(parts) > _MAX_UNION_PARTS:
        starts = range(0, len(parts), _MAX_UNION_PARTS)
        return union_all(union_all(parts[start : start + _MAX_UNION_PARTS]) for start in starts)
    named = {f"part_{number}": part for number, part in enumerate(parts)}
    return compose(" UNION ALL ".join(f"SELECT * FROM ${name} AS part" for name in named), **named)
