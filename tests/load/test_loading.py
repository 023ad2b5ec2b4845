"""Replacing, appending, and setting errors aside."""

from pathlib import Path

import oracle
import pytest
from helpers import chain, ids_of, links_of, write, write_links
from hypothesis import given
from hypothesis import strategies as st

from famsql import InputError, StoreError
from famsql.engines import shortcuts


def test_the_same_sources_replace_and_others_must_say_which(family):
    family.load(write("a,b", "one.csv"))
    family.load(Path(write("a,c", "one.csv")).absolute())
    with pytest.raises(StoreError, match=r"append=True.*replace=True"):
        family.load(write("c,d", "two.csv"))
    assert links_of(family) == [("a", "c")]
    family.load("two.csv", append=True)
    assert family.grandparents().rows() == [("a", "d")]
    with pytest.raises(StoreError, match="append=True"):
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
    monkeypatch.setattr(shortcuts, "MANY", 1)
    # Ids that differ only in every eighth character defeat DuckDB's own hash.
    ids = [f"{a:08}{b:08}{c:08}" for a in range(30) for b in range(30) for c in range(30)]
    assert duck.load(write_links([*zip(ids[::2], ids[1::2], strict=True), ("loner", "")])).people == 27_001
