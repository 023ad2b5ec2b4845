"""JSON lines, one object for each row. An array of such objects, as famsql writes, reads too."""

import json
from collections.abc import Iterator
from decimal import Decimal

from famsql.readers.headers import layout_from
from famsql.readers.lines import text_lines
from famsql.readers.options import Options
from famsql.readers.sources import Source
from famsql.readers.table import Record, Table
from famsql.text import PADDING, cell_text, clean, excerpt, first_line


def _number(text: str) -> Decimal | str:
    """A float would round a long id, and 1e999999999 would take for ever to write out."""
    number = Decimal(text) if len(text) < 100 and len(text.lower().partition("e")[2]) < 4 else None
    return text if number is None or abs(number.adjusted()) > 40 else number


_DECODER = json.JSONDecoder(parse_int=str, parse_float=_number)


def read(source: Source, options: Options) -> list[Table]:
    keys = list(
        dict.fromkeys(clean(key) for _, row in _objects(source, options) if isinstance(row, dict) for key in row)
    )
    if not keys:
        for line, row in _objects(source, options):
            if isinstance(row, str):
                raise source.refusal(f"line {line}: {row}.")
        return []
    layout = layout_from(keys, options, source)
    single = [keys[number] for number in layout.used if layout.roles[number] != "attribute"]

    def records() -> Iterator[Record]:
        for line, row in _objects(source, options):
            if isinstance(row, str):
                yield line, row
                continue
            values = {clean(key): value for key, value in row.items()}
            if nested := [key for key in single if isinstance(values.get(key), list | dict)]:
                yield (line, f"{excerpt(nested[0])} holds a list or an object; give it one value, and repeat the row")
            else:
                yield line, [cell_text(values.get(key)) for key in keys]

    return [Table(source, "JSON", layout, records)]


def _objects(source: Source, options: Options) -> Iterator[tuple[int, dict[str, object] | str]]:
    with source.path().open("rb") as file:
        lines = text_lines(file, source, options.encoding)
        for number, line in enumerate(lines, 1):
            text = line.strip(PADDING)
            if text.startswith("[") and text[1:].lstrip()[:1] in ("", "{", "]") and number == 1:
                items = _decode(text + "".join(lines))
                if not isinstance(items, list):
                    raise source.refusal(f"is cut short or damaged: {items}.")
                yield from ((-position, _as_object(item)) for position, item in enumerate(items))
            elif text and not text.startswith(("```", "#", "//")):
                yield number, _as_object(_decode(text.removesuffix(",")))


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


def _as_object(value: object) -> dict[str, object] | str:
    if isinstance(value, dict | _Unreadable):
        return value
    return 'a row is not an object; write it as {"child": ..., "parent": ...}'
