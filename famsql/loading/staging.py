"""Readers' cells into temporary tables, and the views that give every layout one shape.

    famsql_rows            a row: source, line, id, name, sex, born, died
    famsql_raw_parents     a parent cell of a row
    famsql_raw_attributes  another cell of a row

The SQL built here holds column positions only, never a user's text.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from famsql.engines.base import Engine
from famsql.readers.table import PARENT_ROLES, SPARE, Layout, Record, Table
from famsql.sql.catalog import Query

_NULL = "cast(NULL AS TEXT)"
NO_MARKERS, LINK_LIST, PERSON_TABLE = range(3)  # the values of marker_set
Unread = tuple[int, int, None, str]


class Group(NamedTuple):
    """Tables with one header, such as the parts of one file. What their cells show, they show together."""

    layout: Layout
    tables: Mapping[int, Table]  # by their `source` in SQL
    relations: Sequence[str]  # each has source, line, c0, c1...

    @property
    def first(self) -> Table:
        return next(iter(self.tables.values()))

    def stacked(self, selects: Callable[[str, Layout], Sequence[str]]) -> str:
        branches = (" UNION ALL ".join(selects(relation, self.layout)) for relation in self.relations)
        return " UNION ALL ".join(f"SELECT * FROM ({branch}) AS cells" for branch in branches)

    def sample(self, engine: Engine, most: int) -> list[list[str]]:
        """The first rows, with every column that was not read left empty."""
        used = self.layout.used
        cells = ", ".join(f"c{number}" if number in used else _NULL for number in range(self.layout.width))
        rows = engine.rows(Query(f"SELECT {cells} FROM {self.relations[0]} LIMIT {most}"))
        return [[cell or "" for cell in row] for row in rows]


class Staged(NamedTuple):
    groups: Sequence[Group]
    prefixes: Sequence[str]
    temporary: Sequence[str]

    @property
    def tables(self) -> list[Table]:
        """A table's position is its `source` in SQL."""
        laid_out = {
            source: table._replace(layout=group.layout)
            for group in self.groups
            for source, table in group.tables.items()
        }
        return [laid_out[source] for source in sorted(laid_out)]


def stage(engine: Engine, prefixed: Sequence[tuple[Table, str]]) -> Staged:
    alike: dict[Layout, dict[int, Table]] = defaultdict(dict)
    for source, (table, _) in enumerate(prefixed):
        alike[table.layout][source] = table
    unread: list[Unread] = []
    groups, temporary = [], []
    for number, (layout, tables) in enumerate(alike.items()):
        names = _stage_alike(engine, f"famsql_cells_{number}", layout, tables, unread)
        temporary += names
        groups.append(Group(layout, tables, _with_folders(engine, names, layout, tables) if layout.folders else names))
    engine.insert("famsql_unread", {"source": "INTEGER", "line": "BIGINT", "person": "TEXT", "reason": "TEXT"}, unread)
    return Staged(groups, [prefix for _, prefix in prefixed], temporary)


def _stage_alike(
    engine: Engine, name: str, layout: Layout, group: Mapping[int, Table], unread: list[Unread]
) -> list[str]:
    """The engine scans what it can, and the Python readers supply the rest."""
    left = engine.scan(f"{name}_scanned", {source: table.scan for source, table in group.items() if table.scan})
    pending: dict[int, Iterable[Record]] = {}
    for source, table in group.items():
        if source not in left:
            pending[source] = table.records()
        elif left[source] and table.records_of:
            pending[source] = table.records_of(left[source])
    used = layout.used

    def rows() -> Iterator[list[object]]:
        for source, records in pending.items():
            for line, cells in records:
                if isinstance(cells, str):
                    unread.append((source, line, None, cells))
                else:
                    yield [source, line, *[cells[number] or None for number in used]]

    if pending:
        engine.insert(name, {"source": "INTEGER", "line": "BIGINT"} | {f"c{number}": "TEXT" for number in used}, rows())
    return [name] * bool(pending) + [f"{name}_scanned"] * bool(left)


