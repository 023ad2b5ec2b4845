"""Handle Ctrl-C and SIGTERM: end any command promptly, and say whether an interrupted load was stored.

Python raises KeyboardInterrupt only between its own instructions, and DuckDB cannot be stopped in the middle of a
recursion. So a watchdog thread also receives the signal and, if the command has not ended by itself, cleans up and
exits. That is safe, because the database and output files survive being killed at any moment. Only a commit is left to
finish, since there would be no way to tell whether an interrupted one had succeeded.
"""

import gc
import os
import signal
import sys
import threading
import time
from collections.abc import Callable
from typing import NoReturn

from famsql.cli import INTERRUPTED, console
from famsql.files import temporary
from famsql.progress import Step

_GRACE_SECONDS = 1.0
_SIGNALS = (signal.SIGINT, signal.SIGTERM)  # a scheduler's request to stop is treated alike

received = threading.Event()
_load_step: Callable[[], Step] | None = None


def install_handlers() -> None:
    """Install the signal handlers, unless a signal is being ignored, and start the watchdog thread."""
    for number in _SIGNALS:
        if signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, _on_signal)
    previous_hook = sys.unraisablehook
    # A KeyboardInterrupt inside a finaliser cannot propagate, and Python would print its traceback. Silence that.
    sys.unraisablehook = lambda unraisable: None if received.is_set() else previous_hook(unraisable)
    if os.name == "posix":
        read_end, write_end = os.pipe()
        os.set_blocking(write_end, False)
        signal.set_wakeup_fd(write_end, warn_on_full_buffer=False)
        threading.Thread(target=_exit_if_stuck, args=[read_end], daemon=True).start()


def track_load_step(step: Callable[[], Step]) -> None:
    """Register a function that returns the current step of the running load, unload or edit."""
    global _load_step
    _load_step = step


def finish() -> None:
    """Ignore further signals, since the command is over. If one was received, exit as interrupted."""
    for number in _SIGNALS:
        signal.signal(number, signal.SIG_IGN)
    if received.is_set():
        _clean_up_and_exit()
    if "numba" in sys.modules:  # collecting its many objects at exit would take a fifth of a second
        gc.freeze()


def _commit_has_begun() -> bool:
    return _load_step is not None and _load_step() in (Step.COMMITTING, Step.STORED)


def _on_signal(*_: object) -> None:
    is_first = not received.is_set()
    received.set()
    if is_first and not _commit_has_begun():
        raise KeyboardInterrupt


def _exit_if_stuck(read_end: int) -> None:
    """The watchdog: wait for a signal, give the command time to stop by itself, and then force the exit."""
    while os.read(read_end, 1)[0] not in _SIGNALS:
        pass
    time.sleep(_GRACE_SECONDS)
    if not _commit_has_begun():
        _clean_up_and_exit()


def _clean_up_and_exit() -> NoReturn:
    console.end_progress()
    temporary.remove_unfinished()
    step = _load_step() if _load_step else None
    if step == Step.STORED:
        console.print_message("famsql: Interrupted, but the load was stored.")
    elif step and (step not in (Step.WORKING, Step.READING) or sys.stderr.isatty()):
        console.print_message("famsql: Interrupted. Nothing was loaded.")
    os._exit(INTERRUPTED)
