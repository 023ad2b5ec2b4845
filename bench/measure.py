"""Timing whole processes side by side, and reporting their ratios."""

import os
import shlex
import statistics
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

from famsql.files.places import remove

PEERS = Path(__file__).resolve().parent / "peers"
ROUNDS = int(os.environ.get("BENCH_ROUNDS", "3"))


class Cost(NamedTuple):
    seconds: float
    gigabytes: float

    def __str__(self):
        return f"{self.seconds:.{2 if self.seconds < 5 else 1}f} s"


class Job(NamedTuple):
    """Commands that run one after another, once the paths in `fresh` are gone."""

    commands: list[list[str]]
    fresh: tuple[str, ...] = ()
    status: int = 0


def famsql(*commands, fresh=(), status=0):
    program = str(Path(sys.executable).with_name("famsql"))
    return Job([[program, *shlex.split(command)] for command in commands], fresh, status)


def python(*arguments, fresh=(), interpreter=sys.executable):
    return Job([[interpreter, *map(str, arguments)]], fresh)


# A child's peak memory counts from its parent's, so a small process of its own starts each command.
_LAUNCHER = """
import os, sys, time
started = time.perf_counter()
quiet = [(os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0)]
_, status, usage = os.wait4(os.posix_spawnp(sys.argv[1], sys.argv[1:], os.environ, file_actions=quiet), 0)
print(os.waitstatus_to_exitcode(status), time.perf_counter() - started, usage.ru_maxrss)
"""


def run(job):
    for path in job.fresh:
        remove(Path(path))
    seconds = peak = 0
    for command in job.commands:
        done = subprocess.run([sys.executable, "-c", _LAUNCHER, *command], capture_output=True, text=True)
        status, taken, resident = map(float, done.stdout.split())
        if status != job.status:
            sys.exit(f"{shlex.join(command)} ended with status {status:.0f}:\n{done.stderr}")
        seconds, peak = seconds + taken, max(peak, resident)
    return Cost(seconds, peak / (1e9 if sys.platform == "darwin" else 1e9 / 1024))


def compare(*jobs, rounds=ROUNDS):
    """Each job's median time and highest memory. They take turns, so a slow minute costs all alike."""
    costs = zip(*([run(job) for job in jobs] for _ in range(rounds)), strict=True)
    return [Cost(statistics.median(c.seconds for c in runs), max(c.gigabytes for c in runs)) for runs in costs]


def row(work, ours, beside="", result=""):
    print(f"| {work} | {ours} | {beside} | {result} |", flush=True)


def ratio(work, ours, peer, theirs):
    row(work, ours, f"{peer}, {theirs}", f"{ours.seconds / theirs.seconds:.2f}×")


def memory(work, ours):
    row(f"{work}: peak memory", f"{ours.gigabytes:.2f} GB")
