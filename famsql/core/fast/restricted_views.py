"""Makes `WHERE descendant = 'x'` on a recursive view walk from just those people, where the engine would walk from all.

The view's name in the user's query is replaced by a table of the rows that its conditions may let through. The
conditions stay in the query, so that table may hold more rows than are needed.
"""

from collections.abc import Callable, Collection
from contextlib import suppress

from famsql.core.shared import traversal
from famsql.errors import QueryError
from famsql.sql import restrictions
from famsql.sql.catalog import NO_LIMIT, query
from famsql.sql.query import Query, Relation, union_all
from famsql.sql.restrictions import Condition, Mention
from famsql.store.session import Session

VIEWS = {"ancestors", "lineage", "bridge"}
Starts = list[tuple[str, Relation]]  # a column of the view, and the numbers of the people to walk from there
AsUser = Callable[[str], Query]  # gives a query the parameters and tables that the user's own has


def with_walks(session: Session, sql: str, views: Collection[str], as_user: AsUser) -> tuple[str, list[Relation]]:
    """Return the query with each restricted mention of the `views` replaced, and the tables that it then reads."""
    tables = []
    for mention in restrictions.mentions(sql, views):
        if starts := _fewest_starts(session, mention, as_user):
            tables.append(_rows(session, mention.view, starts, as_user))
            sql = f"{sql[: mention.span.start]}{tables[-1]}{mention.alias}{sql[mention.span.stop :]}"
    return sql, tables


def _fewest_starts(session: Session, mention: Mention, as_user: AsUser) -> Starts:
    """Return the people of the conditions that let the fewest through, or none if those are everyone."""
    engine, best, fewest = session.engine, Starts(), session.metadata.people
    for choice in mention.choices:
        with suppress(QueryError):  # the query itself will say what is wrong, if anything is
            starts = [(one.column, engine.materialize(_passing(one, as_user))) for one in choice]
            numbers = union_all(people.select("number") for _, people in starts)
            ((people, with_number),) = engine.rows(numbers.select("count(*), count(number)"))
            # A condition that NULL passes may look for the rows that an outer join leaves without a match.
            if with_number == people < fewest:
                best, fewest = starts, people
    return best


def _passing(condition: Condition, as_user: AsUser) -> Query:
    """Return the numbers of the people whose id meets the condition, and a NULL if a NULL id meets it."""
    ids = "SELECT number AS famsql_number, id AS famsql_id FROM famsql_ids UNION ALL SELECT NULL, NULL"
    # These names are ones that a subquery of the condition cannot have meant.
    passing = as_user(f"SELECT famsql_number FROM ({ids}) AS famsql_candidate WHERE {condition.sql}")
    return passing.select("famsql_number AS number")


def _rows(session: Session, view: str, starts: Starts, as_user: AsUser) -> Relation:
    engine, walks = session.engine, []
    for column, people in starts:
        links = traversal.directed(session, people, NO_LIMIT, down=column == "ancestor")
        lines = query("core/lines_from", starts=people, links=links, down=column == "ancestor")
        walks.append(engine.materialize(lines))
    pairs = engine.materialize(query("core/lines_of_view", lines=union_all(walks), view=view))
    columns = ["ancestor", "descendant"] if view == "bridge" else ["descendant", "ancestor"]
    ids = ", ".join(f"{column}.id AS {column}" for column in columns)
    joins = " ".join(f"JOIN famsql_ids AS {column} ON pairs.{column} = {column}.number" for column in columns)
    return engine.materialize(as_user(f"SELECT {ids}, generation FROM {pairs} AS pairs {joins}"))
