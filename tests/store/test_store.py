"""Opening stores, and what else they may hold."""

import os
from pathlib import Path

import pytest
from helpers import directly, links_of, write

import famsql
from famsql import StoreError
from famsql.sql import catalog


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


@pytest.mark.parametrize(("ending", "version"), [("", 4), ("SELECT * FROM nowhere;", 3)])
def test_a_migration_commits_with_its_ledger_row_or_not_at_all(family, engine, monkeypatch, ending, version):
    family.load(write("a,b / b,c"))
    later = Path(write(f"CREATE TABLE famsql_more (x INTEGER); {ending}", "0004_more.sql"))
    migrations = {**catalog.migrations(), 4: later}
    monkeypatch.setattr(catalog, "migrations", lambda: migrations)
    if ending:
        with pytest.raises(famsql.FamsqlError):
            family.grandparents()
    else:
        assert family.grandparents().rows() == [("a", "c")]
    family.close()
    assert directly(engine, "SELECT max(version) FROM famsql_migrations") == [(version,)]
    listing = "SELECT count(*) FROM sqlite_master WHERE name = 'famsql_more'"
    assert directly(engine, listing) == [(version - 3,)]


def test_a_store_with_older_views_answers_with_todays(family, engine):
    family.load(write("a,p / b,p"))
    directly(engine, "DROP VIEW siblings", "UPDATE famsql_settings SET value = '0' WHERE name = 'views'")
    assert family.siblings("a").rows() == [("a", "b", "unknown")]


def test_every_public_view_and_column_has_a_comment(duck):
    duck.load(write("a,b"))
    comments = directly(
        "duckdb",
        "SELECT v.view_name, c.column_name, v.comment, c.comment FROM duckdb_views() v "
        "JOIN duckdb_columns() c ON c.table_name = v.view_name WHERE NOT v.internal",
    )
    assert {row[0] for row in comments} >= {"people", "parents", "grandparents", "lineage", "ancestors", "problems"}
    assert [row for row in comments if not all(row) and not row[0].startswith("famsql_")] == []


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
        with pytest.raises(famsql.FamsqlError, match="engine='spark'"):
            attempt()


def test_a_result_never_answers_from_another_load(family):
    family.load(write("a,b / b,c"))
    result = family.grandparents()
    family.load(write("x,y / y,z"))
    with pytest.raises(StoreError, match="Ask the question again"):
        result.rows()


def test_a_write_restores_a_view_that_was_replaced_in_the_shell(family, engine):
    family.load(write("a,b / b,c"))
    directly(
        engine, "DROP VIEW grandparents", "CREATE VIEW grandparents AS SELECT 'x' AS grandchild, 'y' AS grandparent"
    )
    family.load(write("p,q", "more.csv"), append=True)
    assert directly(engine, "SELECT * FROM grandparents") == [("a", "c")]
