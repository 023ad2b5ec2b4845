"""The .sql files in queries/ and migrations/. Each opens with a comment that says what it answers."""

import re
from collections.abc import Mapping
from functools import cache
from graphlib import TopologicalSorter
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import NamedTuple

NO_LIMIT = 2**31 - 1


class Query(NamedTuple):
    """SQL in DuckDB's dialect. Users' text travels only in `parameters`."""

    sql: str
    parameters: Mapping[str, object] = {}


class Relation(NamedTuple):
    """A view, macro or check. `tags` holds the `-- key: text` lines of its opening comment."""

    name: str
    sql: str
    comment: str
    tags: Mapping[str, str]

    def mentions(self, name: str) -> bool:
        return re.search(rf"\b(?:FROM|JOIN)\s+{name}\b", self.sql) is not None


@cache
def relation(path: str) -> Relation:
    lines = (files("famsql") / "queries" / f"{path}.sql").read_text(encoding="utf-8").splitlines()
    length = next(number for number, line in enumerate(lines) if not line.startswith("--"))
    opening = [line.removeprefix("--").strip() for line in lines[:length]]
    tags = {tag[1]: tag[2] for line in opening if (tag := re.fullmatch(r"([a-z_]+): (.*)", line))}
    comment = " ".join(line for line in opening if line and line.partition(":")[0] not in tags)
    return Relation(path.rpartition("/")[2], "\n".join(lines[length:]).rstrip(";\n"), comment, tags)


def query(path: str, **parameters: object) -> Query:
    return Query(relation(path).sql, parameters)


def _sql_files(folder: Traversable) -> list[Traversable]:
    return sorted((file for file in folder.iterdir() if file.name.endswith(".sql")), key=lambda file: file.name)


def _relations(folder: str) -> list[Relation]:
    found = _sql_files(files("famsql") / "queries" / folder)
    return [relation(f"{folder}/{file.name.removesuffix('.sql')}") for file in found]


def checks() -> list[Relation]:
    return _relations("checks")


def macros() -> list[Relation]:
    """The seeded questions, with their generation bounds opened. `$person` is the one argument."""
    return [unbounded(macro) for macro in _relations("macros")]


def unbounded(walk: Relation) -> Relation:
    return walk._replace(sql=walk.sql.replace("$first", "1").replace("$last", str(NO_LIMIT)))


def _warnings() -> Relation:
    rules = [
        f"SELECT '{check.name}' AS rule, person, detail FROM (\n{check.sql}\n) AS offenders"
        for check in checks()
        if check.tags["severity"] == "warning"
    ]
    columns = {"rule": "The check's name.", "person": "Who it concerns.", "detail": "What it found."}
    return Relation("famsql_warnings", "\nUNION ALL\n".join(rules), "Private: every check's offenders.", columns)


@cache
def views() -> dict[str, Relation]:
    """Every view by name, each after those that it reads."""
    found = {view.name: view for view in [*_relations("."), _warnings()]}
    needs = {name: [other for other in found if view.mentions(other)] for name, view in found.items()}
    return {name: found[name] for name in TopologicalSorter(needs).static_order()}


def public_views() -> list[str]:
    return sorted(name for name in views() if not name.startswith("famsql_"))


def migrations() -> dict[int, Traversable]:
    return {int(file.name.split("_")[0]): file for file in _sql_files(files("famsql") / "migrations")}
