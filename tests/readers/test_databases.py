"""Tables and queries of DuckDB, SQLite and a real PostgreSQL."""

import glob
import os
import shutil
import socket
import sqlite3
import subprocess
import tempfile
import threading
from contextlib import closing
from pathlib import Path
from urllib.parse import quote

import duckdb
import psycopg
import pytest
from helpers import links_of, missing, refused, run, shell, views_of, without_root, write

import famsql
from famsql import InputError, OutputError, StoreError
from famsql.readers.databases import addresses

pytestmark = pytest.mark.xdist_group("postgres")

PASSWORD = "s3cr@t/Zq:x?#9"
HERD = (
    'CREATE TABLE "Our herd" (id INTEGER, sire DOUBLE PRECISION, dam NUMERIC(9, 1), born DATE, name TEXT)',
    """INSERT INTO "Our herd" VALUES (1, NULL, 0, '1990-01-02', 'Zoë'), (3, 1, 2, NULL, NULL)""",
)


@pytest.fixture(scope="module")
def port():
    found = sorted(glob.glob("/usr/lib/postgresql/*/bin/initdb")) or [shutil.which("initdb")]
    if not found[-1]:
        missing("PostgreSQL's server is not installed")
    programs, user = Path(found[-1]).resolve().parent, None if os.geteuid() else "nobody"  # it refuses root
    with socket.create_server(("127.0.0.1", 0)) as free:
        number = free.getsockname()[1]
    with tempfile.TemporaryDirectory() as folder:

        def server(program, *arguments):
            command = [programs / program, "-D", f"{folder}/data", *arguments]
            subprocess.run(command, user=user, cwd=folder, check=True, stdout=subprocess.DEVNULL)

        Path(folder, "password").write_text(PASSWORD)
        for path in (folder, f"{folder}/password") * bool(user):
            shutil.chown(path, user)
        server("initdb", "-U", "keeper", "-A", "scram-sha-256", "--pwfile=password", "-E", "UTF8", "--no-locale", "-N")
        server("pg_ctl", "start", "-l", "log", "-o", f"-h 127.0.0.1 -p {number} -k {folder} -F")
        yield number
        server("pg_ctl", "stop", "-m", "immediate")


class Database:
    def __init__(self, name, connect):
        self.name, self._connect = name, connect

    def run(self, *statements):
        with closing(self._connect()) as connection:
            for statement in statements:
                cursor = connection.execute(statement)
            return cursor.fetchall() if statement.startswith("SELECT") else None


@pytest.fixture
def postgres(port):
    address = f"postgresql://keeper:{quote(PASSWORD, safe='')}@127.0.0.1:{port}/postgres"
    database = Database(address, lambda: psycopg.connect(address, autocommit=True))
    database.run("DROP SCHEMA IF EXISTS public, old CASCADE", "CREATE SCHEMA public", *HERD)
    return database


@pytest.fixture(params=["duckdb", "sqlite", "postgres"])
def database(request):
    if request.param == "postgres":
        return request.getfixturevalue("postgres")
    connect = {"duckdb": duckdb.connect, "sqlite": lambda name: sqlite3.connect(name, isolation_level=None)}
    own = Database("own.db", lambda: connect[request.param]("own.db"))
    own.run(*HERD)
    return own


@pytest.mark.slow
def test_an_only_table_equals_its_csv_and_is_mirrored(family, database):
    family.read(write("id,sire,dam,born,name / 1,,0,1990,Zoë / 3,1,2,,"))
    expected = views_of(family, ["people", "parents"])
    family.load(database.name)
    assert views_of(family, expected) == expected
    database.run('UPDATE "Our herd" SET dam = 4 WHERE id = 3', "CREATE TABLE other (x INTEGER)")
    assert family.load(database.name).lost == (1, 1)
    for name in ("our HERD", f"{'main' if database.name == 'own.db' else 'public'}.Our herd"):
        assert family.load(database.name, table=name).lost == (0, 0)
    assert links_of(family) == [("3", "1"), ("3", "4")]


