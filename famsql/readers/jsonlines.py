"""JSON: an object on each line, an array of objects, or such an array inside one object."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from functools import lru_cache
from itertools import chain

from famsql.readers import advice
from famsql.readers.headers.layouts import header_strength, layout_from
from famsql.readers.headers.titles import role_of
from famsql.readers.options import Options
from famsql.readers.source_file import SourceFile
from famsql.readers.table import PARENT_ROLES, Layout, Record, Table
from famsql.readers.text.lines import text_lines
from famsql.text import PADDING, cell_text, clean, excerpt, first_few, first_line

Fields = Mapping[str, object]


def _number(text: str) -> Decimal | str:
    """A float would round a long id, and 1e999999999 would take for ever to write out."""
    number = Decimal(text) if len(text) < 100 and len(text.lower().partition("e")[2]) < 4 else None
    return text if number is None or abs(number.adjusted()) > 40 else number


_DECODER = json.JSONDecoder(parse_int=str, parse_float=_number)


def read(source: SourceFile, options: Options) -> list[Table]:
    first_values: dict[str, object] = {}
    for _, row in _objects(source, options):
        if not isinstance(row, str):
            first_values |= {key: value for key, value in _opened(row).items() if first_values.get(key) is None}
    if not first_values:
        for line, row in _objects(source, options):
            if isinstance(row, str):
                raise source.refusal(f"line {line}: {row}.")
        return []
    keys = list(first_values)
    layout, listed = _layout(first_values, options, source)
    single = [keys[n] for n in layout.having("id", "name", "sex", *PARENT_ROLES) if n < len(keys) and n != listed]

    def records() -> Iterator[Record]:
        for line, row in _objects(source, options):
            if isinstance(row, str):
                yield line, row
                continue
            values = _opened(row)
            parents = _as_list(values.get(keys[listed])) if listed is not None else []
            nested = [key for key in single if isinstance(values.get(key), list | dict)]
            if listed is not None and any(isinstance(parent, list | dict) for parent in parents):
                nested.append(keys[listed])
            cells = [cell_text(values.get(key)) for key in keys]
            if nested:
                yield (line, f"{excerpt(nested[0])} holds a list or an object; give it one value, and repeat the row")
            elif listed is None:
                yield line, cells
            else:
                for start in range(0, len(parents) or 1, 2):
                    cells[listed], second, *_ = map(cell_text, [*parents[start : start + 2], None, None])
                    yield line, [*cells, second]

    return [Table("JSON", layout, records)]


def _layout(first_values: Fields, options: Options, source: SourceFile) -> tuple[Layout, int | None]:
    """Also the column that lists parents, if one does. It gets a second beside it, so that a row can show selfing."""
    titles = list(map(clean, first_values))
    named = {column: role for role, column in options.columns}
    for number, (title, value) in enumerate(zip(titles, first_values.values(), strict=True)):
        given = named.get(title) or named.get(str(number + 1))
        if given in (None, "parent") and (
            _is_plural(title) or (isinstance(value, list) and (given or role_of(title)) == "parent")
        ):
            both = [("parent", str(column + 1)) for column in [number] * (not given) + [len(titles)]]
            return layout_from([*titles, ""], options._replace(columns=[*options.columns, *both]), source), number
    return layout_from(titles, options, source), None


def _as_list(value: object) -> Sequence[object]:
    return value if isinstance(value, list) else [value]


@lru_cache(maxsize=1024)
def _is_plural(key: str) -> bool:
    return key.endswith("s") and role_of(key[:-1]) == "parent"


@lru_cache(maxsize=1024)
def _means_parents(key: str) -> bool:
    return role_of(key) in PARENT_ROLES or _is_plural(key)


def _opened(row: Fields) -> Fields:
    """With parents brought up from one level down: `"links": {"father": "p"}` and `"father": {"id": "p"}`."""
    if not any(isinstance(value, dict) for value in row.values()):
        return row
    spread: dict[str, object] = {}
    for key, value in row.items():
        if isinstance(value, dict) and _means_parents(key) and "id" in value:
            spread |= {key if name == "id" else f"{key}.{name}": inner for name, inner in value.items()}
        elif isinstance(value, dict) and any(map(_means_parents, value)):
            spread |= {
                name if _means_parents(name) and name not in row else f"{key}.{name}": value[name] for name in value
            }
        else:
            spread[key] = value
    return spread


def _objects(source: SourceFile, options: Options) -> Iterator[tuple[int, Fields | str]]:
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


def _rows_in(whole: Fields, options: Options, source: SourceFile) -> Sequence[object]:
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
