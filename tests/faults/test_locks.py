"""Readers, writers and shells that use one store at the same time."""

import os
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import duckdb
import pytest
from helpers import FAMSQL, chain, directly, links_of, refused_apart, run_apart, shell, write, write_links

import famsql

LOCKED = 75
OLD = [("a", "b"), ("b", "c")]
LINKS = "SELECT child, parent FROM parents ORDER BY child"
START_TO_WRITE = {"duckdb": "BEGIN", "sqlite": "BEGIN EXCLUSIVE"}


@pytest.fixture
def store(engine):
    famsql.open(engine=engine).load(write_links(OLD))
    return f"family.{engine}"


@contextmanager
def load_under_way(engine):
    """Another thread appends the link c-d, and is held inside its load until the block ends."""
    os.mkfifo("slow")
    with ThreadPoolExecutor(1) as pool:
        load = pool.submit(famsql.open(engine=engine).load, "slow", append=True)
        with open("slow", "w") as pipe:  # this opens once the load holds its locks
            yield load
            pipe.write("c,d\n")


def test_a_reader_does_not_block_a_load_and_keeps_its_version(engine, store):
    with shell(engine, "BEGIN", LINKS, read_only=True) as reader:
        run_apart("load", write("x,y"), "--replace")
        assert reader(LINKS) == OLD
        assert directly(engine, LINKS) == [("x", "y")]


def test_a_family_keeps_its_version_while_others_come_and_go(store):
    write_links(chain(3000), "other.csv")
    with famsql.open() as first:
        assert first.grandparents().rows() == [("a", "c")]
        with famsql.open() as second:
            assert links_of(second) == OLD
        run_apart("load", "other.csv", "--replace")
        run_apart("load", write("x,y"), "--replace")
        assert links_of(first) == OLD
        with famsql.open() as third:
            assert links_of(third) == [("x", "y")]
            famsql.open().edit("link", "y", "z")
        assert links_of(first) == OLD


def test_a_second_family_does_not_unlock_the_first(engine, store):
    with famsql.open() as first:
        assert links_of(first) == OLD
        with famsql.open() as second:
            assert links_of(second) == OLD
        with shell(engine) as writer:
            assert "lock" in writer("DELETE FROM famsql_merged_links")


def test_a_question_in_the_loading_process_lets_no_other_writer_in(engine, store):
    with load_under_way(engine) as load:
        with famsql.open() as reader:
            assert links_of(reader) == OLD
        assert "another famsql command" in refused_apart("edit", "set", "a", "name=Ann", status=LOCKED)
        with pytest.raises(famsql.LockError):
            famsql.open().edit("set", "a", "name=Ann")
        with shell(engine) as writer:
            assert "lock" in writer("CREATE TABLE mine (x INTEGER)")
    assert load.result().links == 3


@pytest.mark.parametrize("is_still_open", [True, False])
def test_a_shell_that_gets_in_through_a_dropped_lock_loses_nothing(engine, store, is_still_open):
    with shell(engine) as writer:
        with load_under_way(engine) as load:
            open(store).close()  # as the caller's own code might
            assert writer("CREATE TABLE mine (x INTEGER)") in ([], [(0,)])
            if is_still_open:
                writer(START_TO_WRITE[engine])
            else:
                writer.process.kill()
                writer.process.wait()
        assert isinstance(load.exception(), famsql.LockError)
    assert directly(engine, "SELECT count(*) FROM mine") == [(0,)]


def test_a_shell_that_writes_locks_famsql_out(engine, store):
    with shell(engine, START_TO_WRITE[engine]) as writer:
        assert "locked" in refused_apart("load", "links.csv", status=LOCKED)
        said = refused_apart("grandparents", "--wait", "0.3", status=LOCKED)
        assert (f"process {writer.process.pid}" if engine == "duckdb" else "locked") in said
    assert run_apart("grandparents", "--no-header").stdout == "a\tc\n"
    assert not [name for name in os.listdir() if name.startswith(".")]


def test_the_callers_own_connection_locks_famsql_out_and_keeps_its_lock():
    famsql.open().load(write_links(OLD))
    with duckdb.connect("family.duckdb"):
        for attempt in (famsql.open().grandparents, lambda: famsql.open().load("links.csv")):
            with pytest.raises(famsql.LockError, match="another connection"):
                attempt()
        assert "locked" in refused_apart("load", "links.csv", status=LOCKED)


