"""Thread helpers: a decorator that makes methods take turns, and a wait that Ctrl-C can interrupt."""

from collections.abc import Callable
from concurrent.futures import Future, wait
from functools import wraps
from typing import Any, TypeVar, cast

T = TypeVar("T")
Method = TypeVar("Method", bound=Callable[..., object])


def synchronized(method: Method) -> Method:
    """Make a method hold its object's `_lock` while it runs."""

    @wraps(method)
    def with_lock(self: Any, *arguments: object, **keywords: object) -> object:
        with self._lock:
            return method(self, *arguments, **keywords)

    return cast(Method, with_lock)


def result_of(future: "Future[T]") -> T:
    """Wait for a future in short steps, because an endless wait may sleep through Ctrl-C."""
    while not wait([future], timeout=0.1).done:
        pass
    return future.result()