def test_each_table_or_query_is_a_source(duck, database):
    database.run("CREATE VIEW more AS SELECT 'x' AS child, 'y%' AS parent")
    with pytest.raises(InputError, match=r"has the tables Our herd, more\. Choose one, as with table='Our herd'"):
        duck.load(database.name)
    duck.load(database.name, table="Our herd")
    query = "SELECT parent AS child, 'z' AS parent FROM more WHERE parent LIKE 'y%';"
    with pytest.raises(StoreError, match="append=True"):
        duck.load(database.name, query=query)
    duck.load(database.name, query=query, append=True)
    database.run("DROP VIEW more", "CREATE VIEW more AS SELECT 'y2' AS parent")
    duck.load(database.name)
    assert links_of(duck) == [("3", "1"), ("3", "2"), ("y2", "z")]
    (table,) = (name for (name,) in duck.sql("SELECT source FROM sources") if name.endswith(" (table Our herd)"))
    assert duck.unload(table).links == 1
    assert duck.unload(database.name).people == 0


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ({"table": "absent"}, "has no table"),
        ({"table": '"Our herd"; DROP TABLE "Our herd"'}, "has no table"),
        ({"query": "SELECT FROM WHERE"}, "syntax error"),
        ({"query": 'DELETE FROM "Our herd" RETURNING *'}, "syntax error"),
        ({"query": 'WITH gone AS (DELETE FROM "Our herd" RETURNING *) SELECT * FROM gone'}, "syntax error|top level"),
        (
            {"query": 'SELECT 1) AS x; COMMIT; DELETE FROM "Our herd"; SELECT * FROM (SELECT 1'},
            "statement|command|transaction",
        ),
        ({"query": "SELECT 1", "table": "Our herd"}, "either `table`"),
    ],
)
def test_a_bad_table_or_query_is_refused_and_writes_nothing(duck, database, options, said):
    with pytest.raises(InputError, match=said):
        duck.load(database.name, **options)
    assert database.run('SELECT count(*) FROM "Our herd"') == [(2,)]


def test_a_database_file_is_never_overwritten_or_its_own_source(family, engine):
    Database("own.db", lambda: sqlite3.connect("own.db", isolation_level=None)).run(*HERD)
    family.load("own.db")
    with pytest.raises(OutputError):
        family.grandparents().write("own.db", "csv")
    with pytest.raises(InputError, match="is the store itself"):
        family.load(f"family.{engine}", table="parents", append=True)
    with pytest.raises(InputError, match="`table` and `query` read"):
        family.load(write("a,b"), table="t", append=True)


@pytest.fixture
def wal_database():
    os.mkdir("folder")
    own = Database("folder/own.db", lambda: sqlite3.connect("folder/own.db", isolation_level=None))
    own.run("PRAGMA journal_mode = WAL", *HERD)
    return own


@pytest.mark.parametrize("sources", [["folder/own.db"], ["folder"], ["folder/own.db-shm", "folder/own.db"]], ids=str)
def test_the_callers_own_database_keeps_its_locks(family, wal_database, sources):
    with closing(sqlite3.connect(wal_database.name, isolation_level=None)) as own:
        own.execute('INSERT INTO "Our herd" (id) VALUES (10)')
        assert family.load(*sources).people == 4
        with pytest.raises(OutputError):
            family.grandparents().write(wal_database.name, "csv")
        # A process that believes itself to be the last one deletes the log as it closes.
        with shell("sqlite", 'INSERT INTO "Our herd" (id) VALUES (11)', path=wal_database.name):
            pass
        own.execute('INSERT INTO "Our herd" (id) VALUES (12)')
        with shell("sqlite", path=wal_database.name) as other:
            assert other('SELECT id FROM "Our herd" WHERE id >= 10') == [(10,), (11,), (12,)]


@pytest.mark.slow
def test_a_wal_database_is_read_without_leaving_files(wal_database):
    before = Path(wal_database.name).read_bytes()
    for mode in (0o755, 0o755, 0o555):
        os.chmod("folder", mode)
        assert "3 people" in run("load", "folder", command=without_root()).stderr
        assert os.listdir("folder") == ["own.db"]
    assert Path(wal_database.name).read_bytes() == before


@pytest.mark.parametrize("kind", ["duckdb", "sqlite"])
@pytest.mark.slow
def test_a_locked_source_is_waited_for(kind):
    with shell(kind, *HERD, "BEGIN" if kind == "duckdb" else "BEGIN EXCLUSIVE", path="own.db") as writer:
        assert "own.db is locked" in refused("load", "own.db", status=75)
        threading.Timer(1.5, writer.process.stdin.close).start()
        assert famsql.open(wait=60).load("own.db").links == 2


def test_bad_text_in_sqlite_matters_only_in_a_column_that_is_used(family):
    own = Database("own.db", lambda: sqlite3.connect("own.db", isolation_level=None))
    own.run("CREATE TABLE herd AS SELECT 'é' AS id, 2 AS sire, CAST(x'ff' AS TEXT) AS note")
    with pytest.raises(InputError, match="columns='ignore=note'"):
        family.load("own.db")
    family.load("own.db", columns="ignore=note")
    assert links_of(family) == [("é", "2")]


def test_ids_that_a_real_column_has_rounded(family, postgres):
    query = "SELECT {}::real AS id, {}::real AS sire, 0.1::real AS kg"
    with pytest.raises(InputError, match="a float has rounded the id"):
        family.load(postgres.name, query=query.format(20230001, 20230003))
    family.load(postgres.name, query=query.format(1234567, 2))
    assert family.sql("SELECT id, kg FROM details WHERE kg > 0").rows() == [("1234567", pytest.approx(0.1, rel=2**-24))]


