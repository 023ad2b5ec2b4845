"""What the store holds of each source: taking it out, and recording what arrives.

A row of a link list with two ordinary ids is a plain link. Nothing in any other source can change its meaning, so it
is stored as two numbers. Every other row is stored as text, and interpreted anew whenever the sources change. So is
the last row of a list with odd cells, which may be its total.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from famsql import limits
from famsql.engines.base import Engine
from famsql.load.sources.load_plan import Plan
from famsql.load.sources.staging import Batch, Remark
from famsql.readers import markers
from famsql.readers.options import Options
from famsql.sql.catalog import query
from famsql.sql.query import Query, Relation, compose, stacked
from famsql.store.cells import Cells
from famsql.store.tables import Tables

REMARK_COLUMNS = {"source": "INTEGER", "line": "BIGINT"} | dict.fromkeys(Remark._fields[2:], "TEXT")


def odd_words(engine: Engine, options: Iterable[Options]) -> Relation:
    return engine.insert({"word": "TEXT"}, zip(markers.words_to_look_for(options)))


def odd_cells(engine: Engine, cells: Query | Relation, words: Relation) -> Relation:
    return engine.keep(query("load/sources/odd_cells", cells=cells, odd_words=words, id_length=limits.ID_LENGTH))


class Ledger:
    def __init__(self, engine: Engine, plan: Plan, cell_tables: Iterable[Mapping[str, Any]]) -> None:
        self._engine = engine
        self._plan = plan
        self.tables = Tables(engine)
        self.cells = Cells(engine, cell_tables)
        self.first_new_number = 0
        self.were_hidden: Sequence[int] = ()
        self.removed: Relation | None = None  # the statements taken out, where others stay
        self._perhaps_gone: list[Query] = []
        self._met_again: list[Query] = []
        self._doubtful: list[Query] = []

    def take_out(self) -> None:
        """What the plan's gone sources said, and the statements that the stored cells will make anew."""
        plan, tables = self._plan, self.tables
        tables.follow(plan.follow)
        self.cells.take_out({record.number for record in plan.gone})
        if plan.is_fresh:
            tables.clear(tables.ids, tables.hidden, tables.links)
        else:
            self.were_hidden = tables.bring_back_the_hidden() if plan.earlier_edits else ()
            self.first_new_number = tables.next_number()
        if plan.kept:
            self._take_out_of_others()
        else:
            tables.clear(tables.remarks, tables.plain_links)
            everyone = f"SELECT number AS person FROM {tables.ids} WHERE number < {self.first_new_number}"
            self._perhaps_gone += [Query(everyone)] * (not plan.is_fresh)
        tables.clear(tables.stated_people, tables.stated_links)

    def _take_out_of_others(self) -> None:
        engine, tables = self._engine, self.tables
        gone = self._plan.is_gone
        self.removed = engine.keep(Query(f"SELECT child, parent FROM {tables.statements} WHERE {gone} OR NOT is_plain"))
        listed = engine.keep(Query(f"SELECT person FROM {tables.stated_people}"))
        self._perhaps_gone += [
            compose(f"SELECT {column} AS person FROM $rows", rows=rows)
            for column, rows in (("person", listed), ("child", self.removed), ("parent", self.removed))
        ]
        if self._plan.gone:
            tables.delete(tables.plain_links, Query(gone))
            tables.delete(tables.remarks, Query(gone))

    def record(self, batches: list[Batch], remarks: Sequence[Remark]) -> None:
        """Uses the batches up, so that each frees its memory as soon as it is stored."""
        if remarks:
            self.tables.add(self.tables.remarks, self._engine.insert(REMARK_COLUMNS, dict.fromkeys(remarks)))
        while batches:
            batch = batches.pop(0)
            may_be_plain = batch.layout.is_bare_link_list and not batch.options.splits_parents
            rest = self._record_plain_links(batch) if may_be_plain else batch.rows
            if rest is not None:
                self.cells.add(batch.layout, batch.sources, rest)

    def _record_plain_links(self, batch: Batch) -> Query | None:
        """Returns the other rows, if there are any."""
        engine = self._engine
        (child,), (parent,) = batch.layout.having("id"), batch.layout.having("parent")
        pairs = f"SELECT source, line, c{child} AS child, c{parent} AS parent FROM $rows AS cells"
        links = engine.view(compose(pairs, rows=batch.rows))
        spellings = engine.keep(query("load/sources/distinct_cells", links=links))
        odd = odd_cells(
            engine, compose("SELECT id AS cell FROM $ids", ids=spellings), odd_words(engine, [batch.options])
        )
        any_odd = engine.has_rows(odd)
        ids = spellings
        if any_odd or batch.prefix:
            ids = engine.keep(query("load/sources/ordinary_ids", spellings=spellings, odd=odd, prefix=batch.prefix))
        numbers = self.numbers(ids)
        prefixed = "SELECT source, $prefix || child AS child, $prefix || parent AS parent FROM $links"
        full = compose(prefixed, links=links, prefix=batch.prefix) if batch.prefix else links
        self.tables.add(self.tables.plain_links, query("load/sources/plain_links", links=full, numbers=numbers))
        if not any_odd:
            return None
        rest = engine.keep(query("load/sources/rows_with_odd_cells", links=links, odd=odd))
        # The id beside an odd cell has its number already, though its row may prove unreadable.
        beside = "SELECT $prefix || child AS id FROM $rest UNION SELECT $prefix || parent AS id FROM $rest"
        known = query("core/numbers_of", ids=compose(beside, rest=rest, prefix=batch.prefix))
        self._doubtful.append(compose("SELECT number AS person FROM $known", known=engine.keep(known)))
        in_order = "child, parent" if child < parent else "parent, child"
        return compose(f"SELECT source, line, {in_order} FROM $rest", rest=rest)

    def numbers(self, ids: Relation) -> Relation:
        """Rows of number and id for a table of distinct ids, some of which may be new."""
        engine, tables = self._engine, self.tables
        first = tables.next_number()
        if not first:
            tables.add(tables.ids, engine.shortcuts.numbered(ids, first))
            tables.index(tables.ids)
            return tables.ids
        known = engine.keep(query("core/numbers_of", ids=ids))
        self._met_again.append(compose("SELECT number FROM $known", known=known))
        unnumbered = engine.keep(query("load/sources/unnumbered", ids=ids, known=known))
        new = engine.keep(engine.shortcuts.numbered(unnumbered, first))
        tables.add(tables.ids, new)
        return engine.keep(stacked(compose("SELECT number, id FROM $part", part=part) for part in (known, new)))

    def mentioned_among(self, ids: Relation) -> set[str]:
        """Those of some ids that a source has. The others are forgotten later, unless they are spared."""
        known = self._engine.keep(query("core/numbers_of", ids=ids))
        numbers = compose("SELECT number AS person FROM $known", known=known)
        self._doubtful.append(numbers)
        mentioned = "SELECT id FROM $known WHERE number NOT IN (SELECT person FROM $gone)"
        return {id for (id,) in self._engine.rows(compose(mentioned, known=known, gone=self._unmentioned(numbers)))}

    def forget_the_unmentioned(self, spared: Relation | None) -> None:
        doubtful = list(self._doubtful)
        if self._perhaps_gone:
            met = stacked([Query("SELECT -1 AS number"), *self._met_again])
            doubtful.append(query("load/sources/not_met_again", candidates=stacked(self._perhaps_gone), met=met))
        if not doubtful:
            return
        candidates = compose("SELECT DISTINCT person FROM $all AS named", all=stacked(doubtful))
        if spared:
            candidates = compose(
                "FROM $all AS named WHERE person NOT IN (SELECT number FROM $spared)", all=candidates, spared=spared
            )
        if self._engine.has_rows(gone := self._unmentioned(candidates)):
            self.tables.delete(self.tables.ids, compose("number IN (SELECT person FROM $gone)", gone=gone))

    def _unmentioned(self, candidates: Query) -> Relation:
        stated = {"listed": self.tables.stated_people, "links": self.tables.statements}
        return self._engine.keep(query("load/sources/unmentioned", candidates=self._engine.keep(candidates), **stated))
