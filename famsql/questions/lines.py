"""The questions `ancestors` and `descendants`."""

from famsql.errors import QueryError
from famsql.questions import answers, persons, walks
from famsql.questions.answers import at_least_one
from famsql.result import Result
from famsql.sql import catalog
from famsql.store.session import Session


def lines(
    session: Session, person: str | None, max_generation: int | None, generation: int | None, *, down: bool
) -> Result:
    if max_generation is not None and generation is not None:
        raise QueryError("--generation and --max-generation contradict each other. Choose one.")
    last = min(at_least_one("--max-generation", max_generation), at_least_one("--generation", generation))
    first = last if generation else 1
    if person is not None:
        pairs = walks.lines(session, persons.resolve(session, person), down=down, first=first, last=last)
    elif max_generation or generation:
        pairs = catalog.query("questions/ancestors_within", first=first, last=last)
    else:
        pairs = catalog.rows_of("ancestors")
    order = ("generation", "descendant") if down else ("descendant", "generation", "ancestor")
    return answers.result(session, pairs, ids=("descendant", "ancestor"), order=order)
