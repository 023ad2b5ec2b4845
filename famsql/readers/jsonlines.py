"""JSON: an object on each line, an array of objects, or such an array inside one object."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from itertools import chain

from famsql.readers import advice
from famsql.readers.headers import header_strength, layout_from
from famsql.readers.lines import text_lines
from famsql.readers.options import Options
from famsql.readers.sources import Source
from famsql.readers.table import PARENT_ROLES, Record, Table
from famsql.readers.titles import role_of
from famsql.text import PADDING, cell_text, clean, excerpt, first_few, first_line

Fields = Mapping[str, object]
_SECOND = "{} 2"  # the title of the further column that a list of parents gets, so that it can show selfing


def _number(text: str) -> Decimal | str:
    """A float would round a long id, and 1e999999999 would take for ever to write out."""
    number = Decimal(text) if len(text) < 100 and len(text.lower().partition("e")[2]) < 4 else None
    return text if number is None or abs(number.adjusted()) > 40 else number


_DECODER = json.JSONDecoder(parse_int=str, parse_float=_number)


def read(source: Source, options: Options) -> list[Table]:
    first_values: dict[str, object] = {}
    holds_parents: set[str] = set()
    for _, row in _objects(source, options):
        for key, value in () if isinstance(row, str) else row.items():
            if first_values.get(key) is None:
                first_values[key] = value
            if isinstance(value, dict) and _holds_parents(key, value):
                holds_parents.add(key)
    if holds_parents:
        first_values = {}
        for _, row in _objects(source, options):
            for key, value in () if isinstance(row, str) else _opened(row, holds_parents).items():
                if first_values.get(key) is None:
                    first_values[key] = value
    if not first_values:
        for line, row in _objects(source, options):
            if isinstance(row, str):
                raise source.refusal(f"line {line}: {row}.")
        return []

    keys = list(first_values)
    titles = [_title(key, keys) for key in keys]
    lists = [number for number, key in enumerate(keys) if _lists_parents(titles[number], first_values[key])]
    for number in lists:
        titles[number] = titles[number].removesuffix("s")
    layout = layout_from([*titles, *(_SECOND.format(titles[number]) for number in lists[:1])], options, source)
    listed = lists[0] if lists and layout.roles[lists[0]] == layout.roles[len(keys)] == "parent" else None
    single = [keys[n] for n in layout.having("id", "name", "sex", *PARENT_ROLES) if n < len(keys) and n != listed]

    def records() -> Iterator[Record]:
        for line, row in _objects(source, options):
            if isinstance(row, str):
                yield line, row
                continue
            values = _opened(row, holds_parents) if holds_parents else row
            parents = _as_list(values.get(keys[listed])) if listed is not None else []
            nested = [key for key in single if isinstance(values.get(key), list | dict)]
            if listed is not None and any(isinstance(parent, list | dict) for parent in parents):
                nested.append(keys[listed])
            if nested:
                yield (line, f"{excerpt(nested[0])} holds a list or an object; give it one value, and repeat the row")
                continue
            cells = [*(cell_text(values.get(key)) for key in keys), *[""] * bool(lists)]
            if listed is None:
                yield line, cells
                continue
            for start in range(0, len(parents) or 1, 2):
                cells[listed], cells[-1], *_ = map(cell_text, [*parents[start : start + 2], None, None])
                yield line, list(cells)

    return [Table(source, "JSON", layout, records)]


def _as_list(value: object) -> Sequence[object]:
    return value if isinstance(value, list) else [value]


def _lists_parents(title: str, first_value: object) -> bool:
    is_plural = title.endswith("s") and role_of(title[:-1]) == "parent"
    return is_plural or (role_of(title) == "parent" and isinstance(first_value, list))


def _holds_parents(key: str, inner: Fields) -> bool:
    """As in `"links": {"father": "p"}` and in `"father": {"id": "p"}`."""
    return any(role_of(name) in PARENT_ROLES or _lists_parents(name, None) for name in inner) or (
        role_of(key) in PARENT_ROLES and "id" in inner
    )


def _opened(row: Fields, keys: set[str]) -> Fields:
    """With the objects under these keys spread out, as `links.father`."""
    spread: dict[str, object] = {}
    for key, value in row.items():
        if key in keys and isinstance(value, dict):
            spread |= {f"{key}.{name}": inner for name, inner in value.items()}
        elif key not in keys or value is not None:
            spread[f"{key}.id" if key in keys and role_of(key) else key] = value
    return spread


def _title(key: str, keys: Sequence[str]) -> str:
    outer, _, inner = key.rpartition(".")
    means_parents = role_of(inner) in PARENT_ROLES or _lists_parents(inner, None)
    return clean(inner if means_parents and role_of(outer) not in PARENT_ROLES and inner not in keys else key)


def _objects(source: Source, options: Options) -> Iterator[tuple[int, Fields | str]]:
    with source.path().open("rb") as file:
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
            items = _rows_in(whole, options, source) if isinstance(whole, dict) else _as_list(whole)
            yield from ((-position, _as_object(item)) for position, item in enumerate(items))
        else:
            for number, text in chain(start, lines):
                yield number, _as_object(_decode(text.removesuffix(",")))


def _is_one_document(start: Sequence[str]) -> bool:
    if re.match(r"\[\s*([{\]]|$)", start[0]):
        return True
    if len(start) == 1:
        return start[0].startswith("{") and isinstance(_decode(start[0]), dict)
    # A line that leaves its object open, and not one that was cut short.
    marks = re.sub(r'"(?:[^"\\]|\\.)*+"', "", start[0])
    left_open = marks.endswith(("{", "[")) or (marks.endswith(",") and not start[1].startswith("{"))
    return marks.startswith("{") and (left_open or marks.count("[") > marks.count("]"))


def _rows_in(whole: Fields, options: Options, source: Source) -> Sequence[object]:
    """The array that an object is wrapped around, unless the object is itself a row."""
    arrays = {key: rows for key, rows in whole.items() if isinstance(rows, list) and rows and isinstance(rows[0], dict)}
    if not arrays or header_strength([key for key in whole if key not in arrays], options) > 1:
        return [whole]
    if options.sheet in arrays or len(arrays) == 1:
        return arrays.get(options.sheet or "") or next(iter(arrays.values()))
    best = max(arrays, key=lambda key: header_strength(list(arrays[key][0]), options))
    raise source.refusal(
        f"holds several arrays: {first_few(list(arrays))}. Add {advice.whole('sheet', best)} to read that one."
    )


class _Unreadable(str):
    pass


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
