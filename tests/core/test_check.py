import os

import pytest
from helpers import in_terminal, run, write

from famsql import InputError, QueryError

CASES = {
    "unreadable_row": ("a,b / c,d / e,f,g", None),
    "own_parent": ("a,a / a,b", "a"),
    "too_many_parents": ("a,b / a,c / a,d / e,b / e,c", "a"),
    "same_sex_parents": ("id,parent 1,parent 2,sex / a,b,c, / b,,,M / c,,,M / selfed,b,b,", "a"),
    "father_and_mother": ("id,sire,dam / a,x,m / b,f,x", "x"),
    "sex_against_role": ("id,sire,dam,sex / a,f,, / b,,m, / f,,,F / m,,,F", "f"),
    "born_before_parent": ("id,sire,born / a,f,1949 / b,f,1950 / f,,1950", "a"),
    "born_after_parent_died": ("id,sire,born,died / a,f,1952, / b,f,1951, / f,,,1950", "a"),
    "died_before_birth": ("id,sire,born,died / a,f,1950,1949 / b,f,1920,1920", "a"),
    "similar_ids": ("007 b,x / 7B,y / 70b,y", "007 b"),
    "probable_duplicate": ("id,name,born,sire / a,Al,1950,f / b,AL,1950,f / c,Al,1950,g / d,Al,1951,f", "a"),
    "parent_without_row": (" / ".join(["id,sire / a0,", *(f"a{n + 1},a{n}" for n in range(9)), "b,aO"]), "aO"),
    "no_links": ("id,sire / a,f / z,", "z"),
}


@pytest.mark.parametrize("rule", CASES)
def test_each_rule_finds_its_offender_and_nobody_else(family, rule):
    text, person = CASES[rule]
    findings = family.check(write(text))
    is_error = rule in ("unreadable_row", "own_parent")
    assert [row[:3] for row in findings] == [("error" if is_error else "warning", rule, person)]
    assert findings.has_errors == is_error
    assert family.check("family.csv", ignore=rule).rows() == []
    assert os.listdir() == ["family.csv"]


def test_a_number_spelt_two_ways_is_noticed(family):
    assert [row[1:3] for row in family.check(write("id,sire / 1, / 2,1.0 / 3,2 / 4,1"))] == [("similar_ids", "1")]


def test_a_cycle_is_shown_as_a_path(family):
    assert all("a -> b -> c -> a" in detail for *_, detail in family.check(write("a,b / b,c / c,a")))
    assert family.check("family.csv").counts() == [("error", "cycle", 3)]


def test_a_misspelt_rule_is_refused(duck):
    with pytest.raises(QueryError, match="no_links"):
        duck.check(ignore="no_lnks")


def test_check_passes_over_no_keyword(duck):
    duck.load(write("a,b"))
    with pytest.raises(TypeError, match="bogus"):
        duck.check(bogus=1)
    with pytest.raises(InputError, match="Name the sources"):
        duck.check(missing="b")


def test_exit_status_and_the_store():
    run("load", write("id,sire / a,f / a,g / b,h / z,"), "--skip-errors")
    assert "error\tcontradicting_rows\ta\ta has two fathers, f and g\n" in run("check", status=1).stdout
    assert "warning\tno_links\tz" in run("check", "--ignore", "contradicting-rows").stdout


@pytest.mark.slow
def test_one_rule_does_not_bury_the_rest_on_a_terminal():
    loners = " / ".join(f"x{n},,," for n in range(10_000))
    shown = in_terminal("check", write(f"id,sire,born,died / {loners} / a,f,2,1 / z,z,,"), status=1)
    lines = [line.split() for line in shown.splitlines()]
    assert ["warning", "no_links", "10000"] in lines[:6]
    assert "born in 2 but died in 1" in shown and "z is their own parent" in shown
    assert len(lines) < 24
