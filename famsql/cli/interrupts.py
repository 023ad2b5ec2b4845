"""Ctrl-C ends any command promptly.

Python raises KeyboardInterrupt only between its own instructions, and DuckDB cannot be stopped in the middle of a
recursion. So a thread also hears the signal and, if the command has not ended by itself, tidies up and exits.
That is safe, because a store and an output survive being killed at any moment.
"""

import os
import signal
import threading
import time

from famsql import places
from famsql.cli import console

INTERRUPTED = 130
_GRACE_SECONDS = 1.0


def watch() -> None:
    # A scheduler's request to stop is treated alike.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    if os.name == "posix":
        heard, told = os.pipe()
        os.set_blocking(told, False)
        signal.set_wakeup_fd(told, warn_on_full_buffer=False)
        threading.Thread(target=_end_if_stuck, args=[heard], daemon=True).start()


def _end_if_stuck(heard: int) -> None:
    while os.read(heard, 1)[0] not in (signal.SIGINT, signal.SIGTERM):
        pass
    time.sleep(_GRACE_SECONDS)
    console.end_progress()
    places.remove_unfinished()
    os._exit(INTERRUPTED)
