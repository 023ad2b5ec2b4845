"""For a while, the views of a store that has only some of its people, and less of some of those."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager

from famsql.model import RESTRICTION
from famsql.sql.catalog import query
from famsql.sql.query import Query, Relation, compose
from famsql.store import views
from famsql.store.session import Session

ALWAYS_WHOLE = {"edits", "problems", "sources"}  # their words may speak of anyone
# What every other view is made from, and the file in queries/narrowing/ that takes its place.
_BASES = {
    "famsql_person_ids": "ids",
    "famsql_person_facts": "facts",
    "famsql_merged_links": "links",
    "famsql_attributes": "attributes",
    "famsql_vital_dates": "vital_dates",
    "famsql_events": "events",
    "famsql_unions": "unions",
}


@contextmanager
def narrowed(
    session: Session, members: Relation | None, masks: Mapping[str, str], withheld: Iterable[Sequence[str]]
) -> Iterator[int]:
    """Gives how many of the members are masked.

    `members` are numbers, or None for everyone. `masks` has the id to show for each of whom nothing else is, and
    `withheld` has rows of `attributes`.
    """
    engine, whole = session.engine, session.metadata
    masked = engine.insert({"id": "TEXT", "shown": "TEXT"}, masks.items())
    kept = engine.keep(query("narrowing/people", members=members or Query("FROM famsql_ids"), masked=masked))
    cells = engine.insert(dict.fromkeys(("id", "attribute", "value"), "TEXT"), withheld)
    inputs = {"people": kept, "masked": masked, "withheld": cells, "restriction": RESTRICTION}
    stand_ins = {base: engine.keep(query(f"narrowing/{file}", **inputs)) for base, file in _BASES.items()}
    reading = re.compile(rf"(?<=(?:FROM|JOIN) )({'|'.join(_BASES)})\b")
    narrow = [
        view._replace(sql=reading.sub(lambda base: stand_ins[base[0]].name, view.sql)) for view in views.of(whole)
    ]
    links = engine.count(compose("FROM $links", links=stand_ins["famsql_merged_links"]))
    try:
        engine.define_views(narrow, stored=False)
        session.describe(whole._replace(people=engine.count(kept), links=links))
        yield engine.count(compose("FROM $kept WHERE is_masked", kept=kept))
    finally:
        session.describe(whole)
        engine.define_views(views.of(whole), stored=False)
