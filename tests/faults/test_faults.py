"""Real processes that are interrupted, or find the disk full or read-only."""

import os
import resource
import shutil
import signal
import subprocess
import sys
import time
from contextlib import suppress
from functools import partial
from pathlib import Path

import pytest
from helpers import (
    FAMSQL,
    chain,
    directly,
    links_of,
    missing,
    refused,
    run,
    without_root,
    write,
    write_links,
)

import famsql

LINKS = 20_000
OLD = [("a", "b"), ("b", "c")]


@pytest.fixture
def store(engine):
    """A small store with a table of the user's own, and a larger file to load."""
    write("\n".join(f"{child},{parent}" for child, parent in chain(LINKS)), "new.csv")
    famsql.open(engine=engine).load(write_links(OLD))
    directly(engine, "CREATE TABLE mine AS SELECT 1 AS one")
    return f"family.{engine}"


@pytest.mark.parametrize(
    "arguments",
    [["ancestors", "-o", "out.csv"], ["load", "-", "--replace"], ["load", "-", "--db", "first"]],
    ids=" ".join,
)
def test_ctrl_c(engine, store, arguments, tmp_path_factory):
    famsql.open().load("new.csv", replace=True)
    temporary, before = tmp_path_factory.mktemp("tmp"), sorted(os.listdir())
    variables = {**os.environ, "TMPDIR": str(temporary)}
    command = [*FAMSQL, *arguments, "--engine", engine]
    as_in_a_terminal = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)  # background jobs ignore it
    pipes = {"stdin": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, **pipes, env=variables, preexec_fn=as_in_a_terminal) as process:
        while not os.listdir(temporary) and sorted(os.listdir()) == before:
            time.sleep(0.05)
        time.sleep(1)
        process.send_signal(signal.SIGINT)
        with suppress(subprocess.TimeoutExpired):
            process.wait(timeout=20)
        process.kill()
        assert (process.wait(), process.stderr.read()) == (130, b"")
    assert (sorted(os.listdir()), os.listdir(temporary)) == (before, [])


ENGINES = {"duckdb": "DuckDB", "sqlite": "SQLite"}

# Runs the command line, and presses Ctrl-C as a module is imported or a function is called.
PRESSER = """
import os, signal, sys
moment = sys.argv.pop(1)

def press(name):
    if name == moment:
        sys.setprofile(None)
        os.kill(os.getpid(), signal.SIGINT)

signal.signal(signal.SIGINT, signal.default_int_handler)
sys.addaudithook(lambda event, details: event == "import" and press(details[0]))
sys.setprofile(lambda frame, event, _: event == "call" and press(frame.f_code.co_qualname))
from famsql.cli import main
main()
"""


@pytest.mark.parametrize(
    ("moment", "said"),
    [
        ("typer", ""),
        ("famsql.result", ""),
        ("famsql.engines.{}", ""),
        ("summarize", "famsql: Interrupted. Nothing was loaded.\n"),
        ("LoadSummary.notes", "famsql: Interrupted, but the load was stored.\n"),
        ("{}.close", "famsql: Interrupted, but the load was stored.\n"),
    ],
)
def test_ctrl_c_says_whether_the_load_was_stored(engine, store, moment, said):
    command = [
        sys.executable,
        "-c",
        PRESSER,
        moment.format(engine).replace(f"{engine}.close", f"{ENGINES[engine]}.close"),
    ]
    assert run("load", write("x,y"), "--replace", "-q", command=command, status=130).stderr == said
    with famsql.open() as family:
        assert links_of(family) == ([("x", "y")] if "was stored" in said else OLD)


@pytest.mark.parametrize(
    "arguments",
    [
        ["load", "new.csv", "--replace"],
        *(["export", "parents", "-o", f"out.{end}"] for end in ("csv", "parquet", "xlsx")),
    ],
    ids=" ".join,
)
def test_a_full_disk(store, arguments):
    if arguments[0] == "export":
        famsql.open().load("new.csv", replace=True)
        write("old", arguments[-1])
    before = sorted(os.listdir())
    said = refused(*arguments, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (70_000, 70_000)))
    assert "Cannot write" in said
    with famsql.open() as family:
        assert family.sql("FROM parents").count() == (2 if arguments[0] == "load" else LINKS)
    assert sorted(os.listdir()) == before
    if arguments[0] == "export":
        assert Path(arguments[-1]).read_text() == "old\n"


def test_an_edit_on_a_nearly_full_disk_is_refused_or_stored_in_the_one_file(engine, store):
    size, outcomes = os.path.getsize(store), set()
    shutil.copy(store, "before")
    for limit in (size // 2, size + 1, size * 3 // 2, size * 4):
        shutil.copy("before", store)
        within_limit = partial(resource.setrlimit, resource.RLIMIT_FSIZE, (limit, limit))
        done = subprocess.run([*FAMSQL, "edit", "remove", "b"], preexec_fn=within_limit, capture_output=True, text=True)
        assert done.returncode == 0 or "Cannot write" in done.stderr
        assert sorted(os.listdir()) == ["before", store, "links.csv", "new.csv"]
        outcomes.add((done.returncode, len(directly(engine, "SELECT * FROM parents"))))
    assert outcomes == {(2, 2), (0, 0)}


def test_a_read_only_folder(store):
    command = without_root()
    os.chmod(".", 0o555)
    try:
        assert "Cannot write" in refused("load", "new.csv", "--replace", command=command)
        assert "Cannot write" in refused("load", "new.csv", "--db", f"other-{store}", command=command)
        assert "Cannot write" in refused("grandparents", "-o", "out.csv", command=command)
        assert run("grandparents", "--no-header", command=command).stdout == "a\tc\n"
    finally:
        os.chmod(".", 0o755)


def test_a_read_only_store_is_not_replaced(store):
    os.chmod(store, 0o444)
    assert "read-only" in refused("load", "new.csv", "--replace", command=without_root())


def test_no_network_connection_is_opened(engine, sample):
    if not shutil.which("strace"):
        missing("there is no strace")
    traced = ["strace", "-f", "-qq", "-A", "-o", "calls", "-e", "trace=socket,execve", *FAMSQL]
    run("load", "--engine", engine, command=traced)
    run("export", "-o", "bi", command=traced)
    run("tree", "-o", "tree.png", command=traced)
    calls = Path("calls").read_text()
    assert "execve" in calls and "AF_INET" not in calls
    if engine == "duckdb":
        setting = "SELECT current_setting('autoinstall_known_extensions')"
        assert run("sql", setting, "--no-header").stdout == "false\n"
