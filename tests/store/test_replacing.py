"""What a write keeps of the store's file, and what it does about the files beside it."""

import os
import random
import shutil
import struct
import subprocess
from contextlib import suppress
from pathlib import Path

import duckdb
import pytest
from helpers import FAMSQL, chain, directly, links_of, refused, run, shell, write, write_links

import famsql
from famsql import StoreError

OLD = [("a", "b"), ("b", "c")]
USERS_OWN = """
CREATE SCHEMA mine; CREATE TYPE mood AS ENUM ('shy'); CREATE SEQUENCE tickets START 5;
CREATE TABLE mine.notes (id INTEGER PRIMARY KEY DEFAULT nextval('tickets'), how mood, twice INTEGER AS (id * 2));
INSERT INTO mine.notes (how) VALUES ('shy'); CREATE INDEX by_mood ON mine.notes (how);
CREATE VIEW named AS FROM family.main.parents; CREATE MACRO plus(x, y := 2) AS x + y;
CREATE TABLE gone (x INTEGER); CREATE VIEW broken AS FROM gone; DROP TABLE gone;
COMMENT ON TABLE mine.notes IS 'table'; COMMENT ON COLUMN named.child IS 'column'; COMMENT ON MACRO plus IS 'macro'
"""
CATALOG = """
SELECT sql, comment FROM duckdb_tables() WHERE table_name NOT LIKE 'famsql%'
UNION ALL SELECT sql, comment FROM duckdb_views() WHERE view_name IN ('named', 'broken')
UNION ALL SELECT column_name, comment FROM duckdb_columns() WHERE table_name IN ('named', 'grandparents')
UNION ALL SELECT sql, comment FROM duckdb_indexes() UNION ALL SELECT sql, comment FROM duckdb_sequences()
UNION ALL SELECT function_name, comment FROM duckdb_functions() WHERE NOT internal ORDER BY ALL
"""


@pytest.fixture
def store(engine):
    famsql.open(engine=engine).load(write_links(OLD))
    return f"family.{engine}"


def kill_a_shell_that_has_written(engine):
    """DuckDB's leaves a commit in its log, and SQLite's leaves half of a transaction in the store."""
    rows = "WITH RECURSIVE t(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM t WHERE n < 99999) SELECT n FROM t"
    unfinished = ["PRAGMA cache_size = 1", "BEGIN", f"INSERT INTO mine {rows}"] if engine == "sqlite" else []
    with shell(engine, "CREATE TABLE mine AS SELECT 1 AS one", *unfinished) as writer:
        writer.process.kill()
    log = Path("family.duckdb.wal" if engine == "duckdb" else "family.sqlite-journal")
    assert log.stat().st_size
    return log


@pytest.mark.parametrize("engine", ["duckdb"])
def test_the_old_file_is_never_written_to(store):
    os.link(store, "backup")
    before = Path("backup").read_bytes()
    famsql.open().edit("remove", "a")
    assert Path("backup").read_bytes() == before != Path(store).read_bytes()


@pytest.mark.parametrize("engine", ["sqlite"])
def test_an_idle_sqlite_connection_goes_on_with_the_store(store):
    with shell("sqlite", "PRAGMA journal_mode = MEMORY", "SELECT * FROM parents") as idle:
        famsql.open().edit("remove", "a")
        assert idle("CREATE TABLE mine AS SELECT child FROM parents") == []
    assert directly("sqlite", "SELECT * FROM mine") == [("b",)]


@pytest.mark.parametrize("engine", ["duckdb"])
def test_a_log_beside_a_link_to_the_store_is_not_passed_over(store):
    os.symlink(store, "link")
    kill_a_shell_that_has_written("duckdb").rename("link.wal")
    assert "Move it to" in refused("load", "links.csv", "--db", "link")


def test_a_refused_write_leaves_the_same_file(store):
    before = os.stat(store)
    with pytest.raises(famsql.InputError):
        famsql.open().load([("c", "a")], append=True)
    assert (os.stat(store).st_ino, os.stat(store).st_mtime_ns) == (before.st_ino, before.st_mtime_ns)
    assert sorted(os.listdir()) == [store, "links.csv"]


