"""Replaces millions of people's integer keys with their ids by indexing an array, four times quicker than a join."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import nanoarrow as na
import numpy as np
from numpy.typing import NDArray

from famsql.engines.shortcuts import Piece

# An Arrow string view is 16 bytes: a short text itself, or else where to find it. Only this type's size matters.
_STRING_VIEW = np.dtype(np.complex128)


class IdArray:
    """Ids indexed by number. It is built from an Arrow stream of one row: a list of (int32, string view) structs."""

    def __init__(self, stream: Any) -> None:
        (self._row,) = na.c_array_stream(stream)
        numbers, ids = (list(column.view().buffers) for column in self._row.child(0).child(0).children)
        positions = np.frombuffer(numbers[1], np.int32)
        self._views = np.empty(positions.max() + 1, _STRING_VIEW)
        self._views[positions] = np.frombuffer(ids[1], _STRING_VIEW)
        self._long_texts = ids[2:]

    def table_of(self, names: Sequence[str], pieces: Sequence[Piece]) -> Any:
        """Compute each batch of numbers in `pieces`, and return them as one Arrow table with an id for each number."""
        schema = na.struct(dict.fromkeys(names, na.string_view()))

        def batch(piece: Piece) -> Any:
            id_columns = list(map(self._ids_of, piece()))
            return na.c_array_from_buffers(
                schema, len(id_columns[0]), [None], children=id_columns, validation_level="none"
            )

        with ThreadPoolExecutor(2) as pool:
            batches = list(pool.map(batch, pieces))
        return na.Array.from_chunks(batches, validate=False)

    def _ids_of(self, numbers: NDArray[Any]) -> Any:
        buffers = [None, self._views.take(numbers).view(np.uint8), *self._long_texts]
        return na.c_array_from_buffers(na.string_view(), len(numbers), buffers, validation_level="none")
