"""Show each command's result: formatted for reading on a terminal, or else as plain rows for a file or a pipe."""

import json
import shutil
import sys
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import IO, TYPE_CHECKING, Any, cast

from famsql.cli import console
from famsql.cli.registry import Call
from famsql.engines.runner import Row
from famsql.errors import QueryError
from famsql.model import Relationship
from famsql.result import Result
from famsql.text import counted, printable

if TYPE_CHECKING:
    from famsql.core.check import Findings
    from famsql.load.summary import LoadSummary
    from famsql.pictures.tree import Tree
    from famsql.relationships.relate import Relationships

_FINDINGS_PER_RULE = 5
_ROWS_PER_SECTION = 40


class _Stdout:
    """Binary standard output that erases the progress line just before the first byte of a result."""

    def write(self, data: bytes) -> int:
        console.end_progress()
        return sys.stdout.buffer.write(data)

    def isatty(self) -> bool:
        return sys.stdout.isatty()


_STDOUT = cast(IO[bytes], _Stdout())


def _is_interactive(call: Call) -> bool:
    """Whether to format for a reader: the output is a terminal, and no file or data format was asked for."""
    return call.output.path is None and call.output.format in (None, "table") and sys.stdout.isatty()


def _print(*parts: Any, style: str = "") -> None:
    from rich.console import Console

    console.end_progress()
    Console(markup=False, emoji=False, highlight=False).print(*parts, style=style)


def _print_table(columns: Sequence[str], rows: Sequence[Row], *, header: bool) -> None:
    from famsql.writers import table

    _print(table.as_rich(columns, rows, header))


def summary(call: Call, load_summary: "LoadSummary", *, as_json: bool) -> None:
    """Print the summary of a load, unload or edit to standard error. With --quiet or --json, that gets only notes."""
    for line in load_summary.notes() if call.quiet or as_json else [str(load_summary)]:
        console.print_message(line)
    if as_json:
        _STDOUT.write(f"{json.dumps(load_summary.as_dict())}\n".encode())


def result(call: Call, answer: Result) -> None:
    """Write the rows to the -o file or standard output. On a terminal, show the first rows as a table."""
    path, format, header = call.output
    if path is not None:
        answer.write(path, format, header=header)
    elif not _is_interactive(call):
        answer.stream(_STDOUT, format, header=header)
    else:
        rows, total = answer.preview(max(40, 2 * shutil.get_terminal_size().lines - 8))
        _print_table(answer.columns, rows, header=header)
        _print(f"{total}; a pipe or -o gets them all" if total.startswith("first") else total, style="dim")


def findings(call: Call, found: "Findings") -> None:
    """Show the result of `check`. On a terminal, show a count for each rule and its first few findings."""
    if not _is_interactive(call):
        return result(call, found)
    counts = found.counts()
    if not counts:
        return _print("No problems found.")
    _print_table(("severity", "rule", "findings"), counts, header=call.output.header)
    _print()
    first = found.first_of_each_rule(_FINDINGS_PER_RULE).rows()
    rows = [(rule, " ".join(filter(None, [person, *name])), detail) for _, rule, person, detail, *name in first]
    _print_table(("rule", "person", "detail"), rows, header=call.output.header)
    total = sum(count for *_, count in counts)
    footer = counted(total, "finding")
    if len(first) < total:
        footer += f", of which {len(first)} are shown; a pipe or -o gets them all"
    return _print(footer, style="dim")


def relationships(call: Call, answer: "Relationships") -> None:
    if not _is_interactive(call):
        return result(call, answer)
    a, b = printable(answer.a.label), printable(answer.b.label)
    if not answer.found:
        return _print(f"{a} and {b} are unrelated: the records show no common ancestor.")
    for relationship in answer.closest:
        _print_relationship(answer, relationship)
    try:
        _print(f"Kinship: {answer.kinship():.10g}\n")
    except QueryError as refusal:
        _print(f"{refusal.message}\n")
    return result(call, answer)


def _print_relationship(answer: "Relationships", relationship: Relationship) -> None:
    """Print one relationship as a sentence, followed by the couples and lines of descent that make it."""
    people = answer.people
    _print(printable(relationship.sentence(answer.a.label, answer.b.label)), style="bold")
    for couple in relationship.couples:
        _print("  " + " = ".join(people[person].describe() for person in couple))
    for line in (relationship.line_a, relationship.line_b):
        if len(line) > 1:
            top = " and ".join(people[ancestor].describe() for ancestor in relationship.ancestors or line[-1:])
            _print(" → ".join([f"  {top}", *(printable(people[person].label) for person in line[-2::-1])]))


def card(call: Call, answer: Result) -> None:
    """Show the result of `show`. On a terminal, name each section once and cut long sections short."""
    if not _is_interactive(call):
        return result(call, answer)
    rows: list[Row] = []
    for section, section_rows in groupby(_children_under_partners(answer.rows()), lambda row: row[0]):
        if rows:
            rows.append((None, None, None))  # a blank line between sections
        first, *rest = ((label, value) for _, label, value in section_rows)
        rows.append((section, *first))
        rows += [(None, label, value) for label, value in rest[:_ROWS_PER_SECTION]]
        if (more := len(rest) - _ROWS_PER_SECTION) > 0:
            rows.append((None, None, f"and {more:,} more, which a pipe or -o gets"))
    return _print_table(answer.columns, rows, header=False)


def _children_under_partners(rows: Sequence[Row]) -> Iterator[Row]:
    """Move each child that is listed after a partner into the section `partners`, with an indented label."""
    after_partner = False
    for section, label, value in rows:
        after_partner = after_partner or section == "partners"
        if section == "children" and after_partner:
            yield "partners", f"  {label}", value
        else:
            yield section, label, value


def stats(call: Call, answer: Result) -> None:
    from famsql.genetics.stats import GENERATION
    from famsql.pictures import bars

    if not _is_interactive(call):
        return result(call, answer)
    rows = answer.rows()
    measures = [(name, round(value, 2)) for name, value in rows if not name.startswith(GENERATION)]
    _print_table(answer.columns, measures, header=call.output.header)
    people = [value for name, value in rows if name.startswith(GENERATION)]
    return _print("\n" + bars.chart("People in each generation", people, shutil.get_terminal_size().columns))


def tree(call: Call, drawing: "Tree") -> None:
    if call.output.path is None:
        drawing.stream(_STDOUT, call.output.format)
    else:
        drawing.write(call.output.path, call.output.format)
