"""Waiting for another thread, where Ctrl-C can end the wait."""

from concurrent.futures import Future, wait
from typing import TypeVar

T = TypeVar("T")


def result_of(future: "Future[T]") -> T:
    while not wait([future], timeout=0.1).done:  # an endless wait may sleep through a signal
        pass
    return future.result()
