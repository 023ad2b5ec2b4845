"""Waiting for a lock."""

import time
from collections.abc import Callable
from typing import TypeVar

from famsql.errors import LockError

T = TypeVar("T")
_POLL_SECONDS = 0.1


def retrying(attempt: Callable[[], T], seconds: float) -> T:
    """Return what `attempt` returns, and call it again for up to so many seconds while it raises LockError."""
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        try:
            return attempt()
        except LockError:
            time.sleep(_POLL_SECONDS)
    return attempt()
