"""Readers' cells into temporary tables, and the views that give every layout one shape.

    famsql_rows            a row: source, line, id, name, sex, born, died
    famsql_raw_parents     a parent cell of a row
    famsql_raw_attributes  another cell of a row

The SQL built here holds column positions only, never a user's text.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from famsql.engines.base import Engine
from famsql.readers import values
from famsql.readers.options import Options
from famsql.readers.table import PARENT_ROLES, Layout, Record, Table

_NULL = "cast(NULL AS TEXT)"
_NO_MARKERS, _WORD_MARKERS, _ALL_MARKERS = range(3)
Unread = tuple[int, int, None, str]


class Staged(NamedTuple):
    tables: Sequence[Table]  # a table's position is its `source` in SQL
    relations: Sequence[str]


def stage(engine: Engine, prefixed: Sequence[tuple[Table, str]], options: Options) -> Staged:
    tables = [table for table, _ in prefixed]
    alike: dict[Layout, dict[int, Table]] = defaultdict(dict)
    for source, table in enumerate(tables):
        alike[table.layout._replace(roles=tuple(table.layout.roles), titles=())][source] = table
    unread: list[Unread] = []
    layouts = {
        relation: layout
        for number, (layout, group) in enumerate(alike.items())
        for relation in _stage_alike(engine, f"famsql_cells_{number}", layout, group, unread)
    }
    engine.insert("famsql_unread", {"source": "INTEGER", "line": "BIGINT", "person": "TEXT", "reason": "TEXT"}, unread)
    _describe_sources(engine, prefixed)
    _list_markers(engine, options)
    for view, selects in (
        ("famsql_rows", _rows),
        ("famsql_raw_parents", _parents),
        ("famsql_raw_attributes", _attributes),
    ):
        branches = (" UNION ALL ".join(selects(relation, layout)) for relation, layout in layouts.items())
        engine.alias(view, " UNION ALL ".join(f"SELECT * FROM ({branch}) AS cells" for branch in branches))
    return Staged(tables, list(layouts))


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


def _describe_sources(engine: Engine, prefixed: Sequence[tuple[Table, str]]) -> None:
    flags = dict.fromkeys(("lists_people", "has_own_ids", "has_names"), "BOOLEAN")
    engine.insert(
        "famsql_sources",
        {"source": "INTEGER", "title": "TEXT", "prefix": "TEXT", **flags},
        (
            (source, table.source.title, prefix or None, layout.lists_people, layout.gedcom, layout.may_mean_names)
            for source, (table, prefix) in enumerate(prefixed)
            for layout in [table.layout]
        ),
    )
    engine.insert(
        "famsql_titles",
        {"source": "INTEGER", "slot": "INTEGER", "title": "TEXT"},
        (
            (source, slot, table.layout.title(slot))
            for source, (table, _) in enumerate(prefixed)
            for slot in table.layout.having("attribute")
        ),
    )


def _list_markers(engine: Engine, options: Options) -> None:
    words, numbers = (values.WORD_MARKERS, values.NUMBER_MARKERS) if options.missing is None else (options.missing, ())
    markers = {(_WORD_MARKERS, word) for word in words} | {(_ALL_MARKERS, word) for word in (*words, *numbers)}
    engine.insert("famsql_markers", {"marker_set": "INTEGER", "marker": "TEXT"}, sorted(markers))


def _cell(layout: Layout, role: str) -> str:
    return next((f"c{number}" for number in layout.having(role)), _NULL)


def _select(relation: str, layout: Layout, columns: str, condition: str = "TRUE") -> str:
    markers = _NO_MARKERS if layout.gedcom else _ALL_MARKERS if layout.marks_by_number else _WORD_MARKERS
    any_cell = " OR ".join(f"c{number} IS NOT NULL" for number in layout.used)
    return (
        f"SELECT source, line, {markers} AS marker_set, {layout.lists_people} AS lists_people, "
        f"{_cell(layout, 'family')} AS family, {_cell(layout, 'id')} AS id, {columns} "
        f"FROM {relation} WHERE {condition} AND ({any_cell})"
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
