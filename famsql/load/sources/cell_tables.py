"""Writing interpreted cells to their stored tables, with each row's person, and in typed columns where possible."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence

from famsql.engines.base import Engine
from famsql.load.plan import Plan, is_from
from famsql.load.sources.staging import Batch
from famsql.readers import markers
from famsql.readers.options import Options, parse_options
from famsql.readers.table import Layout
from famsql.sql.query import Query, compose
from famsql.store import column_types
from famsql.store.cells import CellTable
from famsql.store.metadata import fill
from famsql.store.tables import Tables

# Fewer rows than this stay text. They would save little, and each mix of types needs a table of its own.
TYPED_ROWS = 1000


def without_sources(engine: Engine, tables: Iterable[CellTable], sources: Collection[int]) -> list[CellTable]:
    """Delete the rows of these sources, drop each table that then has no source, and return the other tables."""
    kept = []
    for table in tables:
        if not (staying := [source for source in table.sources if source not in sources]):
            drop(engine, table)
            continue
        if leaving := [source for source in table.sources if source in sources]:
            Tables(engine).delete(table.relation, Query(is_from(leaving)))
        kept.append(table._replace(sources=staying))
    return kept


def drop(engine: Engine, table: CellTable) -> None:
    engine.execute(Query(f"DROP TABLE {table.name}"))


def as_batch(table: CellTable) -> Batch:
    return Batch(table.layout, "", Options(), table.sources, table.text_rows(), table.declared)


def attribute_titles(meanings: Iterable[Layout]) -> dict[Layout, dict[int, str]]:
    """Return the attribute in each attribute column of each layout. `Weight` and `weight` get one spelling."""
    headers = {layout: {slot: layout.title(slot) for slot in layout.columns_with("attribute")} for layout in meanings}
    titles = sorted((title for header in headers.values() for title in header.values()), reverse=True)
    usual = {title.lower(): title for title in titles}
    for header in headers.values():
        spellings = Counter(map(str.lower, set(header.values())))
        header |= {slot: usual[title.lower()] for slot, title in header.items() if spellings[title.lower()] == 1}
    return headers


class CellWriter:
    """Writes rows to its `tables`, or to new ones, which are numbered above all that the store had `before`."""

    def __init__(self, engine: Engine, plan: Plan, before: Sequence[CellTable]) -> None:
        self._engine, self._records = engine, plan.sources
        self.tables: list[CellTable] = []
        self._last_number = max((table.number for table in before), default=0)

    def add(self, batch: Batch, template: CellTable, with_people: Callable[[Query], Query]) -> None:
        """Store a batch. The `template` says what its columns mean, and `with_people` adds the column `person`."""
        alike: dict[tuple[bool, frozenset[str]], list[int]] = defaultdict(list)
        for source in batch.sources:
            record = self._records[source]
            kept_words = (markers.WORDS | {"-9"}).intersection(parse_options(record.options).not_missing)
            alike[record.is_update, kept_words].append(source)
        for (is_update, kept_words), sources in alike.items():
            rows = compose(f"SELECT * FROM $rows AS cells WHERE {is_from(sources)}", rows=batch.rows)
            table = template._replace(declared=batch.declared, not_missing=sorted(kept_words), is_update=is_update)
            table = self._table_like(table._replace(types=self._store_forms(table, rows)), sources)
            cells = ", ".join(map(table.stored_cell, table.layout.read))
            typed = f"SELECT source, line, person, {cells} FROM $rows AS cells"
            self._engine.execute(compose(f"INSERT INTO {table.name} {typed}", rows=with_people(rows)))

    def _store_forms(self, table: CellTable, rows: Query) -> dict[int, str]:
        """Count the forms of the rows' attributes, and return the types that some of their columns can be stored in."""
        if not table.attributes:
            return {}
        engine = self._engine
        forms = [(source, table.attributes[slot], *form) for source, slot, *form in engine.rows(table.forms(rows))]
        Tables(engine).add_rows(Tables.stated_forms, [(*counted, table.is_direct) for *counted, _ in forms])
        if not table.is_direct or engine.count(rows) < TYPED_ROWS:
            return {}
        names = defaultdict(set)
        for _, title, form, *_, is_exact in forms:
            names[title].add(form if is_exact else "text")
        return {n: type for n, title in table.attributes.items() if (type := column_types.for_storing(names[title]))}

    def _table_like(self, table: CellTable, sources: Sequence[int]) -> CellTable:
        """Add the sources to the table that is like this one, creating it if need be, and return that table."""
        for index, stored in enumerate(self.tables):
            if stored == table._replace(name=stored.name, sources=stored.sources):
                self.tables[index] = stored._replace(sources=[*stored.sources, *sources])
                return stored
        self._last_number += 1
        table = table._replace(name=f"famsql_cells_{self._last_number}", sources=sources)
        cells = (f"c{number} {table.types.get(number, 'TEXT')}" for number in table.layout.read)
        columns = ", ".join(["source INTEGER", "line BIGINT", "person INTEGER", *cells])
        self._engine.execute(Query(f"CREATE TABLE {table.name} ({columns})"))
        self.tables.append(table)
        return table

    def finish(self) -> list[CellTable]:
        """Record the attribute of each column, and return all the tables."""
        rows = [(table.number, slot, table.attributes.get(slot)) for table in self.tables for slot in table.slots]
        fill(self._engine, Tables.attribute_columns.name, ("INTEGER", "INTEGER", "TEXT"), rows)
        return self.tables
