"""Real processes that are killed, interrupted, starved and locked out."""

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
    unpack_format_1,
    without_root,
    write,
    write_links,
)

import famsql

LINKS = 20_000
MOMENTS = 18  # for each job
OLD = [("a", "b"), ("b", "c")]

# Does a job again and again in forked children, so that no moment is spent on starting Python.
# For each line of input, which is a delay, it kills the child after that long and prints the time taken.
VICTIM = """
import os, signal, sys, time, pathlib
import duckdb, famsql, famsql.family, famsql.loading.editing.edit, famsql.questions.exporting.export
import famsql.engines.sqlite.engine, famsql.readers.text.delimited

engine, job = sys.argv[1:]
for delay in sys.stdin:
    started = time.monotonic()
    if not (child := os.fork()):
        with famsql.open(engine=engine) as family:
            if job == "load":
                family.load("new.csv", replace=True)
            elif job == "edit":
                family.edit("remove", "b")
            elif job == "migrate":
                family.grandparents()
            else:
                family.export("parents", output="out.csv")
        os._exit(0)
    if float(delay):
        time.sleep(float(delay))
        os.kill(child, signal.SIGKILL)
    print(os.waitpid(child, 0)[1], time.monotonic() - started, flush=True)
"""


def killed_at_many_moments(engine, job, reset, moments=MOMENTS):
    """Yields after each kill. The moments are spread over the time that an undisturbed run takes."""
    command = [sys.executable, "-W", "ignore", "-c", VICTIM, engine, job]
    variables = {**os.environ, "TMPDIR": os.getcwd()}
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, env=variables) as victim:

        def attempt(delay):
            reset()
            print(delay, file=victim.stdin, flush=True)
            status, seconds = victim.stdout.readline().split()
            return int(status), float(seconds)

        status, duration = min(attempt(0), attempt(0))
        assert status == 0
        kills = 0
        for moment in range(1, moments + 1):
            kills += attempt(duration * moment / moments)[0] == signal.SIGKILL
            yield
        assert kills >= moments // 3


def restorer(engine):
    shutil.copy(f"family.{engine}", "before")

    def reset():
        for path in Path().glob(f"family.{engine}*"):
            path.unlink()
        shutil.copy("before", f"family.{engine}")

    return reset


@pytest.fixture
def store(engine):
    """A small store with a table of the user's own, and a larger file to load."""
    write("\n".join(f"{child},{parent}" for child, parent in chain(LINKS)), "new.csv")
    famsql.open(engine=engine).load(write_links(OLD))
    directly(engine, "CREATE TABLE mine AS SELECT 1 AS one")
    return f"family.{engine}"


def test_a_killed_load_leaves_all_of_the_old_or_all_of_the_new(engine, store):
    for _ in killed_at_many_moments(engine, "load", restorer(engine)):
        with famsql.open() as family:
            assert links_of(family) in (OLD, sorted(chain(LINKS)))
            assert family.sql("FROM mine").rows() == [(1,)]


def test_a_killed_edit_is_whole_or_absent(engine, store):
    for _ in killed_at_many_moments(engine, "edit", restorer(engine), moments=9):
        with famsql.open() as family:
            assert (links_of(family), family.sql("FROM edits").count()) in ((OLD, 0), ([], 1))


def kill_while_a_block_is_rewritten(store):
    """Stops an edit before DuckDB's new header, and takes back all but the first page of what it overwrote."""
    if not shutil.which("strace"):
        missing("there is no strace")
    old = Path(store).read_bytes()
    at_first_sync = ["-P", os.path.abspath(store), "-e", "inject=fdatasync,fsync:signal=KILL:when=1"]
    subprocess.run(["strace", "-f", "-o", "calls", *at_first_sync, *FAMSQL, "edit", "remove", "b"], check=False)
    new = Path(store).read_bytes()
    cut = next(at for at, byte in enumerate(old) if byte != new[at]) + 4096
    Path(store).write_bytes(new[:cut] + old[cut:] + new[len(old) :])
    shutil.copy(store, "torn.duckdb")
    assert "checksum" in refused("grandparents", "--db", "torn.duckdb")


@pytest.mark.parametrize("engine", ["duckdb"])
@pytest.mark.parametrize("afterwards", [["grandparents"], ["edit", "set", "a", "name=Ann"]], ids=["read", "write"])
def test_a_write_that_is_cut_off_inside_a_block_is_undone(store, afterwards):
    kill_while_a_block_is_rewritten(store)
    run(*afterwards)
    assert not Path(f"{store}-journal").exists()
    with famsql.open() as family:
        assert (links_of(family), family.sql("FROM mine").rows()) == ([], [(1,)])


