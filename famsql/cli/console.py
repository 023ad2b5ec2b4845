"""Print messages to standard error, show a progress line on a terminal, and handle a closed standard output."""

import os
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import cycle

_PROGRESS_DELAY_SECONDS = 1.0  # a command that ends sooner shows no progress
_stderr_lock = threading.Lock()  # held while writing to standard error
_progress_shown = threading.Event()
_progress_finished = threading.Event()


def print_message(message: str) -> None:
    with _stderr_lock:
        _erase_progress()
        print(message, file=sys.stderr, flush=True)


def _erase_progress() -> None:
    if _progress_shown.is_set():
        _progress_shown.clear()
        print("\r\x1b[K", end="", file=sys.stderr, flush=True)


def discard_output() -> None:
    """Redirect standard output to the null device, so that Python does not retry a failed write at exit."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


@contextmanager
def ignore_broken_pipe() -> Iterator[None]:
    """Stop quietly if the reader of standard output closes it early, as `| head` does."""
    try:
        yield
        sys.stdout.flush()
    except BrokenPipeError:
        discard_output()


def end_progress() -> None:
    """Stop and erase the progress line. Call this before a result reaches the terminal."""
    with _stderr_lock:
        _progress_finished.set()
        _erase_progress()


@contextmanager
def progress(get_status: Callable[[], tuple[str, float | None]], *, hidden: bool) -> Iterator[None]:
    """Show a spinner on a terminal while the block runs. `get_status` returns the current step and its percentage."""

    def show() -> None:
        started = time.monotonic()
        _progress_finished.wait(_PROGRESS_DELAY_SECONDS)
        for spinner in cycle("|/-\\"):
            with _stderr_lock:
                if _progress_finished.is_set():
                    return
                step, percent = get_status()
                percentage = "" if percent is None else f" {percent:.0f}%"
                _progress_shown.set()
                line = f"{spinner} {step}{percentage} ({time.monotonic() - started:.0f} s)"
                print(f"\r{line}\x1b[K", end="", file=sys.stderr, flush=True)
            _progress_finished.wait(0.2)

    _progress_finished.clear()
    if sys.stderr.isatty() and not hidden:
        threading.Thread(target=show, daemon=True).start()
    try:
        yield
    finally:
        end_progress()
