"""Threads that share a family take turns, because they share its one connection and its temporary tables."""

from collections.abc import Callable
from functools import wraps
from threading import RLock
from typing import Protocol, TypeVar, cast


class Shared(Protocol):
    @property
    def _turn(self) -> RLock: ...


Method = TypeVar("Method", bound=Callable[..., object])


def in_turn(method: Method) -> Method:
    @wraps(method)
    def waiting(self: Shared, *arguments: object, **keywords: object) -> object:
        with self._turn:
            return method(self, *arguments, **keywords)

    return cast(Method, waiting)
