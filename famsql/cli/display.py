"""Standard output: results for a file, a pipe or a person."""

import shutil
import sys
from collections.abc import Sequence
from itertools import accumulate, groupby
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

_FINDINGS_OF_EACH_RULE = 5
_ROWS_OF_A_SECTION = 40


class _Stdout:
    """Ends the progress line just before the first byte of a result."""

    def write(self, data: bytes) -> int:
        console.end_progress()
        return sys.stdout.buffer.write(data)

    def isatty(self) -> bool:
        return sys.stdout.isatty()


def _stdout() -> IO[bytes]:
    return cast(IO[bytes], _Stdout())


def _for_a_person(call: Call) -> bool:
    return call.output.path is None and call.output.format in (None, "table") and sys.stdout.isatty()


def _print(*parts: Any, style: str = "") -> None:
    from rich.console import Console

    console.end_progress()
    Console(markup=False, emoji=False, highlight=False).print(*parts, style=style)


def _table(call: Call, columns: Sequence[str], rows: Sequence[Row]) -> None:
    from famsql.writers import table

    _print(table.as_rich(columns, rows, call.output.header))


def summary(call: Call, told: "LoadSummary") -> None:
    for line in told.notes() if call.quiet else [str(told)]:
        console.tell(line)


def result(call: Call, answer: Result) -> None:
    path, format, header = call.output
    if path is not None:
        answer.write(path, format, header=header)
    elif not _for_a_person(call):
        answer.stream(_stdout(), format, header=header)
    else:
        rows, total = answer.preview(max(40, 2 * shutil.get_terminal_size().lines - 8))
        _table(call, answer.columns, rows)
        _print(total + "; a pipe or -o gets them all" * total.startswith("first"), style="dim")


def findings(call: Call, found: "Findings") -> None:
    if not _for_a_person(call):
        return result(call, found)
    counts = found.counts()
    if not counts:
        return _print("No problems found.")
    _table(call, ("severity", "rule", "findings"), counts)
    _print()
    first = found.first_of_each_rule(_FINDINGS_OF_EACH_RULE).rows()
    _table(
        call,
        ("rule", "person", "detail"),
        [(rule, " ".join(filter(None, [person, *name])), detail) for _, rule, person, detail, *name in first],
    )
    total = sum(count for *_, count in counts)
    return _print(
        counted(total, "finding")
        + f", of which {len(first)} are shown; a pipe or -o gets them all" * (len(first) < total),
        style="dim",
    )


def relationships(call: Call, answer: "Relationships") -> None:
    if not _for_a_person(call):
        return result(call, answer)
    a, b = printable(answer.a.label), printable(answer.b.label)
    if not answer.found:
        return _print(f"{a} and {b} are unrelated: the records show no common ancestor.")
    for one in answer.closest:
        _relationship(answer, one)
    try:
        _print(f"Kinship: {answer.kinship():.10g}\n")
    except QueryError as refusal:
        _print(f"{refusal}\n")
    return result(call, answer)


def _relationship(answer: "Relationships", one: Relationship) -> None:
    """In a sentence, and then the people on its way."""
    people = answer.people
    _print(printable(one.sentence(answer.a.label, answer.b.label)), style="bold")
    for couple in one.couples:
        _print("  " + " = ".join(people[person].describe() for person in couple))
    for line in (one.line_a, one.line_b):
        if len(line) > 1:
            top = " and ".join(people[ancestor].describe() for ancestor in one.ancestors or line[-1:])
            _print(" → ".join([f"  {top}", *(printable(people[person].label) for person in line[-2::-1])]))


def card(call: Call, answer: Result) -> None:
    if not _for_a_person(call):
        return result(call, answer)
    rows = answer.rows()
    has_partners = list(accumulate((section == "partners" for section, _, _ in rows), max))
    placed = [
        ("partners", f"  {label}", value) if section == "children" and is_beneath else (section, label, value)
        for (section, label, value), is_beneath in zip(rows, has_partners, strict=True)
    ]
    shown: list[Row] = []
    for section, its in groupby(placed, lambda row: row[0]):
        first, *rest = (row[1:] for row in its)
        shown += [(section, *first), *((None, *row) for row in rest[:_ROWS_OF_A_SECTION])]
        if (more := len(rest) - _ROWS_OF_A_SECTION) > 0:
            shown.append((None, None, f"and {more:,} more, which a pipe or -o gets"))
        shown.append((None, None, None))
    return _table(call._replace(output=call.output._replace(header=False)), answer.columns, shown[:-1])


def stats(call: Call, answer: Result) -> None:
    from famsql.genetics.stats import GENERATION
    from famsql.pictures import bars

    if not _for_a_person(call):
        return result(call, answer)
    rows = answer.rows()
    _table(call, answer.columns, [(name, round(value, 2)) for name, value in rows if not name.startswith(GENERATION)])
    people = [value for name, value in rows if name.startswith(GENERATION)]
    return _print("\n" + bars.chart("People in each generation", people, shutil.get_terminal_size().columns))


def tree(call: Call, drawing: "Tree") -> None:
    if call.output.path is None:
        drawing.stream(_stdout(), call.output.format)
    else:
        drawing.write(call.output.path, call.output.format)
