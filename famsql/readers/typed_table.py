"""Turn rows with named, typed columns (from Parquet, frames and databases) into a table of text cells."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import UTC, datetime

from famsql.readers import advice, declared_types
from famsql.readers.headers.layouts import layout_from
from famsql.readers.named_source import NamedSource
from famsql.readers.options import Options
from famsql.readers.table import Record, Table
from famsql.text import cell_text, clean, excerpt

Rows = Callable[[], Iterable[Sequence[object]]]


def table(
    how: str, names: Sequence[str], types: Sequence[str], rows: Rows, options: Options, source: NamedSource
) -> Table:
    """Return the table of some rows. `types` are those of the columns, as the source names them."""
    titles = ["" if name.startswith("__index_level_") else clean(name) for name in names]
    layout = layout_from(titles, options, source)
    used = layout.used

    def records() -> Iterator[Record]:
        for line, row in enumerate(rows(), 1):
            cells = [""] * len(row)
            for number in used:
                value = row[number]
                if number in instants and isinstance(value, datetime) and value.tzinfo:
                    value = value.astimezone(UTC).replace(tzinfo=None)
                try:
                    cells[number] = cell_text(value)
                except UnicodeDecodeError:
                    ignore = advice.columns([("ignore", number)], titles, options)
                    raise source.refusal(
                        f"holds bytes that are not text in {excerpt(layout.title(number))}. Add {ignore} to skip them."
                    ) from None
            yield line, cells

    found = Table(how, layout, records, declared=dict(enumerate(map(declared_types.translate, types))))
    instants = found.in_utc
    return found
