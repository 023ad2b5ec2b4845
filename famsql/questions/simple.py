"""The questions that are one query each."""

import re
import sys
from pathlib import Path

from famsql.engines.base import quoted
from famsql.errors import QueryError
from famsql.questions import persons
from famsql.questions.walks import walk
from famsql.result import Result
from famsql.sql import catalog
from famsql.sql.catalog import NO_LIMIT, Query, query
from famsql.store.session import Pedigree
from famsql.text import excerpt, first_few, first_line, printable

_PAIR = ("grandchild", "grandparent")
_LINE = ("descendant", "ancestor")


def _view_or_person(pedigree: Pedigree, view: str, person: str | None) -> Query:
    if person is None:
        return Query(f"SELECT * FROM {view}")
    return query(f"questions/{view}_of", person=persons.resolve(pedigree, person))


def grandparents(pedigree: Pedigree, person: str | None) -> Result:
    return pedigree.result(_view_or_person(pedigree, "grandparents", person), ids=_PAIR, order=_PAIR)


def grandchildren(pedigree: Pedigree, person: str) -> Result:
    return pedigree.result(_view_or_person(pedigree, "grandchildren", person), ids=_PAIR, order=_PAIR)


def siblings(pedigree: Pedigree, person: str | None) -> Result:
    ids = ("person", "sibling")
    return pedigree.result(_view_or_person(pedigree, "siblings", person), ids=ids, order=ids)


def at_least_one(option: str, number: int | None) -> int:
    if number is not None and number < 1:
        raise QueryError(f"{option} must be 1 or more.")
    return min(number or NO_LIMIT, NO_LIMIT)


def lines(
    pedigree: Pedigree, person: str | None, max_generation: int | None, generation: int | None, *, down: bool
) -> Result:
    if max_generation is not None and generation is not None:
        raise QueryError("--generation and --max-generation contradict each other. Choose one.")
    last = min(at_least_one("--max-generation", max_generation), at_least_one("--generation", generation))
    first = last if generation else 1
    if person is not None:
        pairs = walk(pedigree, persons.resolve(pedigree, person), down=down, first=first, last=last)
    elif max_generation or generation:
        pairs = query("questions/ancestors_within", first=first, last=last)
    else:
        pairs = Query("SELECT * FROM ancestors")
    order = ("generation", "descendant") if down else ("descendant", "generation", "ancestor")
    return pedigree.result(pairs, ids=_LINE, order=order)


def _all_columns(pedigree: Pedigree, rows: Query) -> str:
    return ", ".join(str(number) for number, _ in enumerate(pedigree.engine.columns(rows), 1))


def _query_in(pedigree: Pedigree, file: str) -> str:
    try:
        content = sys.stdin.buffer.read() if file == "-" else Path(file).read_bytes()
        if file != "-":
            pedigree.destinations.protect([Path(file)])
        return content.decode("utf-8-sig")
    except (OSError, UnicodeError) as error:
        raise QueryError(
            f"Cannot read a query from {printable(file)}: {first_line(error)}. Name a UTF-8 file."
        ) from error


def sql(pedigree: Pedigree, text: str | None, file: str | None) -> Result:
    from famsql.sql import users_sql as own_sql

    if (text is None) == (file is None):
        raise QueryError("Give a query, or -f FILE, or - for standard input.")
    if text is None or text == "-":
        text = _query_in(pedigree, file or "-")
    if re.search("[\ud800-\udfff\0]", text):
        raise QueryError("The query is not valid text. Save it as UTF-8.")
    vetted = pedigree.engine.vet(text)
    every_column = _all_columns(pedigree, _nested(vetted))
    ordered = own_sql.in_own_order(vetted, every_column)
    return Result(pedigree, _nested(ordered), "") if ordered else Result(pedigree, _nested(vetted), every_column)


def _nested(sql: str) -> Query:
    """Nested, a query can do nothing but give rows."""
    return Query(f"SELECT * FROM (\n{sql}\n) AS answer")


def view(pedigree: Pedigree, name: str) -> Result:
    """One of famsql's views, or a table or view of the user's own."""
    own = {table for table in pedigree.engine.tables() if not table.startswith("famsql_")}
    known = {table.lower(): table for table in sorted({*catalog.public_views(), *own})}
    if name.lower() not in known:
        raise QueryError(f"There is no view {excerpt(name)}. Choose from {first_few(list(known.values()), 20)}.")
    everything = Query(f"SELECT * FROM {quoted(known[name.lower()])}")
    return Result(pedigree, everything, _all_columns(pedigree, everything))
