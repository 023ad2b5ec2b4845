"""SQL as it travels to an engine, and the tables that it reads."""

from collections.abc import Iterable, Mapping
from string import Template
from typing import NamedTuple

_MOST_PARTS = 100  # of one UNION; SQLite allows 500


class Relation:
    """A table or a view. A temporary one is dropped once nothing refers to this object."""

    def __init__(self, name: str, definition: "Query | None" = None) -> None:
        self.name = name
        self.definition = definition  # a view's, which keeps its own inputs alive

    def __str__(self) -> str:
        return self.name


class Query(NamedTuple):
    """SQL in DuckDB's dialect. Users' text travels only in `parameters`."""

    sql: str
    parameters: Mapping[str, object] = {}
    inputs: tuple[Relation, ...] = ()
    recursive: bool = False
    ordered: bool = False
    dates: tuple[str, ...] = ()  # its columns of dates, for an engine that has no such type

    def then(self, clause: str) -> "Query":
        return self._replace(sql=f"{self.sql}\n{clause}")

    def order_by(self, columns: str) -> "Query":
        return self.then(f"ORDER BY {columns}")._replace(ordered=True) if columns else self


def compose(template: str, /, **arguments: object) -> Query:
    """Each `$name` becomes a relation's name or a query in brackets. For any other value it stays, as a parameter."""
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
            _gather(parameters, argument.parameters)
            inputs += argument.inputs
            recursive |= argument.recursive
        else:
            _gather(parameters, {name: argument})
    return Query(Template(template).safe_substitute(texts), parameters, tuple(inputs), recursive)


def _gather(parameters: dict[str, object], more: Mapping[str, object]) -> None:
    for name, value in more.items():
        if parameters.setdefault(name, value) != value:
            raise ValueError(f"Two parts of one query give ${name} different values.")


def stacked(queries: Iterable[Query]) -> Query:
    """The rows of all."""
    parts = list(queries)
    if len(parts) > _MOST_PARTS:
        return stacked(stacked(parts[start : start + _MOST_PARTS]) for start in range(0, len(parts), _MOST_PARTS))
    named = {f"part_{number}": part for number, part in enumerate(parts)}
    return compose(" UNION ALL ".join(f"SELECT * FROM ${name} AS part" for name in named), **named)
