"""Read rows that name their own fields, such as JSON objects and Python dicts, as a table."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache

from famsql.readers.headers.layouts import layout_from
from famsql.readers.headers.titles import role_of
from famsql.readers.named_source import NamedSource
from famsql.readers.options import Options
from famsql.readers.table import PARENT_ROLES, Layout, Record, Table
from famsql.text import cell_text, clean, excerpt

Fields = Mapping[str, object]
Objects = Callable[[], Iterable[tuple[int, Fields | str]]]  # a line number and its row, or why it is unreadable


def read(objects: Objects, options: Options, source: NamedSource, how: str) -> list[Table]:
    first_values: dict[str, object] = {}
    for _, row in objects():
        if not isinstance(row, str):
            first_values |= {key: value for key, value in _flatten(row).items() if first_values.get(key) is None}
    if not first_values:
        for line, row in objects():
            if isinstance(row, str):
                raise source.refusal(f"line {line}: {row}.")
        return []
    keys = list(first_values)
    layout, list_column = _layout(first_values, options, source)
    scalar_columns = layout.columns_with("id", "name", "sex", *PARENT_ROLES)
    scalar_keys = [keys[n] for n in scalar_columns if n < len(keys) and n != list_column]

    def records() -> Iterator[Record]:
        for line, row in objects():
            if isinstance(row, str):
                yield line, row
                continue
            values = _flatten(row)
            parents = as_list(values.get(keys[list_column])) if list_column is not None else []
            nested = [key for key in scalar_keys if isinstance(values.get(key), list | dict)]
            if list_column is not None and any(isinstance(parent, list | dict) for parent in parents):
                nested.append(keys[list_column])
            cells = [cell_text(values.get(key)) for key in keys]
            if nested:
                yield (line, f"{excerpt(nested[0])} holds a list or an object; give it one value, and repeat the row")
            elif list_column is None:
                yield line, cells
            else:
                for start in range(0, len(parents) or 1, 2):
                    cells[list_column], second, *_ = map(cell_text, [*parents[start : start + 2], None, None])
                    yield line, [*cells, second]

    return [Table(how, layout, records)]


def _layout(first_values: Fields, options: Options, source: NamedSource) -> tuple[Layout, int | None]:
    """Return the layout, and any column that lists parents. That gets a second column, to show selfing."""
    titles = list(map(clean, first_values))
    named = {column: role for role, column in options.columns}
    for number, (title, value) in enumerate(zip(titles, first_values.values(), strict=True)):
        given = named.get(title) or named.get(str(number + 1))
        is_a_list = _is_plural(title) or (isinstance(value, list) and (given or role_of(title)) == "parent")
        if given in (None, "parent") and is_a_list:
            both = [("parent", str(column + 1)) for column in ([len(titles)] if given else [number, len(titles)])]
            return layout_from([*titles, ""], options._replace(columns=[*options.columns, *both]), source), number
    return layout_from(titles, options, source), None


def as_list(value: object) -> Sequence[object]:
    return value if isinstance(value, list) else [value]


@lru_cache(maxsize=1024)
def _is_plural(key: str) -> bool:
    return key.endswith("s") and role_of(key[:-1]) == "parent"


@lru_cache(maxsize=1024)
def _means_parents(key: str) -> bool:
    return role_of(key) in PARENT_ROLES or _is_plural(key)


def _flatten(row: Fields) -> Fields:
    """Flatten the parents that are nested one level down: `"links": {"father": "p"}` and `"father": {"id": "p"}`."""
    if not any(isinstance(value, dict) for value in row.values()):
        return row
    flat: dict[str, object] = {}
    for key, value in row.items():
        if isinstance(value, dict) and _means_parents(key) and "id" in value:
            flat |= {key if name == "id" else f"{key}.{name}": inner for name, inner in value.items()}
        elif isinstance(value, dict) and any(map(_means_parents, value)):
            for name, inner in value.items():
                flat[name if _means_parents(name) and name not in row else f"{key}.{name}"] = inner
        else:
            flat[key] = value
    return flat
