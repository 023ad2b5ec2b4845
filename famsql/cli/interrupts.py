"""Ctrl-C ends any command promptly, and a load says whether it was stored.

Python raises KeyboardInterrupt only between its own instructions, and DuckDB cannot be stopped in the middle of a
recursion. So a thread also hears the signal and, if the command has not ended by itself, tidies up and exits.
That is safe, because a store and an output survive being killed at any moment. Only a commit is left to finish,
since nobody could say how an interrupted one had ended.
"""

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

heard = threading.Event()
_load_step: Callable[[], Step] | None = None


def watch() -> None:
    for number in _SIGNALS:
        if signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, _interrupt)
    report = sys.unraisablehook
    # Raised inside a finaliser, the interrupt would only be printed.
    sys.unraisablehook = lambda unraisable: None if heard.is_set() else report(unraisable)
    if os.name == "posix":
        ear, mouth = os.pipe()
        os.set_blocking(mouth, False)
        signal.set_wakeup_fd(mouth, warn_on_full_buffer=False)
        threading.Thread(target=_end_if_stuck, args=[ear], daemon=True).start()


def follow_load(step: Callable[[], Step]) -> None:
    global _load_step
    _load_step = step


def conclude() -> None:
    """The command is over, so a later signal has nothing to stop."""
    for number in _SIGNALS:
        signal.signal(number, signal.SIG_IGN)
    if heard.is_set():
        _end()


def _must_finish() -> bool:
    return _load_step is not None and _load_step() in (Step.COMMITTING, Step.STORED)


def _interrupt(*_: object) -> None:
    is_first = not heard.is_set()
    heard.set()
    if is_first and not _must_finish():
        raise KeyboardInterrupt


def _end_if_stuck(ear: int) -> None:
    while os.read(ear, 1)[0] not in _SIGNALS:
        pass
    time.sleep(_GRACE_SECONDS)
    if not _must_finish():
        _end()


def _end() -> NoReturn:
    console.end_progress()
    temporary.remove_unfinished()
    step = _load_step() if _load_step else None
    if step == Step.STORED:
        console.tell("famsql: Interrupted, but the load was stored.")
    elif step and (step not in (Step.WORKING, Step.READING) or sys.stderr.isatty()):
        console.tell("famsql: Interrupted. Nothing was loaded.")
    os._exit(INTERRUPTED)
