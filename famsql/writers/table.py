"""Rows as a table for people: in a terminal, as plain text, or in a notebook."""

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
from famsql.writers.values import spelt


def _shown(value: object) -> str:
    return f"{value:.10g}" if isinstance(value, float) else printable(spelt(value))


def as_rich(columns: Sequence[str], rows: Sequence[Row], header: bool = True) -> Table:
    """Cells are `Text`, which Rich never reads as markup. They fold, because a cut id is a wrong id."""
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True, show_header=header)
    for number, name in enumerate(columns):
        numeric = any(isinstance(row[number], int | float | Decimal) for row in rows)
        table.add_column(Text(printable(name)), justify="right" if numeric else "left", overflow="fold")
    for row in rows:
        table.add_row(*(Text(_shown(value)) for value in row))
    return table


def as_text(columns: Sequence[str], rows: Sequence[Row], header: bool = True) -> str:
    page = io.StringIO()
    Console(file=page, width=1 << 20, color_system=None, force_jupyter=False).print(as_rich(columns, rows, header))
    return "".join(line.rstrip() + "\n" for line in page.getvalue().splitlines())


def as_html(columns: Sequence[str], rows: Sequence[Row], footer: str) -> str:
    def line(tag: str, cells: Sequence[object]) -> str:
        return "<tr>" + "".join(f"<{tag}>{html.escape(_shown(cell))}</{tag}>" for cell in cells) + "</tr>"

    body = "".join(line("td", row) for row in rows)
    # The classes keep a notebook from reading $...$ in a name as mathematics.
    table = '<table class="tex2jax_ignore mathjax_ignore">'
    return f"{table}<thead>{line('th', columns)}</thead><tbody>{body}</tbody></table><p>{html.escape(footer)}</p>"
