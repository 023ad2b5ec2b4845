"""Putting ids in the place of millions of numbers by indexing an array, which is four times quicker than a join."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import nanoarrow as na
import numpy as np
from numpy.typing import NDArray

from famsql.engines.shortcuts import Piece

# Arrow's string views are all this size: a short text itself, or else where to find it.
_VIEW = np.dtype(np.complex128)


class IdArray:
    """From an Arrow stream with one row: a list of structs, each of a 32-bit number and an id as a string view."""

    def __init__(self, stream: Any) -> None:
        (self._row,) = na.c_array_stream(stream)
        numbers, ids = (list(column.view().buffers) for column in self._row.child(0).child(0).children)
        places = np.frombuffer(numbers[1], np.int32)
        self._views = np.empty(places.max() + 1, _VIEW)
        self._views[places] = np.frombuffer(ids[1], _VIEW)
        self._long_texts = ids[2:]

    def of(self, names: Sequence[str], pieces: Sequence[Piece]) -> Any:
        """An Arrow table of the pieces' columns, with an id for each number."""
        schema = na.struct(dict.fromkeys(names, na.string_view()))

        def batch(piece: Piece) -> Any:
            texts = list(map(self._texts, piece()))
            return na.c_array_from_buffers(schema, len(texts[0]), [None], children=texts, validation_level="none")

        with ThreadPoolExecutor(2) as pool:
            batches = list(pool.map(batch, pieces))
        return na.Array.from_chunks(batches, validate=False)

    def _texts(self, numbers: NDArray[Any]) -> Any:
        buffers = [None, self._views.take(numbers).view(np.uint8), *self._long_texts]
        return na.c_array_from_buffers(na.string_view(), len(numbers), buffers, validation_level="none")
