"""Replacing, appending, setting errors aside, and opening stores."""

import os
import sqlite3
from contextlib import closing
from pathlib import Path

import duckdb
import oracle
import pytest
from helpers import chain, ids_of, links_of, write, write_links
from hypothesis import given
from hypothesis import strategies as st

import famsql
from famsql import InputError, StoreError, catalog, store


def directly(engine, *statements):
    """As a user's own program would, with no famsql."""
    connect = {"duckdb": duckdb.connect, "sqlite": lambda path: sqlite3.connect(path, isolation_level=None)}[engine]
    with closing(connect(f"family.{engine}")) as connection:
        return [connection.execute(statement).fetchall() for statement in statements][-1]


def test_the_same_sources_replace_and_others_must_say_which(family):
    family.load(write("a,b", "one.csv"))
    family.load(Path(write("a,c", "one.csv")).absolute())
    with pytest.raises(StoreError, match=r"--append.*--replace"):
        family.load(write("c,d", "two.csv"))
    assert links_of(family) == [("a", "c")]
    family.load("two.csv", append=True)
    assert family.grandparents().rows() == [("a", "d")]
    with pytest.raises(StoreError, match="--append"):
        family.load("one.csv")
    family.load("two.csv", "one.csv")
    family.load("two.csv", replace=True)
    assert ids_of(family) == ["c", "d"]


def test_appending_merges_with_what_is_stored(family):
    family.load(write("id,sire,dam,name,herd / a,f,,Ann,H1 / k,p,p,,", "one.csv"))
    family.load(write("id,parent,born / a,f,1950 / a,m,", "two.csv"), append=True)
    assert family.sql("SELECT child, parent, role FROM parents").rows() == [
        ("a", "f", "father"),
        ("a", "m", None),
        ("k", "p", "father"),
        ("k", "p", "mother"),
    ]
    assert family.find("Ann").rows() == [("a", "Ann", None, 1950, None)]
    assert family.sql("FROM attributes").rows() == [("a", "herd", "H1")]


@pytest.mark.parametrize("text", ["f,a", "id,sire / a,g", "x,y / x,y,z / v,w", "child,parent"])
@pytest.mark.parametrize("mode", ["append", "replace"])
def test_a_refused_load_changes_nothing(family, text, mode):
    family.load(write("id,sire / a,f", "good.csv"))
    sources = [write(text, "bad.csv")] + ["good.csv"] * (mode == "replace" and text != "child,parent")
    with pytest.raises(InputError):
        family.load(*sources, **{mode: True})
    assert links_of(family) == [("a", "f")]
    assert family.check().rows() == []


def test_follow_is_kept_by_append_and_reset_by_replace(family):
    links = write("child,parent,kind / a,b,adopted / b,c,birth")
    family.load(links, follow=["adopted"])
    family.load(write("child,parent,kind / x,b,adopted / y,b,step", "more.csv"), append=True)
    assert family.grandparents().rows() == [("a", "c"), ("x", "c")]
    family.load(links, replace=True)
    assert family.grandparents().rows() == []


def test_only_followed_links_can_make_a_cycle(family):
    links = write("child,parent,kind / a,b,birth / b,a,step")
    assert family.load(links).links == 2
    with pytest.raises(InputError, match="a -> b -> a"):
        family.load(links, follow="step")


def test_skip_errors_records_what_it_set_aside(family):
    cycle = write("a,b / b,c / c,a / d,a", "cycle.csv")
    table = write('id,sire,dam,born / k,f,m,1990 / k,g,m,1991 / "open,x,y, / n,,m,', "table.csv")
    assert family.load(cycle, table, skip_errors=True).set_aside == 7
    assert links_of(family) == [("d", "a"), ("k", "m"), ("n", "m")]
    assert ids_of(family) == list("abcdfgkmn")
    assert family.find("k").rows() == [("k", None, None, None, None)]
    errors = family.sql("SELECT rule, person FROM problems WHERE severity = 'error'").rows()
    assert errors == [*[("contradicting_rows", "k")] * 3, *[("cycle", id) for id in "abc"], ("unreadable_row", None)]


@given(st.sets(st.tuples(st.sampled_from("abcdefgh"), st.sampled_from("abcdefgh")), min_size=1, max_size=14))
def test_exactly_the_links_on_cycles_are_set_aside(family, links):
    family.load(write_links(sorted(links)), skip_errors=True)
    assert set(links_of(family)) == links - oracle.links_on_cycles(links)


def test_a_long_cycle_gets_a_short_message(family):
    with pytest.raises(InputError, match="among 20,001 people") as refusal:
        family.load(write_links([*chain(20_000), ("p20000", "p0")]))
    assert len(str(refusal.value)) < 300


def test_a_large_loads_count_of_people(duck, monkeypatch):
    monkeypatch.setattr(store, "MANY_LINKS", 1)
    # Ids that differ only in every eighth character defeat DuckDB's own hash.
    ids = [f"{a:08}{b:08}{c:08}" for a in range(30) for b in range(30) for c in range(30)]
    assert duck.load(write_links([*zip(ids[::2], ids[1::2], strict=True), ("loner", "")])).people == 27_001