@pytest.mark.parametrize("engine", ["duckdb"])
def test_a_journal_is_put_back_only_into_the_checkpoint_that_it_was_made_for(store):
    kill_while_a_block_is_rewritten(store)
    journal, torn = Path(f"{store}-journal").read_bytes(), Path(store).read_bytes()
    Path(f"{store}-journal").write_bytes(journal[:-100])
    assert "damaged" in refused("grandparents") and Path(store).read_bytes() == torn
    Path(f"{store}-journal").write_bytes(journal)
    assert "Nobody" in refused("edit", "remove", "nobody")
    assert Path(f"{store}.wal").exists()  # a command that stores nothing makes no checkpoint either
    famsql.open().load(write("x,y"), replace=True, edits="drop")
    famsql.open("other.duckdb").load("family.csv")
    for later in (store, "other.duckdb"):
        Path(f"{later}-journal").write_bytes(journal)
        with famsql.open(later) as family:
            assert links_of(family) == [("x", "y")] and not Path(f"{later}-journal").exists()


def test_a_killed_first_load_does_not_block_the_next(engine, store):
    def reset():
        for path in Path().glob(f"{store}*"):
            path.unlink()

    for _ in killed_at_many_moments(engine, "load", reset, moments=8):
        assert famsql.open(engine=engine).load("links.csv", replace=True).links == 2


def test_a_killed_migration_is_whole_or_absent(engine):
    unpack_format_1(engine)
    links = "SELECT 'c' || child || parent, parent, FALSE, FALSE, FALSE, 0, TRUE, NULL, NULL FROM famsql_links"
    directly(engine, *[f"INSERT INTO famsql_links {links.replace('c', str(n), 1)}" for n in range(9)])
    (links,) = directly(engine, "SELECT count(*) FROM parents")[0]
    for _ in killed_at_many_moments(engine, "migrate", restorer(engine)):
        (state,) = directly(
            engine,
            "SELECT max(version), (SELECT count(*) FROM sqlite_master WHERE name = 'famsql_person_ids'), "
            "(SELECT count(*) FROM parents), (SELECT note FROM notes) FROM famsql_migrations",
        )
        assert state in [(1, 0, links, "shy"), (2, 1, links, "shy")]


def test_a_killed_export_leaves_the_old_file_or_the_new(engine, store):
    famsql.open().load("new.csv", replace=True)
    new = "child,parent,role,kind\n" + "".join(f"{a},{b},,birth\n" for a, b in sorted(chain(LINKS)))
    for _ in killed_at_many_moments(engine, "export", lambda: write("old", "out.csv")):
        assert Path("out.csv").read_text() in ("old\n", new)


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
        ("remember", "famsql: Interrupted. Nothing was loaded.\n"),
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
    if arguments[0] == "export":
        assert (Path(arguments[-1]).read_text(), sorted(os.listdir())) == ("old\n", before)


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


@pytest.mark.parametrize("damage", ["cut", "overwritten"])
def test_a_damaged_store(store, damage):
    whole = Path(store).read_bytes()
    broken = whole[:5000] if damage == "cut" else whole[:100] + b"\xff" * (len(whole) - 100)
    Path(store).write_bytes(broken)
    assert "damaged" in refused("grandparents")
    assert "damaged" in refused("load", "links.csv")
    assert Path(store).read_bytes() == broken


def test_a_shell_that_holds_the_lock(engine, store):
    module, begin = {"duckdb": ("duckdb", "BEGIN"), "sqlite": ("sqlite3", "BEGIN EXCLUSIVE")}[engine]
    hold = f"import {module}; shell = {module}.connect('{store}'); shell.execute('{begin}')"
    command = [sys.executable, "-c", f"{hold}; print(flush=True); input()"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as shell:
        assert shell.stdout.readline()
        journal = Path(write(b"", f"{store}-journal"))
        assert "locked" in refused("load", "new.csv", "--replace") and journal.exists()
        assert (f"process {shell.pid}" if engine == "duckdb" else "locked") in refused("grandparents")
        shell.communicate(b"\n")
    assert run("grandparents", "--no-header").stdout == "a\tc\n"


def test_two_first_loads_at_once(engine):
    os.mkfifo("slow")
    with subprocess.Popen([*FAMSQL, "load", "slow", "-q", "--engine", engine]) as first:
        with open("slow", "w") as pipe:  # which opens once the first load holds the lock
            assert "locked" in refused("load", write("x,y"), "--engine", engine)
            pipe.write("a,b\nb,c\n")
        assert first.wait() == 0
    assert run("grandparents", "--no-header").stdout == "a\tc\n"


def test_many_readers_at_once(store):
    with famsql.open() as family:
        assert links_of(family) == OLD
        readers = [subprocess.Popen([*FAMSQL, "grandparents", "--no-header"], stdout=subprocess.PIPE) for _ in range(5)]
        assert [reader.communicate()[0] for reader in readers] == [b"a\tc\n"] * 5


def test_no_side_file_is_more_readable_than_its_store(engine, store):
    os.chmod(store, 0o600)
    modes = {}
    with subprocess.Popen([*FAMSQL, "load", "new.csv", "--append", "-q"], umask=0o022) as process:
        while process.poll() is None:
            for path in Path().glob(f"{store}?*"):
                with suppress(FileNotFoundError):
                    modes[path.name, path.stat().st_mode & 0o777] = True
    assert process.returncode == 0 and {mode for _, mode in modes} == {0o600}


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
