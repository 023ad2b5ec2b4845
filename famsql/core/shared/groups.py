"""Choose the group of people that a command is about: by a condition (--where), a list (--among) or names (--of)."""

import os
import re
from collections.abc import Iterable, Mapping
from itertools import islice
from typing import TypedDict

from famsql.core.shared import computed_tables, fetch, id_lookup
from famsql.engines.refusals import BadSqlError
from famsql.errors import QueryError
from famsql.files.places import PathLike
from famsql.sql.catalog import query
from famsql.sql.query import Query, Relation, compose
from famsql.store import views
from famsql.store.session import Session
from famsql.text import excerpt, first_few

People = PathLike | Iterable[object]
_TYPES = {"id": "TEXT", "name": "TEXT", "sex": "TEXT", "born": "DOUBLE", "died": "DOUBLE"}
_UNKNOWN_COLUMN = re.compile(r"Referenced column|no such column|UNRESOLVED_COLUMN|cannot be resolved")


class GroupKeywords(TypedDict, total=False):
    where: str | None
    among: People | None
    of: str | Iterable[str] | None
    encoding: str | None  # of the file `among`


def given_options(group: GroupKeywords) -> list[str]:
    """Return which of `where`, `among` and `of` were given."""
    if unknown := group.keys() - GroupKeywords.__annotations__:
        raise TypeError(f"unexpected keyword argument {min(unknown)!r}")
    return [name for name, value in group.items() if value is not None and name != "encoding"]


def select_group(session: Session, group: GroupKeywords) -> Relation | None:
    """Return a table of the group's numbers and ids, or None if no group was asked for."""
    if len(options := given_options(group)) > 1:
        raise QueryError(f"--{options[0]} and --{options[1]} each choose a group. Give one of them.")
    if (condition := group.get("where")) is not None:
        return _matching(session, condition)
    return fetch.table_of_ids(session, _listed_ids(session, group)) if options else None


def chosen_or_everyone(session: Session, group: GroupKeywords) -> Relation:
    if not session.metadata.people:
        raise QueryError("The store holds nobody to measure. Load a pedigree first.")
    return select_group(session, group) or Relation("famsql_ids")


def with_person(group: GroupKeywords, person: str | None) -> GroupKeywords:
    """Return the group, or a group of just `person` if one was given. Raise if both were."""
    if person is not None and (options := given_options(group)):
        raise QueryError(f"PERSON and --{options[0]} each choose whom to ask about. Give one of them.")
    return group if person is None else {"of": [person]}


def in_order(session: Session, group: GroupKeywords) -> list[str]:
    """Return the ids of a group or of everyone: in the order in which they were listed, or else sorted."""
    if given_options(group) in (["among"], ["of"]):
        return list(dict.fromkeys(_listed_ids(session, group)))
    ids = compose("SELECT id FROM $members ORDER BY id", members=chosen_or_everyone(session, group))
    return [id for (id,) in session.engine.rows(ids)]


def details_with_computed(session: Session, words: set[str]) -> Query:
    """Return the view `details`, plus each computed column that is among the `words` and that the view lacks."""
    rows, computed = views.details_of(session.engine, session.metadata), computed_tables.columns(session)
    for column in sorted(words & computed.keys() - {name.lower() for name, *_ in session.metadata.details}):
        joined = f"SELECT known.*, found.{column} FROM $rows AS known JOIN $found AS found ON known.id = found.person"
        rows = compose(joined, rows=rows, found=computed_tables.rows(session, computed[column]))
    return rows


def _listed_ids(session: Session, group: GroupKeywords) -> list[str]:
    if (among := group.get("among")) is not None:
        return ids_in_list(session, among, 1, group.get("encoding"))
    named = group.get("of")
    people = list(named) if isinstance(named, Iterable) and not isinstance(named, str) else [named]
    if not people:
        raise QueryError("The group is empty. Name someone with --of.")
    return [id_lookup.resolve(session, person) for person in people]


def ids_in_list(
    session: Session, people: People, width: int, encoding: str | None, *, renamed: Mapping[str, str] = {}
) -> list[str]:
    """Return the ids in a file or a Python list that has `width` people in each row, as one flat list.

    A row of a Python list may have further cells. `renamed` gives today's id for some that the store no longer has.
    """
    if isinstance(people, str | os.PathLike):
        from famsql.core.shared import list_files
        from famsql.readers.options import parse_options

        options = parse_options({"encoding": encoding})
        entries: list[object] = [*list_files.people(session, os.fspath(people), width, options)]
    else:
        rows: Iterable[Iterable[object]] = zip(people) if width == 1 else people  # type: ignore[assignment]
        entries = [person for row in rows for _, person in zip(range(width), islice(row, width), strict=True)]
    if not entries:
        raise QueryError("A list of people is empty. Put one id or name on each line, or two for --pairs.")
    return id_lookup.resolve_all(session, [renamed.get(str(entry), entry) for entry in entries])


def _matching(session: Session, condition: str) -> Relation:
    """Return a table of the numbers and ids of the people who meet a user's SQL condition."""
    from famsql.sql import conditions, users_sql

    engine = session.engine
    selection = f"SELECT details.id FROM famsql_described AS details WHERE (\n{users_sql.valid(condition)}\n)"
    checked = engine.check_read_only(selection)
    source_types = {name.lower(): type for name, type, _ in session.metadata.details}
    if "inbreeding" in source_types and "inbreeding" in (col.sql().lower() for col in conditions.own_columns(checked)):
        raise QueryError(
            "The sources have a column inbreeding too. Write details.inbreeding for theirs, or for famsql's: "
            "id IN (SELECT person FROM inbreeding WHERE inbreeding > 0.1)."
        )
    types = _TYPES | dict.fromkeys(computed_tables.columns(session), "DOUBLE") | source_types
    checked = conditions.coerce_literals(checked, types)
    computed_tables.define_views(session, users_sql.may_read(checked))
    details = details_with_computed(session, users_sql.words_in(checked))
    # In a subquery, the user's SQL can only return rows and never change the store.
    sql = "WITH famsql_described AS (SELECT * FROM $details AS every_one) SELECT id FROM $own AS answer"
    own = Query(engine.with_duckdbs_meaning(checked), recursive=users_sql.recurses(checked))
    ids = compose(sql, details=details, own=own)
    try:
        group = engine.materialize(query("core/numbers_of", ids=engine.materialize(ids)))
    except BadSqlError as refusal:
        if not _UNKNOWN_COLUMN.search(refusal.failure):
            raise
        raise QueryError(
            f"{refusal.failure} --where knows the columns {first_few(engine.columns(details), 100)}. "
            "Text needs single quotes, and a column with a space double ones."
        ) from refusal
    if not engine.has_rows(group):
        raise QueryError(
            f"Nobody fits --where {excerpt(condition, 200)}. See the values with `famsql sql 'FROM details'`."
        )
    return group
