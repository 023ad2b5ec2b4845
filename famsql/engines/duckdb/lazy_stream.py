"""Lets DuckDB pull Arrow batches from a Python iterator, through the C stream interface of the Arrow format."""

import ctypes
from collections.abc import Iterator
from typing import Any

_Callback = ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_void_p, ctypes.c_void_p)
_Getter = ctypes.CFUNCTYPE(ctypes.c_void_p, ctypes.c_void_p)
_WORD = ctypes.sizeof(ctypes.c_void_p)
_SCHEMA_BYTES, _ARRAY_BYTES = 16 + 7 * _WORD, 40 + 5 * _WORD  # both structs end in `release` and `private_data`
_new_capsule = ctypes.PYFUNCTYPE(ctypes.py_object, ctypes.c_void_p, ctypes.c_char_p, ctypes.c_void_p)(
    ("PyCapsule_New", ctypes.pythonapi)
)
_pointer_in = ctypes.PYFUNCTYPE(ctypes.c_void_p, ctypes.py_object, ctypes.c_char_p)(
    ("PyCapsule_GetPointer", ctypes.pythonapi)
)
_STREAM_NAME = b"arrow_array_stream"


class LazyStream:
    """Arrow's C stream interface over an iterator of batches, which otherwise only pyarrow offers.

    An exception cannot pass through DuckDB, so it ends the stream, and is kept in `failure`.
    """

    def __init__(self, schema: Any, batches: Iterator[Any]) -> None:
        self._schema, self._batches = schema, batches
        self._callbacks = [
            _Callback(self._get_schema),
            _Callback(self._get_next),
            _Getter(lambda _: None),
            _Getter(self._release),
        ]
        self._structs: list[Any] = []
        self.failure: BaseException | None = None

    def __arrow_c_stream__(self, requested_schema: object = None) -> object:
        """Return a new handle on the stream. DuckDB calls this several times, and reads rows only from the last."""
        self._structs.append((ctypes.c_void_p * 5)(*(ctypes.cast(it, ctypes.c_void_p) for it in self._callbacks)))
        return _new_capsule(ctypes.addressof(self._structs[-1]), _STREAM_NAME, None)

    def _get_schema(self, _: int, target: int) -> int:
        _move(self._schema.__arrow_c_schema__(), b"arrow_schema", target, _SCHEMA_BYTES)
        return 0

    def _get_next(self, _: int, target: int) -> int:
        ctypes.memset(target, 0, _ARRAY_BYTES)  # an array without `release` ends the stream
        try:
            if not self.failure and (batch := next(self._batches, None)) is not None:
                _move(batch.__arrow_c_array__()[1], b"arrow_array", target, _ARRAY_BYTES)
        except BaseException as error:
            self.failure = self.failure or error
        return 0

    def _release(self, stream: int) -> None:
        ctypes.memset(stream + 3 * _WORD, 0, _WORD)


def _move(capsule: object, name: bytes, target: int, size: int) -> None:
    """Hand a capsule's struct to its consumer, and clear the original's `release`, so that it is freed only once."""
    source = _pointer_in(capsule, name)
    ctypes.memmove(target, source, size)
    ctypes.memset(source + size - 2 * _WORD, 0, _WORD)
