"""SQLite's scanner. SQLite cannot read files, so Python splits simple text files, and DuckDB reads typed sources."""

from collections.abc import Iterator, Mapping
from itertools import islice
from operator import itemgetter
from pathlib import Path

from famsql.engines import parquet, typed_cells
from famsql.engines.plain_text import is_plain
from famsql.engines.runner import Runner, with_text_columns
from famsql.engines.scanner import ParquetColumns, Scan, Scanned, TextScan
from famsql.files.places import Place


class SplittingScanner:
    def __init__(self, runner: Runner) -> None:
        self._runner = runner

    def scan(self, scans: Mapping[int, Scan]) -> Scanned:
        typed = {source: scan for source, scan in scans.items() if not isinstance(scan, TextScan)}
        return typed_cells.with_typed_cells(self._runner, self._split(scans), typed)

    def _split(self, scans: Mapping[int, Scan]) -> Scanned:
        plain = {
            source: scan
            for source, scan in scans.items()
            if isinstance(scan, TextScan) and scan.delimiter and is_plain(scan.decompressed(), scan)
        }
        if not plain:
            return Scanned()
        names = [f"c{number}" for number in next(iter(plain.values())).used]
        rows = (row for source, scan in plain.items() for row in _rows(source, scan))
        split = self._runner.insert(with_text_columns(names), rows)
        cells = ", ".join(f"nullif({name}, '') AS {name}" for name in names)
        view = self._runner.view(split.select(f"source, line, {cells}"))
        return Scanned(view, dict.fromkeys(plain, ()))

    def parquet_columns(self, place: Place) -> ParquetColumns:
        return parquet.columns(Path(str(place)))


def _rows(source: int, scan: TextScan) -> Iterator[tuple[object, ...]]:
    used = itemgetter(0, 1, *(number + 2 for number in scan.used))
    with scan.decompressed().open(encoding="utf-8-sig") as file:
        for line, text in enumerate(islice(file, len(scan.preamble), None), len(scan.preamble) + 1):
            if text != "\n":
                yield used((source, line, *text.rstrip("\n").split(scan.delimiter)))
