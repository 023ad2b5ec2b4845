"""Standard error: messages, and progress on a terminal."""

import os
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import cycle

_QUIET_SECONDS = 1.0
_line = threading.Lock()
_shown = threading.Event()
_finished = threading.Event()


def tell(message: str) -> None:
    with _line:
        _erase()
        print(message, file=sys.stderr, flush=True)


def _erase() -> None:
    if _shown.is_set():
        _shown.clear()
        print("\r\x1b[K", end="", file=sys.stderr, flush=True)


def discard_output() -> None:
    """Python would try again, at exit, to write what standard output would not take."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


@contextmanager
def until_the_pipe_closes() -> Iterator[None]:
    """`| head` has all that it wants, which is no failure."""
    try:
        yield
        sys.stdout.flush()
    except BrokenPipeError:
        discard_output()


def end_progress() -> None:
    """Call before a result reaches the terminal."""
    with _line:
        _finished.set()
        _erase()


@contextmanager
def progress(ask: Callable[[], tuple[str, float | None]], *, hidden: bool) -> Iterator[None]:
    def show() -> None:
        started = time.monotonic()
        _finished.wait(_QUIET_SECONDS)
        for spinner in cycle("|/-\\"):
            with _line:
                if _finished.is_set():
                    return
                step, percent = ask()
                done = "" if percent is None else f" {percent:.0f}%"
                _shown.set()
                print(
                    f"\r{spinner} {step}{done} ({time.monotonic() - started:.0f} s)\x1b[K",
                    end="",
                    file=sys.stderr,
                    flush=True,
                )
            _finished.wait(0.2)

    _finished.clear()
    if sys.stderr.isatty() and not hidden:
        threading.Thread(target=show, daemon=True).start()
    try:
        yield
    finally:
        end_progress()