def test_the_mode_the_owner_and_a_symbolic_link_survive(store):
    os.mkdir("elsewhere")
    os.rename(store, "elsewhere/real")
    os.symlink("elsewhere/real", store)
    owner = (os.getuid(), os.getgid()) if os.geteuid() else (1234, 5678)
    os.chown(store, *owner)
    os.chmod(store, 0o640)
    famsql.open().edit("remove", "a")
    after = os.stat(store)
    assert (os.readlink(store), after.st_mode & 0o777, (after.st_uid, after.st_gid)) == ("elsewhere/real", 0o640, owner)
    assert links_of(famsql.open("elsewhere/real")) == OLD[1:] and os.listdir("elsewhere") == ["real"]


def test_an_access_list_survives(store):
    entries = [(0x01, 6, -1), (0x02, 4, 1234), (0x04, 0, -1), (0x10, 4, -1), (0x20, 0, -1)]  # user 1234 may read
    access_list = struct.pack("<I", 2) + b"".join(struct.pack("<HHi", *entry) for entry in entries)
    try:
        os.setxattr(store, "system.posix_acl_access", access_list)
    except OSError:
        pytest.skip("this file system has no access lists")
    famsql.open().edit("remove", "a")
    assert os.getxattr(store, "system.posix_acl_access") == access_list


@pytest.mark.slow
def test_nothing_beside_a_private_store_is_more_readable(store):
    os.chmod(store, 0o600)
    modes = set()
    with subprocess.Popen([*FAMSQL, "load", write_links(chain(20_000), "new.csv"), "--append"], umask=0o022) as process:
        while process.poll() is None:
            for name in os.listdir():
                with suppress(FileNotFoundError):
                    modes |= {os.stat(name).st_mode & 0o777} if store in name else set()
    assert process.returncode == 0 and modes == {0o600, 0o700}


@pytest.mark.parametrize("more", ["", "; CREATE TABLE tree (id INT PRIMARY KEY, up INT REFERENCES tree (id))"])
def test_all_that_a_user_made_survives(duck, more):
    duck.load(write_links(OLD))
    directly("duckdb", USERS_OWN + more)
    if more:  # DuckDB cannot make a compact copy of these rows
        directly("duckdb", "INSERT INTO tree VALUES (1, NULL)", "INSERT INTO tree VALUES (2, 1)")
    before = directly("duckdb", CATALOG)
    for number in range(3):
        duck.edit("link", "c", f"p{number}", kind="step")
    assert directly("duckdb", CATALOG) == before
    assert duck.sql("SELECT twice, how, plus(1), (SELECT count(*) FROM named) FROM mine.notes").rows() == [
        (10, "shy", 3, 5)
    ]


@pytest.mark.slow
def test_a_store_does_not_grow_with_edits(family, engine, sample):
    family.load()
    first, chance = os.path.getsize(f"family.{engine}"), random.Random(1)
    edits = [("merge", "Mark", "Philip"), ("remove", "Ben"), ("unlink", "Tom", "Lucy")]
    for number in range(int(os.environ.get("EDITS", "9"))):
        edits.append(("set", chance.choice(["Tom", "Jone"]), {"kg": number, "born": 1900 + number, "name": "Jo"}))
    for edit in edits:
        family.edit(*edit)
        assert os.path.getsize(f"family.{engine}") <= 2 * first


@pytest.mark.slow
def test_a_duckdb_store_shrinks_with_its_pedigree(duck):
    duck.load(write_links(chain(150_000)))
    large = os.path.getsize("family.duckdb")
    duck.load(OLD, replace=True)
    assert os.path.getsize("family.duckdb") < large / 4


def test_what_a_killed_shell_committed_is_taken_in(engine, store):
    kill_a_shell_that_has_written(engine)
    assert run("sql", "FROM mine", "--no-header").stdout == "1\n"
    famsql.open().edit("remove", "a")
    assert sorted(os.listdir()) == [store, "links.csv"]
    assert directly(engine, "SELECT one, child FROM mine, parents") == [(1, "b")]