def _with_folders(engine: Engine, names: Sequence[str], layout: Layout, tables: Mapping[int, Table]) -> list[str]:
    columns = {f"c{number}": layout.titles[number] for number in range(layout.width, len(layout.roles))}
    folders = f"{names[0]}_folders"
    rows = ((n, *(table.source.partition[title] or None for title in columns.values())) for n, table in tables.items())
    engine.insert(folders, {"source": "INTEGER"} | dict.fromkeys(columns, "TEXT"), rows)
    return [f"(SELECT * FROM {name} JOIN {folders} USING (source)) AS partitioned" for name in names]


def shape(engine: Engine, staged: Staged) -> None:
    _describe_sources(engine, staged)
    for view, selects in (
        ("famsql_rows", _rows),
        ("famsql_raw_parents", _parents),
        ("famsql_raw_attributes", _attributes),
    ):
        engine.alias(view, " UNION ALL ".join(group.stacked(selects) for group in staged.groups))


def _describe_sources(engine: Engine, staged: Staged) -> None:
    tables = staged.tables
    flags = dict.fromkeys(("lists_people", "has_own_ids", "has_families", "may_hide_placeholders"), "BOOLEAN")
    engine.insert(
        "famsql_sources",
        {"source": "INTEGER", "title": "TEXT", "prefix": "TEXT", **flags},
        (
            (source, table.source.title, prefix or None, *_flags(table.layout))
            for source, (table, prefix) in enumerate(zip(tables, staged.prefixes, strict=True))
        ),
    )
    engine.insert(
        "famsql_titles",
        {"source": "INTEGER", "slot": "INTEGER", "title": "TEXT"},
        (
            (source, slot, table.layout.title(slot))
            for source, table in enumerate(tables)
            for slot in table.layout.having("attribute")
        ),
    )


def _flags(layout: Layout) -> tuple[bool, ...]:
    return layout.lists_people, layout.gedcom, "family" in layout.roles, layout.may_hide_placeholders


def marker_set(layout: Layout) -> int:
    return NO_MARKERS if layout.gedcom else PERSON_TABLE if layout.marks_by_number else LINK_LIST


def _cell(layout: Layout, role: str) -> str:
    return next((f"c{number}" for number in layout.having(role)), _NULL)


def any_cell(layout: Layout) -> str:
    return " OR ".join(f"c{number} IS NOT NULL" for number in layout.used if layout.roles[number] != SPARE)


def _select(relation: str, layout: Layout, columns: str, condition: str = "TRUE") -> str:
    family = _cell(layout, "family") if layout.grouping is None else f"c{layout.grouping}"
    return (
        f"SELECT source, line, {marker_set(layout)} AS marker_set, {layout.lists_people} AS lists_people, "
        f"{family} AS family, {_cell(layout, 'id')} AS id, {columns} "
        f"FROM {relation} WHERE {condition} AND ({any_cell(layout)})"
    )


def _rows(relation: str, layout: Layout) -> list[str]:
    facts = ", ".join(f"{_cell(layout, role)} AS {role}" for role in ("name", "sex", "born", "died"))
    return [_select(relation, layout, facts)]


def _parents(relation: str, layout: Layout) -> list[str]:
    slots = layout.having(*PARENT_ROLES)
    # Father and mother columns show selfing by their roles; other columns must be compared within the row.
    may_self = len(slots) > 1 and "parent" in layout.roles

    def columns(slot: int, parent: str, role: str) -> str:
        kind = _cell(layout, "kind")
        return f"{slot} AS slot, {parent} AS parent, {role} AS role, {kind} AS kind, {may_self} AS may_self"

    roles = {"father": "'father'", "mother": "'mother'", "parent": _cell(layout, "role")}
    selects = [_select(relation, layout, columns(slot, f"c{slot}", roles[str(layout.roles[slot])])) for slot in slots]
    return selects or [_select(relation, layout, columns(0, _NULL, _NULL), "FALSE")]


def _attributes(relation: str, layout: Layout) -> list[str]:
    select = f"SELECT source, line, {{}} AS slot, {{}} AS value FROM {relation}"
    return [select.format(slot, f"c{slot}") for slot in layout.having("attribute")] or [
        select.format(0, _NULL) + " WHERE FALSE"
    ]
