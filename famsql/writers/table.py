"""Format rows as a readable table: for a terminal, as plain text, or as HTML for a notebook."""

import html
import io
from collections.abc import Sequence
from decimal import Decimal

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from famsql.engines.runner import Row
from famsql.text import printable
from famsql.writers.values import to_text


def _cell_text(value: object) -> str:
    return f"{value:.10g}" if isinstance(value, float) else printable(to_text(value))


def as_rich(columns: Sequence[str], rows: Sequence[Row], header: bool = True) -> Table:
    """Build a Rich table. Cells are `Text`, which is never read as markup. They wrap, as a cut id would mislead."""
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True, show_header=header)
    for number, name in enumerate(columns):
        numeric = any(isinstance(row[number], int | float | Decimal) for row in rows)
        table.add_column(Text(printable(name)), justify="right" if numeric else "left", overflow="fold")
    for row in rows:
        table.add_row(*(Text(_cell_text(value)) for value in row))
    return table


def as_text(columns: Sequence[str], rows: Sequence[Row], header: bool = True) -> str:
    buffer = io.StringIO()
    Console(file=buffer, width=1 << 20, color_system=None, force_jupyter=False).print(as_rich(columns, rows, header))
    return "".join(line.rstrip() + "\n" for line in buffer.getvalue().splitlines())


def as_html(columns: Sequence[str], rows: Sequence[Row], footer: str) -> str:
    def line(tag: str, cells: Sequence[object]) -> str:
        return "<tr>" + "".join(f"<{tag}>{html.escape(_cell_text(cell))}</{tag}>" for cell in cells) + "</tr>"

    body = "".join(line("td", row) for row in rows)
    # The classes keep a notebook from reading $...$ in a name as mathematics.
    table = '<table class="tex2jax_ignore mathjax_ignore">'
    return f"{table}<thead>{line('th', columns)}</thead><tbody>{body}</tbody></table><p>{html.escape(footer)}</p>"
