"""Every kind of write, killed at random moments. KILLS sets how many times for each kind and engine."""

import os
import random
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from helpers import chain, directly, unpack_format_1, write, write_links

import famsql

KILLS = int(os.environ.get("KILLS", "10"))
LINKS = 20_000
OLD = [("a", "b"), ("b", "c")]
NEW = sorted(chain(LINKS))

# Does a job again and again in forked children, so that no moment is spent on starting Python.
# For each line of input, which is a delay, it kills the child after that long and prints the time taken.
VICTIM = """
import os, signal, sys, time
import duckdb, famsql, famsql.family, famsql.load.edit, famsql.export.pipeline
import famsql.engines.sqlite.engine, famsql.readers.text.delimited, famsql.store.drafts

engine, job = sys.argv[1:]
for delay in sys.stdin:
    started = time.monotonic()
    if not (child := os.fork()):
        with famsql.open(engine=engine) as family:
            eval(job)
        os._exit(0)
    if float(delay):
        time.sleep(float(delay))
        os.kill(child, signal.SIGKILL)
    print(os.waitpid(child, 0)[1], time.monotonic() - started, flush=True)
"""


def killed_at_many_moments(engine, job, reset):
    """Yields after each kill. The moments are spread over the time that an undisturbed run takes."""
    command = [sys.executable, "-W", "ignore", "-c", VICTIM, engine, job]
    variables = {**os.environ, "TMPDIR": os.getcwd()}
    chance = random.Random(job)
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, env=variables) as victim:

        def attempt(delay):
            reset()
            print(delay, file=victim.stdin, flush=True)
            status, seconds = victim.stdout.readline().split()
            return int(status), float(seconds)

        status, duration = min(attempt(0), attempt(0))
        assert status == 0
        kills = 0
        for moment in range(KILLS):
            kills += attempt(duration * (moment + chance.random()) / KILLS)[0] == signal.SIGKILL
            yield
        assert kills >= KILLS // 3


def restorer(engine):
    shutil.copy(f"family.{engine}", "before")

    def reset():
        Path(f"family.{engine}-journal").unlink(missing_ok=True)
        shutil.copy("before", f"family.{engine}")

    return reset


@pytest.fixture
def store(engine):
    """A small store of two sources, with a table of the user's own, and a larger file to load."""
    write_links(NEW, "new.csv")
    with famsql.open(engine=engine) as family:
        family.load(write_links(OLD[:1]), write_links(OLD[1:], "more.csv"))
    directly(engine, "CREATE TABLE mine AS SELECT 1 AS one")
    return f"family.{engine}"


@pytest.mark.parametrize(
    ("job", "after"),
    [
        ("family.load('new.csv', replace=True)", NEW),
        ("family.load('new.csv', append=True)", OLD + NEW),
        ("family.load([('a', 'z')], update=True)", [("a", "z"), ("b", "c")]),
        ("family.unload('more.csv')", OLD[:1]),
        ("family.edit('remove', 'b')", []),
    ],
    ids=["replace", "append", "update", "unload", "edit"],
)
def test_a_killed_write_leaves_one_whole_file_that_opens_without_famsql(engine, store, job, after):
    for _ in killed_at_many_moments(engine, job, restorer(engine)):
        assert engine == "sqlite" or list(Path().glob(f"{store}*")) == [Path(store)]
        assert directly(engine, "SELECT child, parent FROM parents, mine ORDER BY child") in (OLD, after)


def test_the_next_write_clears_what_a_killed_one_left(engine, store):
    os.mkfifo("slow")
    with subprocess.Popen([sys.executable, "-m", "famsql", "load", "slow", "--append"]) as load, open("slow", "w"):
        load.kill()
    assert len(list(Path().glob(".famsql-*"))) == 2  # the lock file and the draft
    famsql.open().edit("remove", "b")
    assert list(Path().glob(".famsql-*")) == []


def test_a_killed_first_load_does_not_block_the_next(engine, store):
    for _ in killed_at_many_moments(engine, "family.load('new.csv')", lambda: Path(store).unlink()):
        assert not Path(store).exists() or directly(engine, "SELECT count(*) FROM parents") == [(LINKS,)]
        # A child process that the load was just starting shares its lock for a few milliseconds more.
        assert famsql.open(engine=engine, wait=2).load("links.csv", replace=True).links == 1


def test_a_killed_migration_is_whole_or_absent(engine):
    unpack_format_1(engine)
    links = "SELECT 'c' || child || parent, parent, FALSE, FALSE, FALSE, 0, TRUE, NULL, NULL FROM famsql_links"
    directly(engine, *[f"INSERT INTO famsql_links {links.replace('c', str(n), 1)}" for n in range(9)])
    (links,) = directly(engine, "SELECT count(*) FROM parents")[0]
    for _ in killed_at_many_moments(engine, "family.grandparents()", restorer(engine)):
        (state,) = directly(
            engine,
            "SELECT max(version), (SELECT count(*) FROM sqlite_master WHERE name = 'famsql_person_ids'), "
            "(SELECT count(*) FROM parents), (SELECT note FROM notes) FROM famsql_migrations",
        )
        assert state in [(1, 0, links, "shy"), (3, 1, links, "shy")]


def test_a_killed_export_leaves_the_old_file_or_the_new(engine, store):
    famsql.open().load("new.csv", replace=True)
    new = "child,parent,role,kind\n" + "".join(f"{a},{b},,birth\n" for a, b in NEW)
    job = "family.export('parents', output='out.csv')"
    for _ in killed_at_many_moments(engine, job, lambda: write("old", "out.csv")):
        assert Path("out.csv").read_text() in ("old\n", new)
