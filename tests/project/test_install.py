"""Installs outside the checkout, and stores in the stock shells."""

import shutil
import subprocess
import sys
from pathlib import Path

import pyarrow.parquet as pq
import pytest
from helpers import MACROS_ON_COLUMNS, PROJECT, TWELVE_PAIRS_TSV, missing, refused, run, write

pytestmark = [pytest.mark.outside, pytest.mark.xdist_group("install")]
UV = [sys.executable, "-m", "uv", "--quiet"]


def environment(folder, *requirements):
    run("venv", "--python", sys.executable, folder, command=UV)
    run("pip", "install", "--python", folder, *requirements, command=UV)
    return folder / "bin"


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    """Built from the sdist, so that both are tested."""
    folder = tmp_path_factory.mktemp("dist")
    run("build", "--python", sys.executable, "--out-dir", folder, PROJECT, command=UV)
    return next(folder.glob("*.whl"))


@pytest.fixture(scope="module", params=["1.4", "2.0"])
def shell(request, tmp_path_factory):
    command = [environment(tmp_path_factory.mktemp("shell"), f"duckdb-cli=={request.param}.*") / "duckdb"]
    assert run("--version", command=command).stdout.startswith(f"v{request.param}")

    def ask(sql, **status):
        return run("-list", "-noheader", "family.duckdb", sql, command=command, **status).stdout.split()

    ask.program = command
    return ask


def test_from_a_wheel(wheel, sample, tmp_path):
    famsql = [environment(tmp_path / "venv", wheel) / "famsql"]
    run("load", command=famsql)
    assert run("grandparents", command=famsql).stdout == TWELVE_PAIRS_TSV
    assert "<svg" in run("tree", "--format", "html", command=famsql).stdout
    assert "[spark]" in refused("load", "--engine", "spark", command=famsql)
    assert "[plots]" in refused("diversity", "--by", "sex", "-o", "trend.png", command=famsql)
    installed = sum(file.stat().st_size for file in tmp_path.glob("venv/lib/**/*") if file.is_file())
    assert installed < 480_000_000
    assert list(tmp_path.glob("venv/lib/*/site-packages/famsql/py.typed"))


def test_from_git(sample, tmp_path):
    if not (PROJECT / ".git").exists():
        missing("this copy is not a git checkout")
    famsql = [environment(tmp_path / "venv", f"git+{PROJECT.as_uri()}") / "famsql"]
    assert run("grandparents", "--from", "input", command=famsql).stdout == TWELVE_PAIRS_TSV


def test_without_duckdb(wheel, sample, tmp_path):
    famsql = [environment(tmp_path / "venv", wheel) / "famsql"]
    run("pip", "uninstall", "--python", "venv", "duckdb", command=UV)
    run("load", command=famsql)
    done = run("grandparents", command=famsql)
    assert (done.stdout, done.stderr) == (TWELVE_PAIRS_TSV, "DuckDB is not installed, so famsql uses SQLite.\n")
    for command in (
        "ancestors Tom", "descendants Ben", "grandchildren Ben", "siblings", "find t", "check", "relate Tom Mark",
        "relatives Tom", "kinship Tom Mark", "inbreeding", "stats", "tree Tom", "export people --format csv -o -",
    ):  # fmt: skip
        assert run(*command.replace("-o -", "-o /dev/stdout").split(), command=famsql).stdout
    assert "pip install pyarrow" in refused("export", "-o", "bi", "-q", command=famsql)
    assert not Path("bi").exists()

    run("pip", "install", "--python", "venv", "pyarrow", command=UV)
    run("export", "-o", "bi", command=famsql)
    assert run("grandparents", "--from", "bi/parents.parquet", command=famsql).stdout == TWELVE_PAIRS_TSV