@pytest.mark.parametrize("engine", ["duckdb"])
def test_a_log_that_does_not_fit_a_restored_backup_is_named(store):
    shutil.copy(store, "backup")
    famsql.open().edit("remove", "a")
    log = kill_a_shell_that_has_written("duckdb")
    shutil.copy("backup", store)
    for arguments in (["grandparents"], ["load", "links.csv"]):
        assert f"delete {log.resolve()}" in (said := refused(*arguments)) and "damaged" not in said
    assert Path(store).read_bytes() == Path("backup").read_bytes()
    log.unlink()
    assert links_of(famsql.open()) == OLD


def test_the_log_of_a_store_that_has_gone_is_neither_used_nor_deleted(engine, store):
    log = kill_a_shell_that_has_written(engine)
    os.rename(store, "moved")
    assert log.name in refused("load", "links.csv", "--engine", engine) and log.exists()


@pytest.mark.parametrize("ending", ["-journal", ".wal", "-wal", ".lock", ".tmp", ".compact"])
def test_a_users_file_with_a_name_like_a_log_stays(engine, ending):
    notes = Path(write("my notes on the herd", f"herd{ending}"))
    with famsql.open("herd", engine=engine) as family:
        if ending in {"duckdb": [".wal"], "sqlite": ["-journal", "-wal"]}[engine]:
            with pytest.raises(StoreError, match=f"herd{ending} has the name"):
                family.load(OLD)
        else:
            family.load(OLD)
            family.edit("remove", "a")
            assert links_of(family) == OLD[1:]
    assert notes.read_text() == "my notes on the herd\n"


@pytest.mark.parametrize("damage", ["cut", "overwritten"])
def test_a_damaged_store(store, damage):
    whole = Path(store).read_bytes()
    broken = whole[:5000] if damage == "cut" else whole[:100] + b"\xff" * (len(whole) - 100)
    Path(store).write_bytes(broken)
    assert "damaged" in refused("grandparents")
    assert "damaged" in refused("load", "links.csv")
    assert Path(store).read_bytes() == broken


@pytest.mark.parametrize("engine", ["duckdb"])
def test_a_torn_block_gets_duckdbs_whole_reason_and_names_an_earlier_versions_journal(store):
    whole = Path(store).read_bytes()
    Path(store).write_bytes(whole[:16384] + b"\xff" * 4096 + whole[20480:])
    with pytest.raises(duckdb.Error) as own:
        duckdb.connect(store, read_only=True).execute("FROM parents").fetchall()
    assert str(own.value).partition(" Error: ")[2].rstrip(".") in refused("grandparents")
    write("PK", f"{store}-journal")
    assert f"{store}-journal" in (said := refused("grandparents")) and "CHANGELOG.md" in said


@pytest.mark.parametrize(
    "sql",
    [
        "SELECT CAST('Corrupt database file: checksum' AS INTEGER)",
        "SELECT error('Could not set lock, No space left')",
        "SELECT * FROM corrupt_checksum",
        "SELECT * FROM 'broken.parquet'",
    ],
)
def test_only_a_damaged_store_is_called_so(duck, sql):
    duck.load(OLD)
    write(b"PAR1" + b"\x15" * 99 + b"\x40\0\0\0PAR1", "broken.parquet")
    with pytest.raises(famsql.QueryError, match="The query failed"):
        duck.sql(sql).rows()


@pytest.mark.parametrize("name", ["memory.duckdb", "temp", 'it\'s a "store".v2.db', "é" * 120])
def test_awkward_names(engine, name):
    with famsql.open(name, engine=engine) as family:
        family.load(OLD)
        family.edit("link", "c", "d")
        assert family.grandparents().count() == 2
    assert os.listdir() == [name]


def test_a_store_in_memory(any_engine):
    with famsql.open(":memory:", engine=any_engine, threads=2, memory_limit="3GB") as family:
        with pytest.raises(StoreError, match="no pedigree"):
            family.grandparents()
        family.load([{"id": "a", "sire": "b", "kg": 4}])
        assert family.sql("SELECT count(*) FROM generations, details WHERE kg = 4").rows() == [(2,)]
        with pytest.raises(famsql.InputError, match="cycle"):
            family.load([("b", "a")], append=True)
        family.edit("link", "b", "c")
        assert family.grandparents().rows() == [("a", "c")]
        assert family.sql("SELECT count(*) FROM generations").rows() == [(3,)]
    assert os.listdir() == []
