"""Finding the table in a grid of cells, from text or a sheet: its title lines, its header, its columns."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from itertools import chain
from typing import NamedTuple

from famsql.readers.headers import header_strength, layout_from, looks_like_header
from famsql.readers.options import Options
from famsql.readers.sources import Source
from famsql.readers.table import BLANK, Comment, Layout, Record, trimmed
from famsql.text import counted, excerpt

HEAD_ROWS = 1_000
_HEADER_WITHIN = 50

Row = tuple[int, list[str]]


class Grid(NamedTuple):
    layout: Layout
    header: Sequence[str]
    first_line: int  # where the data starts
    how: str


def readable(records: Iterable[Record]) -> list[Row]:
    return [(line, cells) for line, cells in records if not isinstance(cells, str)]


def usual_width(rows: Iterable[Row]) -> int:
    widths = Counter(len(cells) for _, cells in rows if not isinstance(cells, Comment))
    return widths.most_common(1)[0][0] if widths else 0


def header_index(head: Sequence[Row], options: Options) -> int | None:
    """The row that names the columns: a title or a comment may use the same words, but fits the rows less well."""
    if options.header is False:
        return None
    ranked = []
    ordinary = 0
    for index, (_, cells) in enumerate(head):
        is_comment = isinstance(cells, Comment)
        ordinary += not is_comment
        if ordinary > _HEADER_WITHIN:
            break
        if strength := header_strength(cells, options):
            fits = usual_width(head[index + 1 :]) in (len(cells), len(trimmed(cells)), 0)
            if fits or not is_comment:
                ranked.append((-strength, is_comment, not fits, index))
    return min(ranked)[3] if ranked else None


def find_grid(
    head: Sequence[Row], everything: Callable[[], Iterable[Record]], options: Options, source: Source
) -> Grid:
    def recur(cells: Iterable[str], after: int) -> bool:
        sought = set(filter(None, cells))
        return any(
            line > after and not isinstance(row, str | Comment) and not sought.isdisjoint(row)
            for line, row in everything()
        )

    data = [row for row in head if not isinstance(row[1], Comment)]
    index = header_index(head, options)
    if index is None:
        line, first = data[0]
        if options.header is False or not (options.header or _is_unnamed_header(data, recur)):
            return _headerless(data, options, source)
        if not options.columns and not options.header:
            example = "child=1,parent=2" if len(first) < 3 else "id=1,parent=2,parent=3"
            raise source.refusal(
                f"line {line} looks like a header, but {excerpt(', '.join(first))} does not say who is child and who "
                f"is parent. Add --columns, such as {example}, or --header no if they are people."
            )
        index = head.index(data[0])

    line, cells = head[index]
    header = list(trimmed(cells))
    above = [row for row in data if row[0] < line]
    lookalikes = [row for _, row in above if _is_shaped_like(row, header)]
    if options.header is None and lookalikes and (len(lookalikes) > 5 or recur(chain(*lookalikes), line)):
        raise source.refusal(
            f"line {line} looks like a header, but the rows above it look like data. "
            "Move the header to the top, or settle it with --header yes or --header no."
        )
    below = [row for row in data if row[0] > line]
    if options.header is None and len(header) == 2 and any(_crosses(header, cells) for _, cells in below):
        raise source.refusal(
            f"line {line} could be a header, but {excerpt(', '.join(header))} are also people below it. "
            "Settle it with --header yes or --header no."
        )
    if _has_row_names(below, len(header)):
        header.insert(0, "")
    titles = (
        f", below {counted(len(above), 'title line')} ({excerpt(' '.join(above[0][1]).strip(), 30)})" if above else ""
    )
    layout = _headed(header, options, source)
    return Grid(layout, header, line + 1, f"header on line {line}{titles}")


def _headed(header: Sequence[str], options: Options, source: Source) -> Layout:
    if len(header) == 2 and options.header and not options.columns and not header_strength(header, options):
        options = options._replace(columns=[("child", "1"), ("parent", "2")])
    return layout_from(header, options, source)


def _is_unnamed_header(data: Sequence[Row], recur: Callable[[Iterable[str], int], bool]) -> bool:
    (line, first), *below = data
    return looks_like_header(first, [cells for _, cells in below]) and not recur(first, line)


def _is_shaped_like(row: Sequence[str], header: Sequence[str]) -> bool:
    filled = [cell for cell in row if cell]
    return len(filled) == len(list(filter(None, header))) > 1 and not any(cell.endswith(":") for cell in filled)


def _crosses(header: Sequence[str], cells: Sequence[str]) -> bool:
    """As `dad,grandpa` does beneath `kid,dad`."""
    return (cells[0] == header[1]) != (cells[1:2] == header[:1])


def _has_row_names(below: Sequence[Row], width: int) -> bool:
    """R's write.table numbers the rows, and gives that column no title."""
    numbered = all(cells[0] == str(number) for number, (_, cells) in enumerate(below, 1))
    return len(below) > 1 and numbered and all(len(cells) == width + 1 and cells[-1] for _, cells in below)


def _headerless(data: Sequence[Row], options: Options, source: Source) -> Grid:
    width = usual_width(data)
    if not options.columns:
        filled = [number for number in range(width) if any(any(cells[number : number + 1]) for _, cells in data)]
        if len(filled) != 2:
            raise source.refusal(_why_not_links(data[0][1], len(filled)))
        roles = [BLANK] * (filled[1] + 1)
        roles[filled[0]], roles[filled[1]] = "id", "parent"
        layout = Layout(roles, lists_people=False, marks_by_number=False)
    else:
        if names := [column for _, column in options.columns if not column.isdecimal()]:
            raise source.refusal(
                f"has no header with {excerpt(', '.join(names))}: it starts {excerpt(', '.join(data[0][1]))}. "
                "Correct --columns, or give positions."
            )
        layout = layout_from([""] * width, options, source)
    return Grid(layout, (), 1, "no header, so the first row is data")


def _why_not_links(first: Sequence[str], columns: int) -> str:
    start = f"has no header that famsql knows (it starts {excerpt(' | '.join(first))})"
    if columns < 2:
        return f"{start} and only one column. Name the separator with --delimiter, or list people with --columns id=1."
    return f"{start}, and {columns} columns could come in any order. Add --columns, such as id=1,father=2,mother=3."
