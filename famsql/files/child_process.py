"""Reading files that may be databases, from a short-lived child process.

On POSIX, closing any descriptor of a file drops every lock that the process has on it. A plain `open()` here would
therefore unlock a database that famsql, or the program that called it, has open. A child's descriptors are its own.
"""

import marshal
import os
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

# Each program gets `paths`, and sets `result`. marshal carries both, because it is built in and starts at once.
_PROGRAM_TEMPLATE = """
import marshal, sys
paths = marshal.load(sys.stdin.buffer)
{}
marshal.dump(result, sys.stdout.buffer)
"""
_READ_FIRST_BYTES = """
result = []
for path in paths:
    try:
        with open(path, "rb", 0) as file:
            result.append(file.read(20))
    except OSError:
        result.append(b"")
"""
_COPY = """
result = 0
try:
    with open(paths[0], "rb") as source, open(paths[1], "xb") as target:
        while chunk := source.read(1 << 20):
            target.write(chunk)
except OSError as error:
    result = error.errno
"""


def first_bytes(files: Sequence[Path]) -> list[bytes]:
    """Return the first 20 bytes of each regular file. A file that cannot be read gives no bytes."""
    return list(_run(_READ_FIRST_BYTES, files)) if files else []


def copy(source: Path, target: Path) -> None:
    """Copy a file's content to a new file, or raise OSError."""
    if errno := _run(_COPY, [source, target]):
        raise OSError(errno, os.strerror(errno))


def _run(program: str, paths: Sequence[Path]) -> Any:
    command = [sys.executable, "-I", "-S", "-c", _PROGRAM_TEMPLATE.format(program)]
    names = marshal.dumps([os.fsencode(path) for path in paths])
    done = subprocess.run(command, input=names, capture_output=True, check=False)
    if done.returncode:
        raise ChildProcessError(f"a child process ended with status {done.returncode}")
    return marshal.loads(done.stdout)
