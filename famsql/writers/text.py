"""Format rows in the text formats: csv, tsv, json, jsonl, markdown and table."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice

from famsql import limits
from famsql.engines.runner import DELIMITERS, Row
from famsql.errors import OutputError
from famsql.text import printable
from famsql.writers.answer import Answer
from famsql.writers.values import for_json, to_text

_QUOTED_CHARACTERS = '"#\r\n'  # a cell is quoted if it has one of these, or the delimiter


def chunks(answer: Answer, format: str, header: bool, terminal: bool) -> Iterator[bytes]:
    """Return the output in chunks. For a `terminal`, control characters in the values are escaped."""
    # The first rows are fetched before anything is given out, so that a header never appears above an error.
    columns = answer.columns()
    if format in DELIMITERS and not terminal and (lines := answer.delimited(format)):
        first = next(lines, b"")
        header_line = format_delimited([tuple(columns)], DELIMITERS[format]) if header else ""
        return chain([header_line.encode(), first], lines)
    return map(str.encode, _formatted(answer, columns, format, header, terminal))


def _formatted(answer: Answer, columns: Sequence[str], format: str, header: bool, terminal: bool) -> Iterator[str]:
    remaining = answer.batches()
    batches = chain([next(remaining, [])], remaining)
    if format == "table":
        from famsql.writers import table

        rows = list(islice(chain.from_iterable(batches), limits.TABLE_ROWS + 1))
        if len(rows) > limits.TABLE_ROWS:  # its widths depend on every row, so all are held in memory
            raise OutputError(f"A table holds {limits.TABLE_ROWS:,} rows, and this has more. Use --format tsv.")
        yield table.as_text(columns, rows, header)
    elif format in ("json", "jsonl"):
        yield from _json(columns, batches, as_array=format == "json", ascii_only=terminal)
    elif format == "markdown":
        yield from _markdown(columns, batches, header)
    else:
        if header:
            batches = chain([[tuple(columns)]], batches)
        for batch in batches:
            if terminal:
                batch = [tuple(printable(cell) if isinstance(cell, str) else cell for cell in row) for row in batch]
            yield format_delimited(batch, DELIMITERS[format])


def format_delimited(rows: Sequence[Row], delimiter: str) -> str:
    """Return rows as delimited lines, quoted as DuckDB's COPY does it, so that every engine writes the same bytes.

    Unlike the csv module, that quoting tells an empty text from NULL, and keeps `# 5` from reading as a comment.
    """
    if not rows:
        return ""
    texts = quoted_fields([value for row in rows for value in row], delimiter)
    text_rows = zip(*[iter(texts)] * len(rows[0]), strict=True)  # regroup the flat list into rows
    return "\n".join(map(delimiter.join, text_rows)) + "\n"


def _need_no_quotes(values: Sequence[object], delimiter: str) -> bool:
    """Whether no value needs quotes. That is usual, and checking all at once is several times quicker."""
    if not set(map(type, values)) <= {str, int, float} or "" in values:
        return False
    together = "".join(value for value in values if type(value) is str)
    return not any(character in together for character in _QUOTED_CHARACTERS + delimiter)


def quoted_fields(values: Sequence[object], delimiter: str) -> Sequence[str]:
    """Return each value as the text of a csv or tsv field, quoted where needed."""
    needs_quotes = re.compile(f"[{_QUOTED_CHARACTERS}{delimiter}]|^$").search
    if _need_no_quotes(values, delimiter):
        return list(map(str, values))

    def cell(value: object) -> str:
        text = value if type(value) is str else to_text(value)
        return '"' + text.replace('"', '""') + '"' if value is not None and needs_quotes(text) else text

    return list(map(cell, values))


def _json(
    columns: Sequence[str], batches: Iterable[Sequence[Row]], *, as_array: bool, ascii_only: bool
) -> Iterator[str]:
    encode = json.JSONEncoder(ensure_ascii=ascii_only).encode
    opening = "[\n"
    for batch in filter(None, batches):
        objects = [encode(dict(zip(columns, map(for_json, row), strict=True))) for row in batch]
        yield opening + ",\n".join(objects) if as_array else "\n".join(objects) + "\n"
        opening = ",\n"
    if as_array:
        yield "[]\n" if opening == "[\n" else "\n]\n"


def _markdown(columns: Sequence[str], batches: Iterable[Sequence[Row]], header: bool) -> Iterator[str]:
    def line(row: Iterable[object]) -> str:
        cells = (re.sub(r"([\\`*\[\]<>|&~$]|\b_|_\b)", r"\\\1", printable(to_text(value))) for value in row)
        return f"| {' | '.join(cells)} |\n"

    if header:
        yield line(columns) + "|" + " --- |" * len(columns) + "\n"
    for batch in batches:
        yield "".join(map(line, batch))
