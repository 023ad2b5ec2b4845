"""Stores the rows of each source (a loaded file or table) as they were read, with every value as text.

Sources with the same layout (what each column means) share one table, with the columns source, line, c0, c1...
"""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from famsql.engines.base import Engine
from famsql.readers.table import Layout
from famsql.sql.query import Query, Relation, compose


class CellTable(NamedTuple):
    name: str
    layout: Layout
    sources: Sequence[int]

    @property
    def relation(self) -> Relation:
        return Relation(self.name)

    def as_json(self) -> dict[str, Any]:
        return {"name": self.name, "layout": self.layout._asdict(), "sources": self.sources}


class Cells:
    def __init__(self, engine: Engine, stored: Iterable[Mapping[str, Any]]) -> None:
        self._engine = engine
        self.tables = [
            CellTable(table["name"], _layout_from_json(**table["layout"]), table["sources"]) for table in stored
        ]
        self._last_number = max((int(table.name.rpartition("_")[2]) for table in self.tables), default=0)

    def remove_sources(self, sources: Collection[int]) -> None:
        """Delete the rows of these sources, and drop each table that then has no source."""
        kept = []
        for table in self.tables:
            staying = [source for source in table.sources if source not in sources]
            if not staying:
                self._engine.execute(Query(f"DROP TABLE {table.name}"))
                continue
            if leaving := ", ".join(str(source) for source in table.sources if source in sources):
                self._engine.execute(Query(f"DELETE FROM {table.name} WHERE source IN ({leaving})"))
            kept.append(table._replace(sources=staying))
        self.tables = kept

    def add(self, layout: Layout, sources: Sequence[int], rows: Query) -> None:
        """Append rows to the layout's table, creating it if need be. They have source, line and each column read."""
        index = next((index for index, table in enumerate(self.tables) if table.layout == layout), len(self.tables))
        if index == len(self.tables):
            self._last_number += 1
            self.tables.append(CellTable(f"famsql_cells_{self._last_number}", layout, ()))
            columns = ", ".join(f"c{number} TEXT" for number in layout.read)
            self._engine.execute(Query(f"CREATE TABLE {self.tables[-1].name} (source INTEGER, line BIGINT, {columns})"))
        table = self.tables[index] = self.tables[index]._replace(sources=[*self.tables[index].sources, *sources])
        self._engine.execute(compose(f"INSERT INTO {table.name} SELECT * FROM $rows AS added", rows=rows))


def _layout_from_json(
    roles: Sequence[str | None],
    titles: Sequence[str],
    plink: bool = False,
    gedcom: int = 0,
    settled: bool = False,
    **rest: Any,
) -> Layout:
    """Build a Layout from its stored keys. Format 2 has `plink`, `gedcom` and `settled` in the place of `dialect`."""
    if settled:
        rest["dialect"] = "format_1"
    elif gedcom:
        rest["dialect"] = f"gedcom{gedcom}"
    elif plink:
        rest["dialect"] = "plink"
    return Layout(tuple(roles), tuple(titles), **rest)