@pytest.mark.parametrize(
    ("file", "counts"),
    [("course_child_parent.txt", [563, 522, 395, 928]), ("genea140.csv", [41_523, 68_248, 118_656, 2_839_366])],
)
def test_counts_in_the_duckdb_shell_and_in_parquet(duck, data, shell, file, counts):
    views = ["people", "parents", "grandparents", "ancestors"]
    duck.load(data / "tables" / file)
    duck.export(*views, output="bi")
    duck.close()
    assert shell("; ".join(f"SELECT count(*) FROM {view}" for view in views)) == list(map(str, counts))
    assert [pq.read_table(f"bi/{view}.parquet").num_rows for view in views] == counts


def test_macros_and_users_tables_in_the_duckdb_shell(duck, sample, shell):
    duck.load()
    assert shell("SELECT ancestor FROM ancestors_of('Lucy') ORDER BY 1") == ["Ben", "Mary"]
    shell("CREATE TABLE mine AS FROM descendants_of('Ben')")
    duck.load()
    assert shell("SELECT count(*) FROM mine; SELECT count(*) FROM problems; SELECT count(*) FROM siblings") == list(
        "306"
    )


def test_a_load_goes_on_beside_a_read_only_shell(duck, sample, shell):
    duck.load()
    command = [*shell.program, "-readonly", "-list", "-noheader", "family.duckdb"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, bufsize=1) as reader:
        for _ in range(2):
            print("SELECT count(*) FROM grandparents;", file=reader.stdin)
            assert reader.stdout.readline() == "12\n"
            run("load", write("x,y / y,z"), "--replace")
    assert shell("FROM grandparents; FROM ancestors_of('y')") == ["x|z", "y|z|1"]


def test_macros_on_columns_in_the_duckdb_shell(duck, sample, shell):
    duck.load()
    counts = shell("; ".join(f"SELECT count(*) FROM {source}" for source in MACROS_ON_COLUMNS))
    assert counts == list(map(str, MACROS_ON_COLUMNS.values()))


def test_an_attached_stores_macro_never_reads_the_first_store(duck, sample, shell):
    duck.load()
    shutil.copy("family.duckdb", "other.duckdb")
    run("load", write("Tom,Stranger"), "--replace", "--db", "other.duckdb")
    ask = "SELECT ancestor FROM o.ancestors_of('Tom')"
    assert shell(f"ATTACH 'other.duckdb' AS o; {ask}", status=1) == []
    assert shell(f"ATTACH 'other.duckdb' AS o; USE o; {ask}") == ["Stranger"]


def test_views_in_the_sqlite_shell():
    if not shutil.which("sqlite3"):
        missing("there is no sqlite3 shell")
    run("load", write("id,sire,dam,herd / a,f,m,H / b,f,m, / c,a,, / C,,,"), "--engine", "sqlite")
    counts = {"people": 6, "parents": 5, "grandparents": 2, "lineage": 7, "ancestors": 7, "siblings": 2}
    for view, count in {**counts, "attributes": 1, "problems": 2}.items():
        assert run("family.sqlite", f"SELECT count(*) FROM {view}", command=["sqlite3"]).stdout == f"{count}\n"


def test_the_shell_reads_the_types_of_the_views_and_files_for_bi(data, shell):
    run("load", data / "tables" / "adventureworks_bom.csv", "--filter", "EndDate IS NULL")
    run("export", "bridge", "levels", "link_details", "-o", "bi", "--integer-ids")

    def types(source, columns):
        return shell(f"SELECT column_type FROM (DESCRIBE SELECT {columns} FROM {source})")

    assert types("'bi/bridge.parquet'", "*") == ["BIGINT", "BIGINT", "INTEGER"]
    assert types("'bi/levels.parquet'", "root, depth, is_leaf, level_5") == ["BIGINT", "INTEGER", "BOOLEAN", "VARCHAR"]
    assert types("'bi/link_details.parquet'", "child, PerAssemblyQty") == ["BIGINT", "BIGINT"]
    assert shell("SELECT count(*) FROM link_details; SELECT count(*) FROM bridge WHERE generation = 0") == [
        "2383",
        "325",
    ]
