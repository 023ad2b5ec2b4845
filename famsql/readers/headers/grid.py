"""Find the table in the rows of a text file or a sheet: its header, its first row of data and its column roles."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from itertools import chain, islice
from typing import NamedTuple

from famsql.readers import advice, markers
from famsql.readers.headers import likely_roles
from famsql.readers.headers.layouts import LIKELY_HEADER, ColumnAbsentError, header_strength, layout_from
from famsql.readers.headers.titles import looks_like_header
from famsql.readers.named_source import NamedSource
from famsql.readers.options import Options
from famsql.readers.table import BLANK, Comment, Layout, Record, trimmed
from famsql.text import counted, excerpt

HEAD_ROWS = 1_000
_HEADER_WITHIN = 50
_ROWS_FOR_ADVICE = 20_000
_NAME_THEM = "Give the id and the parents as ROLE=POSITION with --columns."

Row = tuple[int, list[str]]  # a line number and its cells
Records = Callable[[], Iterable[Record]]


class Grid(NamedTuple):
    layout: Layout  # what each column means
    header: Sequence[str]
    first_line: int  # where the data starts
    how: str  # how the header was found, for the load's summary


def readable(records: Iterable[Record]) -> list[Row]:
    return [(line, cells) for line, cells in records if not isinstance(cells, str)]


def data_rows(records: Iterable[Record]) -> list[Row]:
    return [(line, cells) for line, cells in records if not isinstance(cells, str | Comment)]


def usual_width(rows: Iterable[Row]) -> int:
    widths = Counter(len(cells) for _, cells in rows if not isinstance(cells, Comment))
    return widths.most_common(1)[0][0] if widths else 0


def header_index(head: Sequence[Row], options: Options) -> int | None:
    """Return the header row's index, or None. A caption or comment may use the same words, but fits the rows worse."""
    if options.header is False:
        return None
    ranked = []
    ordinary = 0
    for index, (_, cells) in enumerate(head):
        is_comment = isinstance(cells, Comment)
        ordinary += not (is_comment or cells[0].startswith("##"))
        if ordinary > _HEADER_WITHIN:
            break
        if strength := header_strength(cells, options):
            fits = usual_width(head[index + 1 :]) in (len(cells), len(trimmed(cells)), 0)
            # A row that is only likely to be a header is not one if its words appear again below, as people.
            words, rows_below = set(filter(None, cells)), _rows_below(head, index)
            if strength == LIKELY_HEADER and (not fits or any(words.intersection(row) for _, row in rows_below)):
                continue
            if fits or not is_comment:
                ranked.append((-strength, is_comment, not fits, index))
    return min(ranked)[-1] if ranked else None  # the index of the best row


def _rows_below(head: Sequence[Row], index: int) -> Iterable[Row]:
    """Return the rows below a header, without comments and repeats of the header."""
    return (row for row in head[index + 1 :] if row[1] != head[index][1] and not isinstance(row[1], Comment))


def find_grid(
    head: Sequence[Row],
    all_records: Records,
    options: Options,
    source: NamedSource,
    line_after: Callable[[int], int] = lambda line: line + 1,
) -> Grid:
    """Find the header and layout from the first rows, or raise an error that suggests options.

    `line_after` gives the line that follows the header on a given line, since a quoted title may hold a line break.
    """

    def appear_below(cells: Iterable[str], after: int) -> bool:
        sought = set(filter(None, cells))
        return any(
            line > after and not isinstance(row, str | Comment) and not sought.isdisjoint(row)
            for line, row in all_records()
        )

    data = data_rows(head)
    index = header_index(head, options)
    if index is None:
        if options.header is False or not (options.header or _is_unknown_header(data, appear_below)):
            return _headerless_grid(data, all_records, options, source)
        if not options.columns and not options.header:
            raise source.refusal(_unknown_header_message(data, all_records, options))
        index = head.index(data[0])

    line, titles = head[index]
    header = list(trimmed(titles))
    above = [row for row in data if row[0] < line]
    lookalikes = [row for _, row in above if _is_shaped_like(row, header)]
    if options.header is None and lookalikes and (len(lookalikes) > 5 or appear_below(chain(*lookalikes), line)):
        raise source.refusal(
            f"line {line} looks like a header, but the rows above it look like data. "
            "Move it to the top, or add --header yes to skip them, or --header no if it is data too."
        )
    below = [row for row in data if row[0] > line]
    if options.header is None and len(header) == 2 and any(_swaps_header_word(header, cells) for _, cells in below):
        raise source.refusal(
            f"line {line} could be a header, but {excerpt(', '.join(header))} are also people below it. "
            "Add --header yes if it is one, or --header no if they are people."
        )
    titles = ["", *titles] if _has_row_names(below, len(titles)) else list(titles)
    skipped = ""
    if above:
        skipped = f", below {counted(len(above), 'title line')} ({excerpt(' '.join(above[0][1]).strip(), 30)})"

    if len(header) == 2 and options.header and not options.columns and not header_strength(header, options):
        options = options._replace(columns=[("child", "1"), ("parent", "2")])
    return Grid(layout_from(titles, options, source), titles, line_after(line), f"header on line {line}{skipped}")


