"""The .sql files in queries/ and migrations/. Each opens with a comment that says what it answers."""

from collections.abc import Mapping
from functools import cache
from graphlib import TopologicalSorter
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import NamedTuple

from famsql.sql.query import Query, Relation, compose

NO_LIMIT = 2**31 - 1


class Definition(NamedTuple):
    """One file. `tags` holds the `-- key: text` lines of its opening comment, but for `reads`."""

    name: str
    sql: str
    comment: str
    tags: Mapping[str, str]
    reads: tuple[str, ...]  # the views that a view or a check reads

    @property
    def is_recursive(self) -> bool:
        return self.sql.startswith("WITH RECURSIVE") or any(views()[name].is_recursive for name in self.reads)


@cache
def definition(path: str) -> Definition:
    lines = (files("famsql") / "queries" / f"{path}.sql").read_text(encoding="utf-8").splitlines()
    length = next(number for number, line in enumerate(lines) if not line.startswith("--"))
    tags, prose = {}, []
    for line in (line.removeprefix("--").strip() for line in lines[:length]):
        key, colon, text = line.partition(": ")
        if colon and key.isidentifier() and key.islower():
            tags[key] = text
        else:
            prose.append(line)
    reads = tuple(tags.pop("reads", "").replace(",", " ").split())
    return Definition(path.rpartition("/")[2], "\n".join(lines[length:]).rstrip(";\n"), " ".join(prose), tags, reads)


def query(path: str, /, **arguments: object) -> Query:
    """The file's SQL, with a relation, a query or a value for each of its `$names`."""
    found = definition(path)
    composed = compose(found.sql, **arguments)
    return composed._replace(recursive=composed.recursive or found.is_recursive)


def rows_of(view: str) -> Query:
    return Query(f"SELECT * FROM {view}", recursive=views()[view].is_recursive)


def view_over(view: str, **stand_ins: Query | Relation) -> Query:
    return over(Query(views()[view].sql), **stand_ins)


def over(rows: Query, **stand_ins: Query | Relation) -> Query:
    """A query, with other rows in the place of some views that it reads."""
    names = ", ".join(f"{name} AS (SELECT * FROM ${name} AS stand_in)" for name in stand_ins)
    return compose(f"WITH {names} SELECT * FROM $rows AS narrowed", rows=rows, **stand_ins)


def _sql_files(folder: Traversable) -> list[Traversable]:
    return sorted((file for file in folder.iterdir() if file.name.endswith(".sql")), key=lambda file: file.name)


def _definitions(folder: str) -> list[Definition]:
    found = _sql_files(files("famsql") / "queries" / folder)
    return [definition(f"{folder}/{file.name.removesuffix('.sql')}") for file in found]


def checks() -> list[Definition]:
    return _definitions("checks")


def macros() -> list[Definition]:
    """The seeded questions, with their generation bounds opened. `$person` is the one argument."""
    return [unbounded(macro) for macro in _definitions("macros")]


def unbounded(walk: Definition) -> Definition:
    """A question may give a recursion its `$first` and `$last` generation. A view or a macro has all."""
    return walk._replace(sql=walk.sql.replace("$first", "1").replace("$last", str(NO_LIMIT)))


def _warnings() -> Definition:
    warnings = [check for check in checks() if check.tags["severity"] == "warning"]
    rules = [f"SELECT '{check.name}' AS rule, person, detail FROM (\n{check.sql}\n) AS offenders" for check in warnings]
    columns = {"rule": "The check's name.", "person": "Who it concerns.", "detail": "What it found."}
    reads = tuple(sorted({name for check in warnings for name in check.reads}))
    return Definition(
        "famsql_warnings", "\nUNION ALL\n".join(rules), "Private: every check's offenders.", columns, reads
    )


@cache
def views() -> dict[str, Definition]:
    """Every view by name, each after those that it reads."""
    found = {view.name: view for view in [*_definitions("private"), *map(unbounded, _definitions(".")), _warnings()]}
    order = TopologicalSorter({name: view.reads for name, view in found.items()}).static_order()
    return {name: found[name] for name in order}


def public_views() -> list[str]:
    return sorted(view.name for view in _definitions("."))


def migrations() -> dict[int, Traversable]:
    return {int(file.name.split("_")[0]): file for file in _sql_files(files("famsql") / "migrations")}
