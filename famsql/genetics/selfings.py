"""Read the attribute `selfings` or `nCycles`: for how many generations a line was selfed after its cross."""

import re
from collections.abc import Iterable, Mapping

from famsql.engines.base import Engine
from famsql.model import SELFINGS
from famsql.readers import markers
from famsql.sql.catalog import query, rows_of
from famsql.sql.query import Query, compose
from famsql.store.session import Session
from famsql.text import title_key

DOUBLED_HAPLOID = -1  # stands in the place of a count, for a line that became fully inbred in one step
Selfings = Mapping[int, int]  # the generations, by the number of each line that has any


def titles_among(attributes: Iterable[str]) -> list[str]:
    return [title for title in attributes if title_key(title) in SELFINGS]


def rows(engine: Engine, titles: Iterable[str]) -> Query:
    """Return the rows of queries/genetics/selfings.sql for the attributes with these titles."""
    cells = engine.materialize(query("genetics/selfing_cells", titles=engine.insert("title TEXT", zip(titles))))
    values = engine.rows(cells.select("DISTINCT value"))
    # A source that has types keeps a word such as NA as a value.
    meanings = [(value, _generations(value)) for (value,) in values if value not in markers.WORDS]
    counts = engine.insert("value TEXT, generations INTEGER", meanings)
    return query("genetics/selfings", cells=cells, counts=counts, twins=engine.materialize(rows_of("famsql_twins")))


def _generations(value: str) -> int | None:
    if value.upper() == "DH":
        return DOUBLED_HAPLOID
    count = re.fullmatch(r"([0-9]{1,9})([.,]0+)?", value)
    return int(count[1]) if count else None


def of_everyone(session: Session) -> Selfings:
    """Return the selfed lines. A line whose value was set aside as an error counts as not selfed."""
    if not (titles := titles_among(column.attribute or column.name for column in session.metadata.details)):
        return {}
    selfed = "SELECT person, generations FROM $lines AS line WHERE flaw IS NULL AND generations <> 0"
    return dict(session.engine.rows(compose(selfed, lines=rows(session.engine, titles))))
