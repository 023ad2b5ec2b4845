"""The quick ways to load a large list of links, and to load it again, give what plain SQL gives."""

import os
from pathlib import Path

import pytest
from helpers import calls_of, links_of, views_of, write, write_links
from hypothesis import given, settings
from hypothesis import strategies as st

import famsql
from famsql import InputError
from famsql.engines import shortcuts
from famsql.engines.duckdb import shortcuts as duckdb_shortcuts
from famsql.load.sources import short_ids, staging, unchanged_files

pytestmark = pytest.mark.slow  # each test makes several changes to a store

VIEWS = ("people", "parents", "problems", "sources")
# Ids at the edges of what fits in a key, and cells that are no plain id.
CELLS = ["a", "b", "ab", "abcd", "abcde", "abcdefghijkl", "abcdefghijkm", "é😀", "😀😀😀", "7", "007", "NA", ""]
LINKS = st.lists(st.tuples(st.sampled_from(CELLS[:-2]), st.sampled_from(CELLS)), min_size=3, max_size=10)


def nights(first, second, long_id, with_other):
    """The summaries and views of a load, an edit, and a reload in which some rows are new."""
    found = []
    with famsql.open(":memory:") as family:
        others = [write("id,parent,kg / a,z,1 / y,b,2", "other.csv")] if with_other else []
        for links in (first, [*first[1:], *second[:2], *[("a", "an id of thirteen")] * long_id], second):
            summary = family.load(write_links([*links, ("x", "w")]), *others, skip_errors=True)
            found += [summary, views_of(family, VIEWS)]
            if links is first:
                family.edit("link", "x", "v")
    return found


@settings(max_examples=settings().max_examples // 2)  # each example makes eight changes
@given(LINKS, LINKS, st.booleans(), st.booleans())
def test_arrays_number_and_compare_as_sql_does(monkeypatch, first, second, long_id, with_other):
    expected = nights(first, second, long_id, with_other)
    with monkeypatch.context() as patch:
        patch.setattr(shortcuts, "MANY", 0)
        patch.setattr(duckdb_shortcuts, "_KEYS_AT_ONCE", 2)
        numbered = calls_of(patch, short_ids, "number")
        compared = calls_of(patch, duckdb_shortcuts.DuckDBShortcuts, "changed_links")
        assert nights(first, second, long_id, with_other) == expected
    assert numbered[0][1] and any(links for _, links in compared)
    assert not (long_id and numbered[1][1])


@pytest.mark.slow
def test_the_compiled_table_grows_and_keeps_ids_apart(duck, monkeypatch):
    monkeypatch.setattr(shortcuts, "MANY", 0)
    numbered = calls_of(monkeypatch, short_ids, "number")
    links = [(f"{number:012}", f"p{number:011}") for number in range(1, 150_000)]
    assert duck.load(write_links(links)).people == 2 * len(links)
    assert links_of(duck) == links and numbered[0][1]


@pytest.fixture
def readings(monkeypatch):
    """Treats any file as large, and counts how often sources are read."""
    monkeypatch.setattr(unchanged_files, "LEAST_BYTES", 0)
    return calls_of(monkeypatch, staging, "stage")


def test_the_same_bytes_are_not_read_again(family, readings):
    first = family.load(write("id,sire,sex / b,a,?! / c,b,M"))
    again = family.load(write("id,sire,sex / b,a,?! / c,b,M"))
    assert len(readings) == 1 and "Nothing has changed in family.csv" in str(again)
    assert (again.people, again.links, again.warnings) == (3, 2, first.warnings) and first.warnings


def test_a_change_is_seen_whatever_the_size_and_the_time(duck, readings):
    links = [(f"c{number}", "p1") for number in range(20_000)]
    duck.load(name := write_links(links))
    before = os.stat(name)
    Path(name).write_bytes(Path(name).read_bytes().replace(b'"c10000","p1"', b'"c10000","p2"'))
    os.utime(name, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert duck.load(name).gained == (1, 1)


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ({}, {"missing": "a"}),
        ({"filter": "true"}, {}),
        ({}, {"follow": "adopted"}),
        ({}, {"max_parents": 1}),
        ({}, {"replace": True}),
        ({}, {"update": True}),
    ],
)
def test_an_option_that_may_read_them_otherwise(duck, readings, first, second):
    duck.load(write("b,a / c,b"), **first)
    duck.load("family.csv", **second)
    assert len(readings) == 2


def test_errors_that_were_set_aside_still_refuse_the_same_file(duck, readings):
    duck.load(write("a,b / b,a / c,a"), skip_errors=True)
    with pytest.raises(InputError, match="cycle"):
        duck.load("family.csv")


def test_a_file_that_has_left_a_folder_is_a_change(duck, readings):
    write("b,a", "in/1.csv")
    write("c,b", "in/2.csv")
    duck.load("in")
    os.remove("in/2.csv")
    assert duck.load("in").lost == (1, 1)


def test_a_file_that_changed_while_it_was_read_is_read_again(duck, readings, monkeypatch):
    def rewriting(keys, engine):
        keys._keys.result()
        write("b,a / z,b")

    with monkeypatch.context() as patch:
        patch.setattr(unchanged_files.ContentKeys, "summary_if_unchanged", rewriting)
        duck.load(write("b,a / c,b"))
    duck.load(write("b,a / c,b"))
    assert links_of(duck) == [("b", "a"), ("c", "b")]


@pytest.mark.parametrize("text", ["id,sire,sex / b,a,?! / c,B,M", "child,parent,qty / a,b,1 / a,c,2", "7,007 / a,NA"])
def test_skipping_a_reload_gives_what_reading_it_gives(monkeypatch, text):
    def reloaded():
        with famsql.open(":memory:") as family:
            family.load(write(text))
            family.edit("link", "a", "y")
            family.load(write("child,parent / a,z", "news.csv"), update=True)
            family.load("family.csv")  # the update may have changed what its titles mean
            summary = family.load("family.csv")
            return summary.people, summary.links, set(summary.warnings), summary.look_alikes, views_of(family, VIEWS)

    expected = reloaded()
    monkeypatch.setattr(unchanged_files, "LEAST_BYTES", 0)
    readings = calls_of(monkeypatch, staging, "stage")
    assert reloaded() == expected and len(readings) < 4


def test_a_new_subfolder_is_reported_though_the_files_are_the_same(duck, readings):
    write("b,a", "in/1.csv")
    duck.load("in")
    write("c,b", "in/new/2.csv")
    assert [warning.rule for warning in duck.load("in").warnings] == ["unread_folder"]


def test_a_table_with_end_dates_and_another_version_read_the_file_again(duck, readings, monkeypatch):
    duck.load(write("b,a"))
    monkeypatch.setattr("famsql.version.__version__", "99")
    duck.load("family.csv")
    duck.load(write("id,parent,valid_to / b,a,"))
    duck.load("family.csv")
    assert len(readings) == 4


def test_the_memory_limit_is_whole_again_after_a_load_and_a_question(monkeypatch):
    monkeypatch.setattr(shortcuts, "MANY", 0)
    with famsql.open(":memory:", memory_limit="1GiB") as family:
        family.load(write_links((number + 1, number) for number in range(1, 20_000)))
        assert family.grandparents().count() == 19_998
        assert family.sql("SELECT current_setting('memory_limit')").rows() == [("1.0 GiB",)]
