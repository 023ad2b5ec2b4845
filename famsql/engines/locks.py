"""Retries an operation while another program holds the lock that it needs."""

import time
from collections.abc import Callable
from typing import TypeVar

from famsql.errors import LockError

T = TypeVar("T")
_POLL_SECONDS = 0.1


def retrying(attempt: Callable[[], T], seconds: float) -> T:
    """Return the result of `attempt`, calling it again for up to `seconds` while it raises LockError."""
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        try:
            return attempt()
        except LockError:
            time.sleep(_POLL_SECONDS)
    return attempt()
