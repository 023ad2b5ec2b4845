"""Giving each id a number, which is the person's key, and deleting the people whom no source mentions any more."""

from collections.abc import Sequence

from famsql.engines.base import Engine
from famsql.sql.catalog import query
from famsql.sql.query import Query, Relation, Rows, compose, union_all
from famsql.store.people_sets import for_people, together, without
from famsql.store.tables import Tables


class Numbering:
    """Assigns numbers during one change, and notes whom it meets, so that `delete_unmentioned` has few to check."""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._tables = Tables(engine)
        self._met_again: list[Query] = []
        self._to_recheck: list[Query] = []

    def assign(self, ids: Relation) -> Relation:
        """Number the new ones among some distinct ids, and return rows of number and id for all of them."""
        engine, tables = self._engine, self._tables
        first = tables.next_number()
        if not first:
            tables.add(tables.ids, engine.shortcuts.numbered(ids, first))
            tables.index(tables.ids)
            return tables.ids
        known = engine.materialize(query("core/numbers_of", ids=ids))
        self._met_again.append(known.select("number AS person"))
        unnumbered = engine.materialize(query("load/sources/unnumbered", ids=ids, known=known))
        new = engine.materialize(engine.shortcuts.numbered(unnumbered, first))
        tables.add(tables.ids, new)
        parts = [part.select("number, id") for part in (known, new)]
        return engine.materialize(union_all(parts))

    def accept(self, numbered: Query) -> None:
        """Store rows of number and id in which the new people are numbered from `next_number` on."""
        if first := self._tables.next_number():
            known = compose(f"SELECT number AS person FROM $all AS one WHERE number < {first}", all=numbered)
            self._met_again.append(self._engine.materialize(known).select())
        self._tables.add(self._tables.ids, compose(f"FROM $all AS one WHERE number >= {first}", all=numbered))

    def recheck(self, ids: Rows) -> Query:
        """Have `delete_unmentioned` check these ids too. Return the numbers that they have, in a column `person`."""
        known = self._engine.materialize(query("core/numbers_of", ids=ids))
        self._to_recheck.append(people := known.select("number AS person"))
        return people

    def mentioned_among(self, people: Query) -> set[str]:
        """Return the ids of those people whom a source mentions."""
        mentioned = without(people, self._unmentioned(people))
        return {id for _, id in self._engine.rows(for_people(self._tables.ids, mentioned, "number"))}

    def delete_unmentioned(self, removed: Sequence[Rows], spared: Relation) -> None:
        """Delete the people of `removed` rows and those to recheck, unless they are still mentioned or are spared."""
        met = for_people(together(self._met_again), together(removed))
        doubtful = [*self._to_recheck, *([without(together(removed), met)] if removed else [])]
        if doubtful and self._engine.has_rows(gone := self._unmentioned(without(together(doubtful), spared))):
            self._tables.delete_people(self._tables.ids, "number", gone)

    def _unmentioned(self, candidates: Query) -> Relation:
        stated = {"listed": self._tables.stated_people, "links": self._tables.statements}
        people = self._engine.materialize(candidates)
        return self._engine.materialize(query("load/sources/unmentioned", candidates=people, **stated))