def _is_unknown_header(data: Sequence[Row], appear_below: Callable[[Iterable[str], int], bool]) -> bool:
    """Whether the first row looks like a header, although its titles do not say which column is which."""
    (line, first), *below = data
    return looks_like_header(first, [cells for _, cells in below]) and not appear_below(first, line)


def _is_shaped_like(row: Sequence[str], header: Sequence[str]) -> bool:
    filled = [cell for cell in row if cell]
    return len(filled) == len(list(filter(None, header))) > 1 and not any(cell.endswith(":") for cell in filled)


def _swaps_header_word(header: Sequence[str], cells: Sequence[str]) -> bool:
    """Whether a row has one of the header's two words in the other column, as `dad,grandpa` has below `kid,dad`."""
    return (cells[0] == header[1]) != (cells[1:2] == header[:1])


def _has_row_names(below: Sequence[Row], width: int) -> bool:
    """Whether the rows start with a row number that has no title, as R's write.table writes them."""
    numbered = all(cells[0] == str(number) for number, (_, cells) in enumerate(below, 1))
    return len(below) > 1 and numbered and all(len(cells) == width + 1 and cells[-1] for _, cells in below)


def _headerless_grid(data: Sequence[Row], all_records: Records, options: Options, source: NamedSource) -> Grid:
    width = usual_width(data)
    if not options.columns:
        filled = [number for number in range(width) if any(any(cells[number : number + 1]) for _, cells in data)]
        if len(filled) != 2:
            raise source.refusal(_no_header_message(data, len(filled), all_records, options))
        links = options._replace(columns=[("child", str(filled[0] + 1)), ("parent", str(filled[1] + 1))])
        layout = layout_from([""] * (filled[1] + 1), links, source)
        layout = layout._replace(roles=tuple(role or BLANK for role in layout.roles))
    else:
        if names := [column for _, column in options.columns if not column.isdecimal()]:
            raise ColumnAbsentError(
                f"{source.title} has no header with {excerpt(', '.join(names))}: "
                f"it starts {excerpt(', '.join(data[0][1]))}. Correct --columns, or give positions."
            )
        layout = layout_from([""] * width, options, source)
    return Grid(layout, (), 1, "no header, so the first row is data")


def _likely_roles(all_records: Records, width: int, after: int, titles: Sequence[str]) -> advice.Roles:
    """Guess roles to suggest from the cells. Rows of uneven width get none: the file may hold several tables."""
    rows = [cells for line, cells in data_rows(islice(all_records(), _ROWS_FOR_ADVICE)) if line > after]
    if any(len(row) < len(trimmed(titles)) or any(row[width:]) for row in rows):
        return []
    return likely_roles.guess_roles(likely_roles.columns_of(rows, width), titles)


def _unknown_header_message(data: Sequence[Row], all_records: Records, options: Options) -> str:
    line, first = data[0]
    start = (
        f"line {line} looks like a header, but {excerpt(', '.join(first))} does not say who is child and who is parent."
    )
    if len(filled := [number for number, cell in enumerate(first) if cell]) == 2:
        left, right = (
            f"{advice.columns([('child', one), ('parent', other)], first, options)} if {excerpt(first[one])}"
            for one, other in (filled, filled[::-1])
        )
        return f"{start} Add {left} holds the children, {right} does, or --header no if these two are people."
    if roles := _likely_roles(all_records, len(first), line, first):
        return f"{start} From its cells, {advice.columns(roles, first, options)} may be right."
    return f"{start} {_NAME_THEM}"


def _no_header_message(data: Sequence[Row], columns: int, all_records: Records, options: Options) -> str:
    line, first = data[0]
    start = f"has no header that famsql knows (it starts {excerpt(' | '.join(first))})"
    if columns < 2:
        shared = [mark for mark in ":>=/~^" if all("".join(cells).count(mark) == 1 for _, cells in data)]
        split_it = "".join(f"{advice.whole('delimiter', mark)} to split it, or " for mark in shared[:1])
        as_people = advice.columns([("id", first.index(max(first)))], (), options)
        return f"{start} and only one column. Add {split_it}{as_people} if it is a list of people."
    start += f", and {columns} columns could come in any order."
    is_data = options.header is False or any(markers.is_common_marker(cell) or cell.isdecimal() for cell in first[1:])
    if not (roles := _likely_roles(all_records, usual_width(data), 0 if is_data else line, first)):
        return f"{start} {_NAME_THEM}"
    option = advice.columns(roles, (), options)
    if is_data or any(set(first) & set(cells) for _, cells in data[1:]):
        return f"{start} From its cells, {option} may be right."
    by_title = advice.columns(roles, first, options)
    return f"{start} From its cells, {by_title} may be right, or {option} if line {line} is no header."
