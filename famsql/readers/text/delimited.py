"""Read delimited text, such as CSV or TSV: detect the separator and the header, and then read the rows."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from famsql.engines.scanner import TextScan
from famsql.errors import InputError
from famsql.files import parts
from famsql.files.places import identity
from famsql.readers.headers.grid import HEAD_ROWS, Grid, data_rows, find_grid, header_index, readable, usual_width
from famsql.readers.options import UTF_8, WHITE_SPACE, Options
from famsql.readers.source_file import SourceFile
from famsql.readers.table import BLANK, Comment, Record, Table, fitted
from famsql.readers.text import plink
from famsql.readers.text.lines import split, text_lines
from famsql.text import PADDING

_DELIMITERS = {
    "\t": "tabs",
    ";": "semicolons",
    "|": "bars",
    ",": "commas",
    "，": "full-width commas",
    "；": "full-width semicolons",
}
_HEAD_CHARACTERS = 2_000_000
# How many lines to search for the cells of the first row. If they are not found, it may be taken for a header.
_LOOK_AHEAD_LINES = 500_000


def read(source: SourceFile, options: Options) -> list[Table]:
    head = _read_head(source, options)
    inherited = _grid_of_first_part(source, head, options)
    if not inherited and (table := plink.headerless(source, head, options)):
        return [table]
    if not (found := inherited or _separator_and_grid(source, head, options)):
        return []
    delimiter, grid = found

    def records_of(lines: Iterable[str], first_line: int = -(1 << 40)) -> Iterator[Record]:
        return fitted(split(lines, delimiter, first_line), grid.layout, grid.header)

    def all_records() -> Iterator[Record]:
        with source.local_path.open("rb") as file:
            lines = islice(text_lines(file, source, options.encoding), grid.first_line - 1, None)
            yield from records_of(lines, grid.first_line)

    scan = TextScan(
        place=source.place,
        decompressed=lambda: source.local_path,
        suits_hadoop=source.suits_hadoop,
        delimiter=None if delimiter == WHITE_SPACE else delimiter,
        width=grid.layout.width,
        used=grid.layout.used,
        preamble=head[: grid.first_line - 1],
        header=grid.header,
    )
    scannable = options.encoding in (None, UTF_8) and BLANK not in grid.layout.roles
    separator = "white space" if delimiter == WHITE_SPACE else _DELIMITERS.get(delimiter, repr(delimiter))
    how = f"text separated by {separator}, {grid.how}"
    layout = grid.layout._replace(decimal_commas=delimiter == ";" and bool(grid.layout.columns_with("attribute")))
    return [Table(how, layout, all_records, scan if scannable else None, records_of)]


def _separator_and_grid(source: SourceFile, head: Sequence[str], options: Options) -> tuple[str, Grid] | None:
    delimiter = options.delimiter or find_delimiter(head, options)
    records = list(split(head, delimiter))
    rows = readable(records)
    if all(isinstance(cells, Comment) for _, cells in rows):
        if reasons := [f"line {line}: {cells}" for line, cells in records if isinstance(cells, str)]:
            raise source.refusal(f"{reasons[0]}.")
        return None

    def early_records() -> Iterator[Record]:
        with source.open() as file:
            yield from split(islice(text_lines(file, source, options.encoding), _LOOK_AHEAD_LINES), delimiter)

    def line_after(header_line: int) -> int:
        if head[header_line - 1].count('"') % 2:  # an open quote carries the header on to the next line
            return next((line for line, _ in records if line > header_line), len(head) + 1)
        return header_line + 1

    return delimiter, find_grid(rows, early_records, options, source, line_after)


def _grid_of_first_part(source: SourceFile, head: Sequence[str], options: Options) -> tuple[str, Grid] | None:
    """Return the first part's separator and grid, if this file continues it. A job may write its header only once."""
    if not (first := source.first_part()):
        return None
    cache, key = source.head_cache, (identity(first.place), options.encoding)
    try:
        if key not in cache:
            cache.clear()  # a folder's parts are read in a row, so one head is enough
            cache[key] = _read_head(first, options)
        found = _separator_and_grid(first, cache[key], options)
    except InputError:  # the error is raised when that part itself is read
        return None
    if not found:
        return None
    delimiter, grid = found
    if not parts.are_one_text(source.place.parent) and _stands_alone(head, delimiter, grid.header, options):
        return None
    return delimiter, grid._replace(first_line=1, how=f"header in {first.place.name}" if grid.header else grid.how)


def _stands_alone(head: Sequence[str], delimiter: str, header: Sequence[str], options: Options) -> bool:
    """Whether there is no header to take, or these lines have their own, or another separator."""
    rows = data_rows(split(head, delimiter))
    if not header or usual_width(rows) < min(2, len(header)):
        return True
    return header_index(rows, options) == 0 or rows[0][1][0] == header[0] != ""


def _read_head(source: SourceFile, options: Options) -> list[str]:
    """Return the file's first lines, with enough rows among them to show its layout."""
    head, rows, characters = [], 0, 0
    with source.open() as file:
        for line in text_lines(file, source, options.encoding):
            head.append(line)
            characters += len(line)
            rows += bool(line.strip(PADDING + ",;|")) and not line.lstrip().startswith("#")
            if rows >= HEAD_ROWS or (rows > 1 and characters > _HEAD_CHARACTERS):
                break
            if len(head) > _LOOK_AHEAD_LINES:
                if rows:
                    break
                raise source.refusal(f"has no row in its first {_LOOK_AHEAD_LINES:,} lines. Remove them.")
    return head


def find_delimiter(head: Sequence[str], options: Options) -> str:
    """Return the first delimiter that most rows contain, counting from the header if there is one."""
    with_header, in_most = [], []
    unquoted = [re.sub(r'"[^"]*"', "x", line) for line in head]
    for delimiter in _DELIMITERS:
        if not any(delimiter in line for line in unquoted):
            continue
        records = list(split(head, delimiter))
        rows = readable(records)
        index = header_index(rows, options)
        first = 0 if index is None else rows[index][0]
        data = [unquoted[line - 1] for line, cells in records if line >= first and not isinstance(cells, Comment)]
        if 2 * sum(delimiter in line for line in data) > len(data):
            in_most.append(delimiter)
        if index is not None and len(rows[index][1]) > 1:
            with_header.append(delimiter)
    # A tab that only ever pads a row's ends, or its commas, separates nothing.
    is_tab_doubtful = "\t" in in_most and "\t" not in with_header
    if is_tab_doubtful and not any(re.search(r"[^\s,;|]\s*\t\s*[^\s,;|]", line) for line in unquoted):
        in_most.remove("\t")
    in_both = [delimiter for delimiter in in_most if delimiter in with_header]
    by_header_alone = [delimiter for delimiter in with_header if delimiter != "\t"]
    return (in_both or in_most or by_header_alone or [WHITE_SPACE])[0]
