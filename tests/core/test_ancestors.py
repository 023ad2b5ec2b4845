"""Ancestors and descendants, which are walked in arrays and streamed."""

import os
import resource
import subprocess
import sys
from itertools import pairwise
from pathlib import Path

import oracle
import pyarrow.parquet as pq
import pytest
from helpers import AWKWARD_IDS, FAMSQL, chain, in_terminal, refused, run, write, write_links
from hypothesis import given

import famsql
from famsql import OutputError, QueryError
from famsql.engines import selection
from famsql.engines.base import Engine
from famsql.graph import walks

DEPTH = 60_000  # 1.8 billion pairs

# Presses Ctrl-C once a long export has shown some progress.
IMPATIENT = """
import os, signal, sys, threading, time, famsql

def press():
    while (family.progress()[1] or 0) < 0.1:
        time.sleep(0.01)
    os.kill(os.getpid(), signal.SIGINT)

signal.signal(signal.SIGINT, signal.default_int_handler)
with famsql.open() as family:
    threading.Thread(target=press, daemon=True).start()
    try:
        family.ancestors().write(sys.argv[1])
    except KeyboardInterrupt:
        print("stopped", family.progress()[1], family.ancestors("p0").count())
"""


def backcross(size):
    return [(f"p{n}", f"p{n - back}") for n in range(2, size + 1) for back in (1, 2)]


def in_parquet(name):
    return sorted(tuple(row.values()) for row in pq.read_table(name).to_pylist())


@pytest.fixture
def endless(engine):
    with famsql.open(engine=engine, threads=2) as family:
        family.load(write_links(chain(DEPTH)))
        yield family


@given(oracle.pedigrees(most=20))
def test_streamed_rows_equal_the_views(family, monkeypatch, parents):
    """In pieces so small that they overflow, and are compiled and shared between threads."""
    monkeypatch.setattr(walks, "PIECE_ROWS", 8)
    monkeypatch.setattr(walks, "UNCOMPILED_WORK", 5)
    family.read(write(oracle.as_table(parents)))
    in_order = "SELECT * FROM {} ORDER BY descendant, generation, ancestor"
    nearest, every = (family.sql(in_order.format(view)).rows() for view in ("ancestors", "lineage"))
    assert (family.ancestors().rows(), family.ancestors().count()) == (nearest, len(nearest))
    assert family.ancestors(max_generation=2).rows() == [row for row in nearest if row[2] <= 2]
    assert family.ancestors(generation=3).rows() == [row for row in every if row[2] == 3]
    oldest = next(iter(parents))
    *_, youngest = parents
    near = [row for row in nearest if row[0] == youngest and row[2] <= 2]
    assert family.ancestors(youngest, max_generation=2).rows() == near
    with monkeypatch.context() as as_on_spark:
        as_on_spark.setattr(Engine, "is_local", False)
        assert family.ancestors(youngest, max_generation=2).rows() == near
        assert family.ancestors(generation=3).rows() == [row for row in every if row[2] == 3]
    assert family.descendants(oldest, generation=4).rows() == [row for row in every if row[1:] == (oldest, 4)]
    assert (
        family.descendants(oldest).rows()
        == family.sql(f"FROM descendants_of('{oldest}') ORDER BY generation, descendant").rows()
    )
    family.export("lineage", output="lineage.parquet")
    assert in_parquet("lineage.parquet") == sorted(every)
    family.export("ancestors", "lineage", output="both", format="csv", header=False)
    for view, rows in (("ancestors", nearest), ("lineage", every)):
        assert Path(f"both/{view}.csv").read_text().split() == [f"{a},{b},{n}" for a, b, n in sorted(rows)]


@pytest.mark.parametrize("format", ["csv", "tsv", "jsonl", "parquet"])
def test_awkward_ids_and_names_are_written_as_a_query_writes_them(family, format):
    names = write('id,name / 007,"Bond, ""J""" / José,# 1', "names.csv")
    family.load(write_links(pairwise(AWKWARD_IDS)), names)
    family.ancestors().write("walked", format)
    family.sql(
        "SELECT ancestors.*, one.name AS descendant_name, other.name AS ancestor_name FROM ancestors "
        "JOIN people AS one ON one.id = descendant JOIN people AS other ON other.id = ancestor "
        "ORDER BY descendant, generation"
    ).write("queried", format)
    read = in_parquet if format == "parquet" else lambda name: Path(name).read_bytes()
    assert read("walked") == read("queried")
    assert family.ancestors().polars().rows() == family.ancestors().rows()


def test_parquet_where_duckdb_is_missing(monkeypatch, sample):
    with famsql.open(engine="sqlite") as family:
        family.read("input")
        monkeypatch.setattr(selection, "has_duckdb", lambda: False)
        monkeypatch.setitem(sys.modules, "famsql.engines.duckdb.engine", None)
        family.ancestors().write("all.parquet")
        assert in_parquet("all.parquet") == family.sql("FROM ancestors").rows()


def test_a_loop_goes_on_through_an_edit(family, monkeypatch):
    monkeypatch.setattr(walks, "UNCOMPILED_WORK", 5)
    family.load(write_links(chain(9)))
    assert len([row for row in family.ancestors() if row[:2] != ("p0", "p1") or family.edit("remove", "p5")]) == 45


@pytest.mark.slow
def test_one_persons_lines_on_a_backcross(family):
    family.load(write_links(backcross(10_000)))
    assert set(family.ancestors("p10000")) == {("p10000", f"p{n}", (10_001 - n) // 2) for n in range(10_000)}
    assert family.ancestors("p10000", generation=9_999).rows() == [("p10000", f"p{n}", 9_999) for n in (0, 1)]
    assert family.relatives("p5000", max_steps=100_000).count() == 10_000


@pytest.mark.slow
def test_the_first_rows_come_without_the_rest(endless):
    rows = iter(endless.ancestors())
    assert next(rows) == ("p0", "p1", 1)
    assert endless.grandparents("p0").rows() == [("p0", "p2")]
    assert next(rows) == ("p0", "p2", 2)
    with pytest.raises(OutputError, match="a sheet holds"):
        endless.ancestors().write("all.xlsx")
    head = subprocess.run(f"{' '.join(FAMSQL)} ancestors | head -2", shell=True, capture_output=True, timeout=100)
    assert (head.stdout.split()[3:], head.stderr) == ([b"p0", b"p1", b"1"], b"")
    assert "first 40 of over 10,000,000 rows" in in_terminal("ancestors")


@pytest.mark.parametrize("name", ["all.parquet", "all.csv"])
@pytest.mark.slow
def test_a_long_export_shows_progress_and_stops_at_ctrl_c_or_a_full_disk(endless, name):
    before = sorted(os.listdir())
    assert run(name, command=[sys.executable, "-c", IMPATIENT], timeout=60).stdout == f"stopped None {DEPTH}\n"
    said = refused("ancestors", "-o", name, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (10**6,) * 2))
    assert f"Cannot write {name}: File too large. Make room" in said
    assert sorted(os.listdir()) == before


@pytest.mark.parametrize(
    ("source", "advice"),
    [
        ("ancestors WHERE generation > 9", "`famsql export ancestors -o"),
        ("ancestors_of('p3000')", "`famsql ancestors`"),
    ],
)
def test_a_query_that_runs_out_of_memory_points_to_what_would_work(source, advice):
    famsql.open().load(write_links(backcross(3_000)))
    with famsql.open(memory_limit="20MB") as family, pytest.raises(QueryError, match=advice) as refusal:
        family.sql(f"SELECT count(*) FROM {source}").rows()
    assert "PERSON" not in str(refusal.value)
