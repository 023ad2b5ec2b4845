"""Loads the .sql files in queries/ and migrations/, and parses the comment that opens each query."""

from collections.abc import Mapping, Sequence
from functools import cache
from graphlib import TopologicalSorter
from importlib.resources import files
from importlib.resources.abc import Traversable
from string import Template
from typing import NamedTuple

from famsql.sql.query import Query, Relation, compose

NO_LIMIT = 2**31 - 1


class Definition(NamedTuple):
    """One .sql file. `comment` is its opening comment's prose, and `tags` its `-- key: text` lines except `reads`."""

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
    comment_length = next(number for number, line in enumerate(lines) if not line.startswith("--"))
    tags, prose = {}, []
    for line in (line.removeprefix("--").strip() for line in lines[:comment_length]):
        key, colon, text = line.partition(": ")
        if colon and key.isidentifier() and key.islower():
            tags[key] = text
        else:
            prose.append(line)
    reads = tuple(tags.pop("reads", "").replace(",", " ").split())
    sql = "\n".join(lines[comment_length:]).rstrip(";\n")
    if "$comparable" in sql:
        sql = sql.replace("$comparable", definition("store/comparable").sql.removeprefix("SELECT"))
    return Definition(path.rpartition("/")[2], sql, " ".join(prose), tags, reads)


def query(path: str, /, **arguments: object) -> Query:
    """Return the query in queries/`path`.sql, given a relation, a query or a value for each of its `$names`."""
    found = definition(path)
    composed = compose(found.sql, **arguments)
    return composed._replace(recursive=composed.recursive or found.is_recursive)


def with_lists(found: Definition, **lists: Sequence[str]) -> str:
    """Return a file's SQL with the `$name` of each list replaced by its pieces of SQL, separated by commas."""
    return Template(found.sql).safe_substitute({name: ", ".join(pieces) for name, pieces in lists.items()})


def rows_of(view: str) -> Query:
    return Query(f"SELECT * FROM {view}", recursive=views()[view].is_recursive)


def view_with_inputs(view: str, **stand_ins: Query | Relation) -> Query:
    """Return a view's query, with other rows in the place of some views that it reads."""
    return with_views_replaced(Query(views()[view].sql), **stand_ins)


def with_views_replaced(rows: Query, **stand_ins: Query | Relation) -> Query:
    """Return the query `rows`, with each view that `stand_ins` names replaced by the rows given for it."""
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
    """Return the table macros, such as `ancestors_of`, over all generations. `$person` is their only argument."""
    return [unbounded(macro) for macro in _definitions("macros")]


def unbounded(walk: Definition) -> Definition:
    """Fill in a recursion's `$first` and `$last` generation so that it covers them all, as a view or macro must."""
    return walk._replace(sql=walk.sql.replace("$first", "1").replace("$last", str(NO_LIMIT)))


def _warnings() -> Definition:
    """Build the view `famsql_warnings`: the union of all the checks whose severity is warning."""
    warnings = [check for check in checks() if check.tags["severity"] == "warning"]
    in_a_family = " WHERE NOT EXISTS (SELECT 1 FROM famsql_settings WHERE name = 'is_family' AND value = 'false')"
    rules = [
        f"SELECT '{check.name}' AS rule, person, detail FROM (\n{check.sql}\n) AS offenders"
        + (in_a_family if check.tags.get("applies_to") == "families" else "")
        for check in warnings
    ]
    columns = {"rule": "The check's name.", "person": "Who it concerns.", "detail": "What it found."}
    reads = tuple(sorted({name for check in warnings for name in check.reads}))
    return Definition(
        "famsql_warnings", "\nUNION ALL\n".join(rules), "Private: every check's offenders.", columns, reads
    )


@cache
def views() -> dict[str, Definition]:
    """Return every view by name, each after those that it reads."""
    found = {view.name: view for view in [*_definitions("private"), *map(unbounded, _definitions(".")), _warnings()]}
    order = TopologicalSorter({name: view.reads for name, view in found.items()}).static_order()
    return {name: found[name] for name in order}


def public_views() -> list[str]:
    return sorted(view.name for view in _definitions("."))


def migrations() -> dict[int, Traversable]:
    return {int(file.name.split("_")[0]): file for file in _sql_files(files("famsql") / "migrations")}
