"""Giving each id a number, which is the person's key, and deleting the people whom no source mentions any more."""

from collections.abc import Sequence

from famsql.engines.base import Engine
from famsql.sql.catalog import query
from famsql.sql.query import Query, Relation, compose, union_all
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
        self._met_again.append(compose("SELECT number FROM $known", known=known))
        unnumbered = engine.materialize(query("load/sources/unnumbered", ids=ids, known=known))
        new = engine.materialize(engine.shortcuts.numbered(unnumbered, first))
        tables.add(tables.ids, new)
        parts = [compose("SELECT number, id FROM $part", part=part) for part in (known, new)]
        return engine.materialize(union_all(parts))

    def recheck(self, ids: Query | Relation) -> Relation:
        """Have `delete_unmentioned` check these ids too. Return rows of number and id for those that have a number."""
        known = self._engine.materialize(query("core/numbers_of", ids=ids))
        self._to_recheck.append(compose("SELECT number AS person FROM $known", known=known))
        return known

    def mentioned_among(self, ids: Relation) -> set[str]:
        """Return those of the ids that a source mentions. `delete_unmentioned` deletes the others, unless spared."""
        known = self.recheck(ids)
        gone = self._unmentioned(compose("SELECT number AS person FROM $known", known=known))
        mentioned = "SELECT id FROM $known WHERE number NOT IN (SELECT person FROM $gone)"
        return {id for (id,) in self._engine.rows(compose(mentioned, known=known, gone=gone))}

    def delete_unmentioned(self, removed: Sequence[Query | Relation], spared: Relation | None) -> None:
        """Delete the people of `removed` rows and those to recheck, unless they are still mentioned or are spared."""
        doubtful = list(self._to_recheck)
        if removed:
            met = union_all([Query("SELECT -1 AS number"), *self._met_again])
            mentioned = union_all(compose("SELECT person FROM $part AS one", part=part) for part in removed)
            doubtful.append(query("load/sources/not_met_again", candidates=mentioned, met=met))
        if not doubtful:
            return
        candidates = compose("SELECT DISTINCT person FROM $all AS named", all=union_all(doubtful))
        if spared:
            unspared = "FROM $all AS named WHERE person NOT IN (SELECT person FROM $spared)"
            candidates = compose(unspared, all=candidates, spared=spared)
        if self._engine.has_rows(gone := self._unmentioned(candidates)):
            self._tables.delete(self._tables.ids, compose("number IN (SELECT person FROM $gone)", gone=gone))

    def _unmentioned(self, candidates: Query) -> Relation:
        stated = {"listed": self._tables.stated_people, "links": self._tables.statements}
        people = self._engine.materialize(candidates)
        return self._engine.materialize(query("load/sources/unmentioned", candidates=people, **stated))
