import os
import subprocess
import sys
from pathlib import Path

import pytest
from helpers import FAMSQL, TWELVE_PAIRS_TSV, chain, in_terminal, refused, run, write, write_links

import famsql


def test_the_main_job(sample, engine):
    loaded = run("load", "--engine", engine)
    assert loaded.stdout == "" and "header on line 1" in loaded.stderr and "12 people and 14 links" in loaded.stderr
    done = run("grandparents")
    assert (done.stdout, done.stderr) == (TWELVE_PAIRS_TSV, "")
    assert run("grandchildren", "Ben", "--format", "csv", "--no-header").stdout == "Jone,Ben\nTom,Ben\n"
    assert run("load", "-q").stderr == ""


def test_from_leaves_nothing_behind(sample, engine, tmp_path_factory):
    temporary = tmp_path_factory.mktemp("tmp")
    arguments = ["--from", "input", "-o", "output", "--format", "hadoop", "--engine", engine]
    run("grandparents", *arguments, env={**os.environ, "TMPDIR": str(temporary)})
    assert Path("output/part-r-00000").read_text() == TWELVE_PAIRS_TSV
    assert (sorted(os.listdir()), os.listdir(temporary)) == (["input", "output"], [])


def test_standard_input():
    run("load", "-", input="a,b\nb,c\n")
    assert "--append" in refused("load", "-", input="c,d\n")
    assert run("sql", "-", "--no-header", input="FROM grandparents").stdout == "a\tc\n"
    assert run("sql", "-f", write("SELECT 1 AS one;", "q.sql")).stdout == "one\n1\n"


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["load", "nope.csv", "--replace"], "nope.csv does not exist"),
        (["load", "ragged.csv", "--replace"], "ragged.csv line 3"),
        (["ancestors", "Tim"], "Did you mean Tom"),
        (["ancestors", "--generation", "0"], "1 or more"),
        (["sql", "SELECT * FROM peeple"], "peeple"),
        (["grandparents", "-o", "nowhere/x.csv"], "folder does not exist"),
        (["grandparents", "-o", "x.doc"], "--format"),
        (["grandparents", "--format", "hadoop"], "-o"),
        (["grandparents", "--follow", "step"], "--from"),
        (["grandparents", "--memory-limit", "lots"], "such as 500MB"),
        (["kinship", "Tom"], "two people"),
        (["export"], "-o"),
        (["export", "--format", "blupf90", "--lossy", "-o", "/dev/stdout"], "stdout.key"),
    ],
)
def test_refusals(duck, sample, arguments, said):
    duck.load()
    write("a,b / c,d / e,f,g", "ragged.csv")
    assert said in refused(*arguments)
    assert duck.grandparents().count() == 12


@pytest.mark.slow
def test_a_terminal_gets_a_cut_table_and_a_pipe_gets_everything(duck):
    duck.load(write_links(chain(1_001)))
    shown = in_terminal("grandparents")
    assert "first 40 of 1,000 rows" in shown and len(shown.splitlines()) <= 48
    assert len(run("grandparents").stdout.splitlines()) == 1_001


@pytest.mark.parametrize(
    "arguments",
    [["ancestors"], ["ancestors", "--format", "csv"], ["tree"], ["relate", "b", "a"], ["stats"]],
    ids=" ".join,
)
@pytest.mark.slow
def test_names_do_nothing_to_a_terminal(duck, arguments):
    duck.load(write("id,name,sire / a,,b / b,[red]x :smile:\x1b]0;title\x07\x9b,"))
    shown = in_terminal(*arguments, colours=True, NO_COLOR="1")
    assert r"[red]x :smile:\x1b]0;title\x07\x9b" in shown
    assert "\x1b]" not in shown and "\x1b[3" not in shown


@pytest.mark.slow
def test_long_work_shows_progress_only_on_a_terminal():
    os.mkfifo("slow")
    with subprocess.Popen(["sh", "-c", "exec > slow; sleep 2; echo a,b"]):
        assert "Reading (1 s)" in in_terminal("load", "slow", colours=True)
    with subprocess.Popen(["sh", "-c", "exec > slow; sleep 2; echo a,b"]):
        assert "Reading" not in run("load", "slow", "--replace").stderr


@pytest.mark.slow
def test_a_closed_pipe_is_silent(duck):
    duck.load(write_links(chain(50_000)))
    with subprocess.Popen([*FAMSQL, "grandparents"], stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


def test_results_are_utf8_in_any_locale(duck):
    duck.load(write("José,贾"))
    ascii_only = {**os.environ, "LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    assert run("ancestors", "--no-header", env=ascii_only).stdout == "José\t贾\t1\n"


def test_relate_draws_to_standard_output(duck, sample):
    duck.load()
    run("relate", "Tom", "Mark", "-o", "how.dot")
    assert run("relate", "Tom", "Mark", "--format", "dot").stdout == Path("how.dot").read_text()


def test_help_groups_the_commands_and_gives_flags_no_type():
    overview, load = run("--help").stdout, run("load", "--help").stdout
    assert overview.index("Load, correct and export") < overview.index(" export  ") < overview.index("Who descends")
    assert "--append" in load and "<bool>" not in overview + load


def test_version_and_completion():
    assert run("--version").stdout == f"famsql {famsql.__version__}\n"
    asking = {**os.environ, "_FAMSQL_COMPLETE": "complete_bash", "COMP_WORDS": "famsql grand", "COMP_CWORD": "1"}
    assert run(env=asking).stdout.split() == ["grandparents", "grandchildren"]


@pytest.mark.parametrize("arguments", [["grandparents"], ["relate", "Tom", "Mark"], ["kinship", "Tom", "Mark"]])
def test_a_small_question_imports_nothing_heavy(duck, sample, arguments):
    duck.load()
    report = run(*arguments, command=[sys.executable, "-X", "importtime", "-m", "famsql"]).stderr
    imported = {line.rpartition("|")[2].strip().partition(".")[0] for line in report.splitlines()}
    assert "duckdb" in imported
    assert imported.isdisjoint({"sqlglot", "numba", "pyspark", "pandas", "pyarrow", "pygraphviz"})