def test_dates_that_python_does_not_have(family, postgres):
    query = "SELECT 1 AS id, 2 AS sire, '0044-03-15 {}'::date AS born, 'infinity'::timestamp AS valid_to"
    Database("own.db", lambda: duckdb.connect("own.db")).run(*HERD)
    for name, era in ((postgres.name, "BC"), ("own.db", "(BC)")):
        family.read(name, query=query.format(era))
        assert family.sql("SELECT born, valid_to FROM details WHERE id = '1'").rows() == [(-44, "infinity")]


def test_another_schema_and_bytes(duck, postgres):
    postgres.run("CREATE SCHEMA old", r"CREATE TABLE old.herd AS SELECT 1 AS id, 2 AS sire, '\xff'::bytea AS photo")
    with pytest.raises(InputError, match="columns='ignore=photo'"):
        duck.load(postgres.name, table="old.herd")
    assert duck.load(postgres.name, table="old.herd", columns="ignore=photo").links == 1


def test_a_lost_connection_leaves_the_store_as_it_was(family, postgres):
    family.load(postgres.name)
    before = views_of(family, ["parents", "sources"])
    dying = "CASE WHEN n = 30000 THEN pg_terminate_backend(pg_backend_pid())::int ELSE n + 1 END"
    with pytest.raises(InputError, match="cannot be read: terminating connection"):
        family.load(
            postgres.name, query=f"SELECT n AS id, {dying} AS sire FROM generate_series(1, 90000) n", replace=True
        )
    assert views_of(family, before) == before


def test_the_password_is_never_stored_or_shown(postgres, port):
    unescaped = f"postgres://keeper:{PASSWORD}@127.0.0.1:{port}/postgres"
    in_query = f"postgresql://127.0.0.1:{port}/postgres?user=keeper&password={quote(PASSWORD, safe='')}"
    shown = [run("load", address, "--engine", "sqlite").stderr for address in (postgres.name, unescaped, in_query)]
    shown += [
        run("sql", "FROM sources").stdout,
        refused("load", unescaped.replace("#9", "#8")),
        refused("load", unescaped.replace("postgres:", "mysql:")),
        refused("load", f"{unescaped}?odd=1"),
        refused("load", f"host=127.0.0.1 password={PASSWORD}"),
        refused("unload", f"{unescaped}2"),
        refused("find", "x", "--db", unescaped),
        refused("ancestors", unescaped.replace("#9", "x" * 80)),
        refused("unload", "postgresql://me@there:123/s3cr t@127.0.0.1/db"),
        *(refused("load", unescaped.replace("postgres://", start)) for start in ("postgres:/", "")),
        *(run(*words, unescaped, status=2).stderr for words in ([], ["stats"])),
        Path("family.sqlite").read_text("latin-1"),
    ]
    assert [text for text in shown if "s3cr" in text or "Zq" in text] == []
    assert "password authentication failed" in shown[4] and f"postgresql://127.0.0.1:{port}/postgres" in shown[3]


@pytest.mark.parametrize(
    ("text", "identity", "password"),
    [
        ("postgresql+psycopg://u:p%40ss@Host:5432/db?sslmode=require", "postgresql://host/db", "p@ss"),
        ("postgresql://u:123/x@[::1]:6000/db", "postgresql://[::1]:6000/db", "123/x"),
        ("postgresql://u:12?a=b@host/db", "postgresql://host/db", "12?a=b"),
        ("postgresql://host:5432/db?user=me@there&password=x", "postgresql://host/db", "x"),
        ("postgresql://u:p@ss%/w@host/db", "postgresql://host/db", "p@ss%/w"),
        ("postgresql://host:5432/my@db", "postgresql://host/my@db", None),
        ("postgresql://me@corp:pw@host/db", "postgresql://host/db", "pw"),
        ("postgresql://host:5432/db?sslcert=/home/me@corp/c.crt", "postgresql://host/db", None),
        ("postgresql://u:pw@host/db?sslcert=/home/me@corp/c.crt", "postgresql://host/db", "pw"),
        ("postgresql://u:p/w@host/db?application_name=me@corp", "postgresql://host/db", "p/w"),
        ("postgresql:///db?host=/run/pg&sslpassword=x", "postgresql:///db?host=/run/pg", None),
    ],
)
def test_addresses(text, identity, password):
    address = addresses.parse(text)
    assert (address.identity, address.keywords.get("password")) == (identity, password)
    assert address.keywords["host"].lower() in identity


@pytest.mark.spark
def test_spark_reads_a_database(java, postgres):
    with famsql.open(engine="spark", threads=2, memory_limit="3GB") as family:
        family.read(postgres.name)
        assert links_of(family) == [("3", "1"), ("3", "2")]


def test_a_message_with_a_port_and_an_email_keeps_both():
    message = "hdfs://nn:8020/staff.csv line 3: 'ann@corp.com' is their own parent"
    assert str(InputError(message)) == message
