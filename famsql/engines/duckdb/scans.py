"""DuckDB's scanner: reads text files, Parquet and data frames into tables of text, with format detection off."""

import glob
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

from famsql.engines import arrow_schema, refusals
from famsql.engines.duckdb.view_ddl import literal
from famsql.engines.plain_text import is_plain, line_end_of
from famsql.engines.runner import Row, Runner
from famsql.engines.scanner import FrameScan, ParquetColumns, ParquetScan, Scan, Scanned, TextScan
from famsql.errors import QueryError
from famsql.files.places import Place
from famsql.sql.query import Query, Relation, compose, union_all
from famsql.text import EXACT_DOUBLES, EXACT_FLOATS, PADDING


class DuckDBScanner:
    def __init__(self, runner: Runner, from_memory: Callable[[object], Relation]) -> None:
        self._runner = runner
        self._from_memory = from_memory

    def scan(self, scans: Mapping[int, Scan]) -> Scanned:
        scanned = {}  # for each source, its table and the line number of its first row
        for source, scan in scans.items():
            with suppress(QueryError):  # the Python reader will say which line is at fault
                if isinstance(scan, ParquetScan):
                    scanned[source] = self._scan_parquet(scan), 1
                elif isinstance(scan, FrameScan):
                    frame = self._from_memory(scan.frame)
                    scanned[source] = self._scan_typed(frame.select(), scan.used, scan.zones), 1
                elif cells := self._scan_text(scan):
                    scanned[source] = cells, len(scan.preamble) + 1
        if not scanned:
            return Scanned()
        numbered = (
            table.select(f"{source} AS source, rowid + {first_line} AS line, *")
            for source, (table, first_line) in scanned.items()
        )
        return Scanned(self._runner.view(union_all(numbered)), dict.fromkeys(scanned, ()))

    def _scan_text(self, scan: TextScan) -> Relation | None:
        """Return the file's values, or None if it needs real parsing. Few do, so it is read while that is checked."""
        path = scan.decompressed()
        if not str(path).isprintable():
            return None
        with ThreadPoolExecutor(1) as pool:
            plain = pool.submit(is_plain, path, scan)
            try:
                cells = self._runner.materialize(_text_cells(path, scan))
            except Exception:
                if plain.result():
                    raise
        return cells if plain.result() else None

    def _scan_parquet(self, scan: ParquetScan) -> Relation:
        with refusals.reading_parquet(scan.place):
            return self._scan_typed(parquet_file(Path(str(scan.place))), scan.used, scan.columns.zones)

    def _scan_typed(self, table: Query, used: Sequence[int], zones: Mapping[int, str]) -> Relation:
        """Return the `used` columns of a typed table as text."""
        types = [row[1] for row in self._described(table)]
        return self._runner.materialize(_typed_cells(table, types, used, zones))

    def _described(self, table: Query) -> list[Row]:
        return self._runner.rows(table._replace(sql=f"DESCRIBE {table.sql}"))

    def parquet_columns(self, place: Place) -> ParquetColumns:
        path = Path(str(place))
        metadata = "SELECT decode(value) FROM parquet_kv_metadata($path) WHERE key = encode($key)"
        with refusals.reading_parquet(place):
            described = self._described(parquet_file(path))
            schema = self._runner.value(compose(metadata, path=glob.escape(str(path)), key=arrow_schema.KEY))
        names, types, *_ = zip(*described, strict=True)
        return ParquetColumns(names, types, arrow_schema.time_zones(schema))


def _text_cells(path: Path, scan: TextScan) -> Query:
    width = scan.width if scan.delimiter else 1
    columns = ", ".join(f"'c{number}': 'TEXT'" for number in range(width))
    file = (
        f"read_csv($path, columns = {{{columns}}}, auto_detect = false, header = false, skip = $skip, "
        "delim = $delimiter, new_line = $line_end, quote = '', escape = '', "
        "compression = 'none', hive_partitioning = false)"
    )
    parameters = {
        "path": glob.escape(str(path)),
        "skip": len(scan.preamble),
        "delimiter": scan.delimiter or "\x01",
        "line_end": line_end_of(path).encode("unicode_escape").decode(),
    }
    if scan.delimiter:
        return Query(f"SELECT {', '.join(f'c{number}' for number in scan.used)} FROM {file}", parameters)
    split = f"SELECT list_filter(string_split(c0, ' '), lambda cell: cell <> '') AS cells FROM {file}"
    checked = f"CASE WHEN len(cells) <> {scan.width} THEN error('ragged') ELSE cells[{{0}} + 1] END AS c{{0}}"
    return Query(f"SELECT {', '.join(map(checked.format, scan.used))} FROM ({split})", parameters)


def parquet_file(path: Path) -> Query:
    return Query("FROM read_parquet($path, hive_partitioning = false)", {"path": glob.escape(str(path))})


def _typed_cells(table: Query, types: Sequence[str], used: Sequence[int], zones: Mapping[int, str]) -> Query:
    values = ", ".join(f"{_as_text(_in_local_time(f'#{n + 1}', zones.get(n)), types[n])} AS c{n}" for n in used)
    # Trimming by a set of characters is slow, and text that starts and ends visibly in ASCII needs none.
    cleaned = (
        "CASE WHEN strlen({0}) = length({0}) AND {0} > '!' AND {0}[-1] > '!' THEN {0} "
        "ELSE nullif(nfc_normalize(trim({0}, $padding)), '') END AS {0}"
    )
    cells = ", ".join(cleaned.format(f"c{n}") for n in used)
    return table.select(values).select(cells)._replace(parameters={**table.parameters, "padding": PADDING})


def _in_local_time(value: str, zone: str | None) -> str:
    """Return SQL for a timestamp in its own zone. In another, a birth on 1 January could fall in the year before."""
    if zone is None:
        return value
    if zone[:1] in "+-":
        return f"(timezone('UTC', {value}) + {literal(zone.lstrip('+'))}::INTERVAL)"
    return f"timezone({literal(zone)}, {value})"


def _as_text(value: str, kind: str) -> str:
    """Return SQL that converts a value of the type `kind` to text, as `famsql.text.cell_text` does in Python."""
    if kind.endswith("]") or kind.startswith(("STRUCT", "MAP")):
        return f"to_json({value})::TEXT"
    if kind.startswith(("FLOAT", "DOUBLE", "DECIMAL")):
        whole = f"CASE WHEN {value} = floor({value}) THEN try_cast({value} AS HUGEINT)::TEXT END"
        if exact := {"FLOAT": EXACT_FLOATS, "DOUBLE": EXACT_DOUBLES}.get(kind):
            rounded = f"printf('%.16E', {value}::DOUBLE)"
            whole = f"CASE WHEN abs({value}) BETWEEN {exact} AND 1e308::DOUBLE THEN {rounded} ELSE {whole} END"
        # Not isnan: the planner trusts Parquet's statistics, which leave NaN out.
        return f"coalesce({whole}, nullif(nullif({value}::TEXT, 'nan'), '-nan'))"
    if kind.startswith("TIMESTAMP"):
        return f"regexp_replace({value}::TEXT, ' 00:00:00([-+].*)?$', '')"
    return f"decode({value})" if kind == "BLOB" else f"{value}::TEXT"