def test_users_own_tables_and_views_survive(family, engine):
    family.load(write("a,b / b,c"))
    directly(engine, "CREATE TABLE notes AS SELECT 'mine' AS note", "CREATE VIEW mine AS SELECT * FROM grandparents")
    family.load(write("x,y / y,z"))
    assert directly(engine, "SELECT * FROM notes, mine") == [("mine", "x", "z")]


def test_questions_never_create_or_change_a_store(family, engine):
    with pytest.raises(StoreError, match="famsql load"):
        family.grandparents()
    assert os.listdir() == []
    family.load(write("a,b"))
    before = Path(f"family.{engine}").read_bytes()
    for result in (family.check(), family.stats(), family.inbreeding(), family.relate("a", "b")):
        result.rows()
    family.close()
    assert Path(f"family.{engine}").read_bytes() == before


@pytest.mark.parametrize("kind", ["text", "foreign", "newer"])
def test_what_is_not_ours_is_refused_untouched(family, engine, kind):
    source, path = write("a,b"), Path(f"family.{engine}")
    if kind == "text":
        path.write_text("my thesis")
    elif kind == "foreign":
        directly(engine, "CREATE TABLE people (id INTEGER)")
    else:
        family.load(source)
        directly(engine, "INSERT INTO famsql_migrations VALUES (999, 'future')")
    before = path.read_bytes()
    for attempt in (family.grandparents, lambda: family.load(source, replace=True)):
        with pytest.raises(StoreError, match="newer famsql" if kind == "newer" else "not a famsql store"):
            attempt()
    assert path.read_bytes() == before


@pytest.mark.parametrize(("ending", "version"), [("", 2), ("SELECT * FROM nowhere;", 1)])
def test_a_migration_commits_with_its_ledger_row_or_not_at_all(family, engine, monkeypatch, ending, version):
    family.load(write("a,b / b,c"))
    second = Path(write(f"CREATE TABLE famsql_more (x INTEGER); {ending}", "0002_more.sql"))
    migrations = {**catalog.migrations(), 2: second}
    monkeypatch.setattr(catalog, "migrations", lambda: migrations)
    if ending:
        with pytest.raises(famsql.FamsqlError):
            family.grandparents()
    else:
        assert family.grandparents().rows() == [("a", "c")]
    family.close()
    assert directly(engine, "SELECT max(version) FROM famsql_migrations") == [(version,)]
    listing = "SELECT count(*) FROM sqlite_master WHERE name = 'famsql_more'"
    assert directly(engine, listing) == [(version - 1,)]


def test_a_store_with_older_views_answers_with_todays(family, engine):
    family.load(write("a,p / b,p"))
    directly(engine, "DROP VIEW siblings", "UPDATE famsql_settings SET value = '0' WHERE name = 'views'")
    assert family.siblings("a").rows() == [("a", "b", "unknown")]


def test_every_view_and_column_has_a_comment(duck):
    duck.load(write("a,b"))
    comments = directly(
        "duckdb",
        "SELECT v.view_name, c.column_name, v.comment, c.comment FROM duckdb_views() v "
        "JOIN duckdb_columns() c ON c.table_name = v.view_name WHERE NOT v.internal",
    )
    assert {row[0] for row in comments} >= {"people", "parents", "grandparents", "lineage", "ancestors", "problems"}
    assert [row for row in comments if not all(row)] == []


def test_the_engine_is_recognised_from_the_file(monkeypatch):
    with famsql.open("x.sqlite") as family:
        family.load(write("a,b"))
    os.rename("x.sqlite", "renamed.duckdb")
    monkeypatch.setenv("FAMSQL_DB", "renamed.duckdb")
    with famsql.open() as family:
        assert (family.engine, links_of(family)) == ("sqlite", [("a", "b")])
    with pytest.raises(StoreError, match="is a sqlite store"):
        famsql.open(engine="duckdb").grandparents()


def test_an_empty_file_becomes_a_store_and_keeps_its_permissions(family, engine):
    Path(f"family.{engine}").touch(0o600)
    assert family.load(write("a,b")).links == 1
    assert Path(f"family.{engine}").stat().st_mode & 0o777 == 0o600


def test_a_uri_is_refused_with_a_pointer_to_spark(family):
    family.load(write("a,b"))
    for attempt in (
        lambda: family.load("file:///nowhere", replace=True),
        lambda: family.grandparents().write("file:///nowhere/x.csv"),
        famsql.open("file:///nowhere").grandparents,
    ):
        with pytest.raises(famsql.FamsqlError, match="--engine spark"):
            attempt()


def test_a_result_never_answers_from_another_load(family):
    family.load(write("a,b / b,c"))
    result = family.grandparents()
    family.load(write("x,y / y,z"))
    with pytest.raises(StoreError, match="Ask the question again"):
        result.rows()
