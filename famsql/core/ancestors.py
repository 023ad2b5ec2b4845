"""The commands `ancestors` and `descendants`. They search arrays on one machine, and run recursive SQL on Spark."""

from famsql.core.shared import groups, results, traversal
from famsql.core.shared.groups import GroupKeywords
from famsql.core.shared.results import at_least_one
from famsql.errors import QueryError
from famsql.model import Span
from famsql.result import Result
from famsql.sql import catalog
from famsql.sql.catalog import NO_LIMIT
from famsql.sql.query import Query, Relation, compose
from famsql.store.session import Session


def ancestors_or_descendants(
    session: Session, group: GroupKeywords, max_generation: int | None, generation: int | None, *, down: bool
) -> Result:
    """Return rows of descendant, ancestor and generation: a group's ancestors, or if `down` a person's descendants."""
    if max_generation is not None and generation is not None:
        raise QueryError("--generation and --max-generation contradict each other. Choose one.")
    last = min(at_least_one("--max-generation", max_generation), at_least_one("--generation", generation))
    span = Span(last if generation else 1, last, every_distance=bool(generation))
    people = groups.select_group(session, group)
    if session.engine.is_local:
        from famsql.core.fast.ancestor_walks import StreamedLines

        return Result(session, StreamedLines(session, people, span, down=down))
    order = ("generation", "descendant") if down else ("descendant", "generation", "ancestor")
    rows = _recursive_query(session, people, span, down)
    return results.result(session, rows, ids=("descendant", "ancestor"), order=order)


def _recursive_query(session: Session, people: Relation | None, span: Span, down: bool) -> Query:
    """Return the recursive query for everyone, for one person or for a group."""
    bounds = {"first": span.first, "last": span.last}
    if not people:
        return catalog.query("ancestors", **bounds)
    (person,), *others = session.engine.rows(compose("SELECT id FROM $people LIMIT 2", people=people))
    if not others:
        return catalog.query(f"macros/{'descendants' if down else 'ancestors'}_of", person=person, **bounds)
    links = session.engine.materialize(traversal.ancestry(session, people, birth_only=False))
    ancestry = catalog.with_views_replaced(catalog.query("ancestors", **bounds), famsql_followed=links)
    return compose("FROM $rows AS line WHERE descendant IN (SELECT id FROM $people)", rows=ancestry, people=people)


def whole_view(session: Session, view: str) -> Result:
    """Return every row of the view `ancestors`, `lineage` or `bridge`."""
    if not session.engine.is_local:
        return Result(session, session.answer(catalog.rows_of(view), "descendant, ancestor, generation"))
    from famsql.core.fast.ancestor_walks import StreamedLines

    span = Span(0 if view == "bridge" else 1, NO_LIMIT, every_distance=view == "lineage")
    return Result(session, StreamedLines(session, None, span, as_view=True))
