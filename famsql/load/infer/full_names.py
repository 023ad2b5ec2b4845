"""Making people's names from their attributes, where the tables have columns of first and last names."""

from collections.abc import Iterable

from famsql.engines.base import Engine
from famsql.readers import markers
from famsql.readers.headers.titles import has_parts_of_a_name, part_of_a_name
from famsql.sql.catalog import query
from famsql.sql.query import Query, Relation
from famsql.store.cells import CellTable


def are_made(tables: Iterable[CellTable]) -> bool:
    return has_parts_of_a_name(t for table in tables if table.layout.marks_by_number for t in table.attributes.values())


def added_to(engine: Engine, people: Query | Relation, values: Query) -> Relation:
    """Return the rows of facts, with one more for each person who has no name there, but parts of one in `values`."""
    titles = engine.rows(values.select("DISTINCT attribute"))
    known = [(title, part) for (title,) in titles if (part := part_of_a_name(title)) is not None]
    parts = engine.insert("attribute TEXT, part INTEGER", known)
    no_names = engine.insert("word TEXT", zip(markers.NO_NAMES))
    names = query("load/merge/people/names_from_parts", attributes=values, parts=parts, no_names=no_names)
    return engine.materialize(query("load/merge/people/with_names", people=people, names=names))
