"""Read JSON: an object on each line, an array of objects, or such an array inside one object."""

import json
import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import chain

from famsql.readers import advice, keyed_rows
from famsql.readers.headers.layouts import PEOPLE_HEADER, header_strength
from famsql.readers.keyed_rows import Fields
from famsql.readers.options import Options
from famsql.readers.source_file import SourceFile
from famsql.readers.table import Table
from famsql.readers.text.lines import text_lines
from famsql.text import PADDING, excerpt, first_few, first_line


def _number(text: str) -> Decimal | str:
    """Parse a number as a Decimal, since a float would round a long id. A huge one, such as 1e999999999, stays text."""
    number = Decimal(text) if len(text) < 100 and len(text.lower().partition("e")[2]) < 4 else None
    return text if number is None or abs(number.adjusted()) > 40 else number


_DECODER = json.JSONDecoder(parse_int=str, parse_float=_number)


def read(source: SourceFile, options: Options) -> list[Table]:
    return keyed_rows.read(lambda: _objects(source, options), options, source, "JSON")


def _objects(source: SourceFile, options: Options) -> Iterator[tuple[int, Fields | str]]:
    with source.local_path.open("rb") as file:
        lines = (
            (number, text)
            for number, line in enumerate(text_lines(file, source, options.encoding), 1)
            if (text := line.strip(PADDING)) and not text.startswith(("```", "#", "//"))
        )
        start = [line for line in (next(lines, None), next(lines, None)) if line]
        if start and _is_one_document([text for _, text in start]):
            whole = _decode("\n".join(text for _, text in chain(start, lines)))
            if isinstance(whole, _Unreadable):
                raise source.refusal(f"is cut short or damaged: {whole}.")
            items = _rows_in(whole, options, source) if isinstance(whole, dict) else keyed_rows.as_list(whole)
            yield from ((-position, _as_object(item)) for position, item in enumerate(items))
        else:
            for number, text in chain(start, lines):
                yield number, _as_object(_decode(text.removesuffix(",")))


def _is_one_document(start: Sequence[str]) -> bool:
    """Whether the first two lines show a single JSON document, and not an object on each line."""
    if re.match(r"\[\s*([{\]]|$)", start[0]):
        return True
    if len(start) == 1:
        return start[0].startswith("{") and isinstance(_decode(start[0]), dict)
    # A line that leaves its object open, and not one that was cut short.
    marks = re.sub(r'"(?:[^"\\]|\\.)*+"', "", start[0])
    left_open = marks.endswith(("{", "[")) or (marks.endswith(",") and not start[1].startswith("{"))
    return marks.startswith("{") and (left_open or marks.count("[") > marks.count("]"))


def _rows_in(whole: Fields, options: Options, source: SourceFile) -> Sequence[object]:
    """Return the array of rows inside a top-level object, or the object alone if it is itself a row."""
    arrays = {key: rows for key, rows in whole.items() if isinstance(rows, list) and rows and isinstance(rows[0], dict)}
    if not arrays or header_strength([key for key in whole if key not in arrays], options) > PEOPLE_HEADER:
        return [whole]
    if options.sheet in arrays or len(arrays) == 1:
        return arrays.get(options.sheet or "") or next(iter(arrays.values()))
    best = max(arrays, key=lambda key: header_strength(list(arrays[key][0]), options))
    raise source.refusal(
        f"holds several arrays: {first_few(list(arrays))}. Add {advice.whole('sheet', best)} to read that one."
    )


class _Unreadable(str):
    """The reason why a text is not JSON."""


def _decode(text: str) -> object:
    try:
        value = _DECODER.decode(text)
        if "\\u" in text:
            json.dumps(value, ensure_ascii=False, default=str).encode()  # half a surrogate pair is no text
    except (ValueError, RecursionError) as error:
        reason = error.msg if isinstance(error, json.JSONDecodeError) else first_line(error)
        return _Unreadable(f"{excerpt(text)} is not JSON ({reason}); write one whole object on each line")
    return value


def _as_object(value: object) -> Fields | str:
    if isinstance(value, dict | _Unreadable):
        return value
    return 'a row is not an object; write it as {"child": ..., "parent": ...}'
