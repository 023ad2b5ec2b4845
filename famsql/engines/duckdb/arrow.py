"""Moves columns between DuckDB and NumPy through Arrow, without making Python objects of their values.

A text travels as an Arrow string view, which is 16 bytes: its length, and then the text itself if that has at most 12
bytes, or else its first 4 bytes, the index of the buffer that holds it, and its offset there.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import nanoarrow as na
import numpy as np
from numpy.typing import NDArray

from famsql.engines.shortcuts import LONGEST_INLINE, STRING_VIEW

# NumPy's type for each of Arrow's format codes.
_TYPES: dict[str, Any] = {"i": np.dtype(np.int32), "l": np.dtype(np.int64), "vu": STRING_VIEW}
_BATCH_ROWS = 122_880  # DuckDB's row group, which one of its threads takes at a time


def arrays_of(batch: Any) -> list[NDArray[Any]]:
    """Return an array for each column of a batch. Those must be integers or texts, without NULLs."""
    return [_values(column).copy() for column in batch.children]


def _values(column: Any) -> NDArray[Any]:
    return np.frombuffer(list(column.view().buffers)[1], _TYPES[column.schema.format], len(column))


def column_of(values: NDArray[Any], validity: Any = None, long_texts: Sequence[Any] = ()) -> Any:
    """Return an Arrow array of numbers, or of string views whose `long_texts` are in those buffers."""
    buffers, type = [validity, np.ascontiguousarray(values).view(np.uint8)], na.string_view()
    if values.dtype == STRING_VIEW:
        buffers += [*long_texts, np.array(list(map(len, long_texts)), np.int64)]
    else:
        type = getattr(na, values.dtype.name)()
    return na.c_array_from_buffers(type, len(values), buffers, validation_level="none")


def batch_of(columns: Mapping[str, Any]) -> Any:
    """Return one batch of some named Arrow arrays."""
    schema, children = na.struct({name: column.schema for name, column in columns.items()}), list(columns.values())
    return na.c_array_from_buffers(schema, len(children[0]), [None], children=children, validation_level="none")


class Table:
    """An Arrow table of some arrays of numbers or of short texts, which it holds until `release`."""

    def __init__(self, columns: Mapping[str, NDArray[Any]]) -> None:
        starts = range(0, len(next(iter(columns.values()))) or 1, _BATCH_ROWS)
        parts = [{name: column_of(it[start : start + _BATCH_ROWS]) for name, it in columns.items()} for start in starts]
        self._batches = list(map(batch_of, parts))

    def __arrow_c_stream__(self, requested_schema: object = None) -> object:
        return na.Array.from_chunks(self._batches, validate=False).__arrow_c_stream__()

    def release(self) -> None:
        self._batches.clear()


class Lookup:
    """A column whose values are picked by their index, which is four times quicker than a join.

    It is built from `batches` with two columns: an index below `size`, and a text or a BIGINT, which may be NULL.
    """

    def __init__(self, batches: Iterable[Any], size: int, *, is_text: bool) -> None:
        self._values: NDArray[Any] = np.zeros(size, STRING_VIEW if is_text else np.int64)
        self._is_null = np.zeros(size, np.bool_)
        self._long_texts: list[bytes] = []
        for batch in batches:
            indexes, column = _values(batch.child(0)).astype(np.intp), batch.child(1)
            values, (validity, _, *buffers) = _values(column).copy(), column.view().buffers
            if any(map(len, buffers[:-1])):  # the last buffer only has the sizes of the others
                fields = values.view(np.int32).reshape(-1, 4)
                fields[fields[:, 0] > LONGEST_INLINE, 2] += len(self._long_texts)
                self._long_texts += map(bytes, buffers[:-1])
            self._values[indexes] = values
            if column.view().null_count:
                is_valid = np.unpackbits(np.frombuffer(validity, np.uint8), count=len(column), bitorder="little")
                self._is_null[indexes] = is_valid == 0
        self._has_nulls = self._is_null.any()

    def take(self, indexes: NDArray[Any]) -> Any:
        validity = np.packbits(~self._is_null.take(indexes), bitorder="little") if self._has_nulls else None
        return column_of(self._values.take(indexes), validity, self._long_texts)