@pytest.mark.parametrize("call", [lambda family: family.load("links.csv"), links_of], ids=["write", "read"])
def test_wait_outlasts_a_shell(engine, store, call):
    with shell(engine, START_TO_WRITE[engine]) as writer, famsql.open(wait=60) as family:
        threading.Timer(1.5, writer.process.stdin.close).start()
        assert call(family)


def test_writers_that_wait_all_get_their_turn(store):
    command = [*FAMSQL, "edit", "-q", "--wait", "100", "link", "c"]
    edits = [subprocess.Popen([*command, f"p{number}", "--kind", "step"]) for number in range(4)]
    assert [edit.wait() for edit in edits] == [0] * 4
    assert run_apart("sql", "SELECT count(*) FROM edits", "--no-header").stdout == "4\n"


@pytest.mark.parametrize("seconds", ["-1", "nan"])
def test_a_bad_wait(seconds):
    assert "--wait takes" in refused_apart("load", "--wait", seconds)


def test_two_first_loads_at_once(engine):
    with load_under_way(engine) as load:
        assert "locked" in refused_apart("load", write("x,y"), "--engine", engine, status=LOCKED)
    assert load.result().links == 1


def test_a_link_to_the_store_shares_its_lock(engine, store):
    os.symlink(store, "link")
    with load_under_way(engine):
        assert "locked" in refused_apart("edit", "remove", "a", "--db", "link", status=LOCKED)


def test_many_readers_at_once(store):
    with famsql.open() as family:
        assert links_of(family) == OLD
        readers = [subprocess.Popen([*FAMSQL, "grandparents", "--no-header"], stdout=subprocess.PIPE) for _ in range(5)]
        assert [reader.communicate()[0] for reader in readers] == [b"a\tc\n"] * 5


def test_threads_that_read_during_loads_see_whole_versions(store):
    versions = [sorted(chain(size)) for size in range(3, 7)]
    with ThreadPoolExecutor(1) as pool:
        loads = [pool.submit(famsql.open().load, links, replace=True) for links in versions]
        while not loads[-1].done():
            with famsql.open() as family:
                assert links_of(family) in [OLD, *versions]
            time.sleep(0.01)
    assert [load.result().links for load in loads] == [3, 4, 5, 6]


def test_a_sqlite_store_that_its_user_has_put_in_wal_mode():
    famsql.open(engine="sqlite").load(write_links(OLD))
    with shell("sqlite", "PRAGMA journal_mode = WAL", "BEGIN", LINKS) as reader:
        run_apart("load", write("x,y"), "--replace")
        assert (reader(LINKS), reader("COMMIT"), reader(LINKS)) == (OLD, [], [("x", "y")])
    assert run_apart("sql", LINKS, "--no-header").stdout == "x\ty\n"
    assert sorted(os.listdir()) == ["family.csv", "family.sqlite", "links.csv"]


def test_the_main_job_needs_no_call_that_windows_lacks(engine, sample):
    """Only the library that locks uses fcntl, and it has a way of its own on Windows."""
    program = """
import filelock, os, sys
for name in "chown fchown lockf fork getxattr setxattr removexattr sysconf pread mkfifo".split():
    delattr(os, name)
sys.modules.update(fcntl=None, resource=None, pwd=None, grp=None)
from famsql.cli import main
main()
"""
    for arguments in (["load", "--engine", engine], ["load"], ["grandparents", "-o", "pairs.csv"]) * 2:
        run_apart(*arguments, command=[sys.executable, "-c", program])


def test_no_store_is_opened_by_python(engine, store):
    """Closing it again would drop the engine's lock, and on Windows the open itself would fail."""
    program = f"""
import os, sys
STORE = os.path.abspath({store!r})
sys.addaudithook(lambda event, details: event == "open" and os.path.abspath(str(details[0])) == STORE and os._exit(9))
from famsql.cli import main
main()
"""
    command = [sys.executable, "-c", program]
    run_apart("load", "links.csv", command=command)
    run_apart("grandparents", "--from", store, "--table", "parents", command=command)
    for arguments in (
        ["stats", "-o", store, "--format", "csv"],
        ["stats", "--among", store],
        ["sql", "-f", store],
    ):
        assert "store" in (said := refused_apart(*arguments, command=command)) or "database" in said
