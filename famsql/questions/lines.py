"""The questions `ancestors` and `descendants`. On one machine they are walked in arrays, and on Spark in SQL."""

from famsql.errors import QueryError
from famsql.model import Span
from famsql.questions import answers, persons
from famsql.questions.answers import at_least_one
from famsql.result import Result
from famsql.sql import catalog
from famsql.sql.catalog import NO_LIMIT
from famsql.store.session import Session


def lines(
    session: Session, person: str | None, max_generation: int | None, generation: int | None, *, down: bool
) -> Result:
    if max_generation is not None and generation is not None:
        raise QueryError("--generation and --max-generation contradict each other. Choose one.")
    last = min(at_least_one("--max-generation", max_generation), at_least_one("--generation", generation))
    span = Span(last if generation else 1, last, every_distance=bool(generation))
    number, person = (None, None) if person is None else persons.identify(session, person)
    if session.engine.is_local:
        from famsql.questions.streamed_lines import StreamedLines

        return Result(session, StreamedLines(session, number, span, down=down))
    path = f"macros/{'descendants' if down else 'ancestors'}_of" if person else "ancestors"
    pairs = catalog.query(path, person=person, first=span.first, last=last)
    order = ("generation", "descendant") if down else ("descendant", "generation", "ancestor")
    return answers.result(session, pairs, ids=("descendant", "ancestor"), order=order)


def whole_view(session: Session, view: str) -> Result:
    """The rows of `ancestors` or `lineage`."""
    if not session.engine.is_local:
        return Result(session, session.answer(catalog.rows_of(view), "descendant, ancestor, generation"))
    from famsql.questions.streamed_lines import StreamedLines

    return Result(session, StreamedLines(session, None, Span(1, NO_LIMIT, view == "lineage"), as_view=True))
