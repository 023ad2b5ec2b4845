"""Reading the sources that arrive into temporary tables of text cells, with the columns source, line, c0, c1..."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from famsql import gc_pause
from famsql.engines.base import Engine
from famsql.engines.runner import column_names, with_text_columns
from famsql.errors import InputError
from famsql.gedcom import storage
from famsql.load.plan import Arrival, Plan
from famsql.load.sources import shared_titles
from famsql.readers.headers.layouts import ColumnAbsentError
from famsql.readers.options import Options, parse_options
from famsql.readers.table import PARENT_ROLES, Layout, Record, Table
from famsql.sql.query import Query, compose, union_all
from famsql.store.cells import CellTable
from famsql.store.metadata import SourceRecord
from famsql.text import first_few

_LARGE_FILE_BYTES = 30_000_000


class Remark(NamedTuple):
    """An error or a warning, as a row of the store's problems."""

    source: int | None
    line: int | None
    severity: str
    rule: str
    person: str | None
    detail: str


class Batch(NamedTuple):
    """The rows of tables that have the same layout (meaning of each column) and options, such as a file's parts."""

    layout: Layout
    prefix: str
    options: Options
    sources: Sequence[int]
    rows: Query
    declared: Mapping[int, str] = {}  # the types of a typed source's columns


class Staged(NamedTuple):
    batches: list[Batch]
    remarks: list[Remark]
    formats: Mapping[int, str]  # the format that each source was read as, for the summary
    layouts: Mapping[int, Layout]
    extras: storage.StagedExtras
    filtered: Mapping[int, tuple[int, int]] = {}  # for each source with a --filter, the rows it kept and those it had


NOTHING = Staged([], [], {}, {}, {})  # for an unload or an edit


@gc_pause.paused()
def stage(engine: Engine, plan: Plan, stored: Sequence[CellTable]) -> Staged:
    """Read the plan's arrivals, without changing the store. `stored` are the tables of cells that it has."""
    tables = _read(plan, stored)
    records = plan.sources
    if engine.shortcuts.arrays() and _has_large_list_of_links(plan, tables):
        from famsql.load.sources import short_ids

        short_ids.prepare()
    remarks = [Remark(source, None, "warning", *doubt) for source, table in tables for doubt in table.doubts]
    remarks += (
        Remark(plan.first_new, None, "warning", "unread_folder", None, f"the subfolder {name} was not read")
        for name in plan.unread_folders
    )
    alike: dict[tuple[object, ...], dict[int, Table]] = defaultdict(dict)
    for source, table in tables:
        options = parse_options(records[source].options)
        # A filter's window functions see the rows of one file, folder or glob.
        of_filter = options.filter and (options.filter, options.not_missing, *records[source].arguments)
        of_rows = (options.missing, options.compound, of_filter)
        alike[table.layout, records[source].prefix, of_rows, repr(table.declared)][source] = table

    def skip(source: int, line: int, reason: str) -> None:
        where = f"{records[source].title} line {line}" if line > 0 else records[source].title
        remarks.append(Remark(source, line, "error", "unreadable_row", None, f"{where}: {reason}"))

    batches = []
    for group in alike.values():
        first, table = next(iter(group.items()))
        rows, options = _rows(engine, table.layout, group, skip), parse_options(records[first].options)
        batches.append(Batch(table.layout, records[first].prefix, options, list(group), rows, table.declared))
    formats = {source: table.how for source, table in tables}
    layouts = {source: table.layout.after_filter() for source, table in reversed(tables)}  # of each one's first table
    extras = {source: table.extras for source, table in tables if table.extras}
    return Staged(batches, remarks, formats, layouts, storage.stage(engine, extras, records))


def _has_large_list_of_links(plan: Plan, tables: Sequence[tuple[int, Table]]) -> bool:
    lists = {source for source, table in tables if table.layout.is_bare_link_list}
    places = (source.place for record, source in plan.arrivals if record.number in lists and not record.prefix)
    return sum(place.stat().st_size for place in places if place) > _LARGE_FILE_BYTES


def _read(plan: Plan, stored: Sequence[CellTable]) -> list[tuple[int, Table]]:
    """Return each table with its source's number. Titles in --columns apply only to the files that have them."""
    known_titles = shared_titles.known(plan, stored)

    def options_of(record: SourceRecord) -> Options:
        return parse_options(record.options)._replace(known_titles=known_titles)

    tables: list[tuple[int, Table]] = []
    lacking: list[tuple[Arrival, ColumnAbsentError]] = []
    for arrival in plan.arrivals:
        try:
            found = arrival.source.tables(options_of(arrival.record))
        except ColumnAbsentError as error:
            lacking.append((arrival, error))
        else:
            tables += ((arrival.record.number, table) for table in found)
    layouts = [table.layout for table in stored] + [table.layout for _, table in tables]
    known = {title for layout in layouts for title in layout.titles}
    for (record, source), refusal in lacking:
        options = options_of(record)
        named = {column for _, column in options.columns}
        # The file that has the named columns may be one that stays in the store.
        if not (known >= named or (plan.kept and "columns" not in plan.options)):
            raise refusal
        found = source.tables(options._replace(columns=()))
        if not known >= named and any(named.intersection(table.layout.titles) for table in found):
            raise refusal
        # Without a header, the file may be a further part of that file, with its columns in the same order.
        has_headers = all(any(table.layout.titles) for table in found)
        if any(role in PARENT_ROLES for role, _ in options.columns) and not has_headers:
            raise refusal
        tables += ((record.number, table) for table in found)
    if plan.arrivals and not tables and not plan.gone:
        raise nobody_found(plan)
    return tables


def nobody_found(plan: Plan) -> InputError:
    names = first_few(list(dict.fromkeys(record.title for record, _ in plan.arrivals)))
    return InputError(f"Found nobody in {names}: it is empty, or has no readable rows. Check the source.")


def _rows(
    engine: Engine, layout: Layout, tables: Mapping[int, Table], unreadable: Callable[[int, int, str], None]
) -> Query:
    """Return the cells of all the tables. The engine scans what it can, and the Python readers supply the rest."""
    scanned, left = engine.scanner.scan({source: table.scan for source, table in tables.items() if table.scan})
    pending: dict[int, Iterable[Record]] = {}
    for source, table in tables.items():
        if source not in left:
            pending[source] = table.records()
        elif left[source] and table.records_of:
            pending[source] = table.records_of(left[source])
    used = layout.used

    def rows() -> Iterator[list[object]]:
        for source, records in pending.items():
            for line, cells in records:
                if isinstance(cells, str):
                    unreadable(source, line, cells)
                else:
                    yield [source, line, *[cells[number] or None for number in used]]

    columns = with_text_columns(f"c{number}" for number in used)
    parts = filter(None, [scanned, engine.insert(columns, rows()) if pending else None])
    cells = union_all(part.select(", ".join(column_names(columns))) for part in parts)
    if not (in_folders := {f"c{number}": layout.titles[number] for number in layout.read if number >= layout.width}):
        return cells
    values = ((n, *(table.folders[title] or None for title in in_folders.values())) for n, table in tables.items())
    folders = engine.insert(with_text_columns(in_folders, "source INTEGER"), values)
    joined = f"SELECT cells.*, {', '.join(in_folders)} FROM $cells AS cells JOIN $folders AS named"
    return compose(f"{joined} ON cells.source = named.source", cells=cells, folders=folders)
