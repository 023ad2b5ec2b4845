"""What a nightly job needs: limits on a load, a summary that a program can read, and exit statuses."""

import json
import pickle

import pytest
from helpers import links_of, refused, run, write

import famsql
from famsql import InputError

TREE = "id,manager / 1, / " + " / ".join(f"{number},1" for number in range(2, 12))  # 11 people and 10 links


def test_max_parents_is_remembered_and_holds_for_edits(any_engine):
    with famsql.open(":memory:", engine=any_engine, threads=2, memory_limit="3GB") as family:
        family.load(write("b,a / c,a"), max_parents=1)
        with pytest.raises(InputError, match="c has 2 parents, such as a and b, and the store allows 1"):
            family.load(write("c,b", "more.csv"), append=True)
        if any_engine == "spark":  # the rest uses no other SQL
            return
        with pytest.raises(InputError, match="the store allows 1"):
            family.edit("link", "c", "b")
        assert family.load("more.csv", append=True, skip_errors=True).set_aside == 1
        assert (links_of(family), family.check().rows()[0][:3]) == ([("b", "a")], ("error", "max_parents", "c"))
        family.edit("unlink", "c", "a")
        assert links_of(family) == [("b", "a"), ("c", "b")] and not family.check().has_errors


def test_a_new_limit_concerns_everyone_and_can_be_lifted(family):
    family.load(write("c,a / c,b"))
    with pytest.raises(InputError, match="c has 2 parents"):
        family.load(write("e,d", "more.csv"), append=True, max_parents=1)
    family.load("more.csv", append=True, max_parents=1, skip_errors=True)
    family.load("more.csv", append=True, max_parents=0)
    assert len(links_of(family)) == 3


@pytest.mark.parametrize("how", [{}, {"replace": True}])
def test_max_loss(family, how):
    family.load(write(TREE), max_loss="0%")
    for changed in (TREE.removesuffix(" / 10,1 / 11,1"), TREE.replace("3,1 / 4,1", "3,2 / 4,2")):
        with pytest.raises(InputError, match=r"and 2 links, of 11 people and 10 links, which is over the 10%"):
            family.load(write(changed), max_loss="10%", **how)
        assert links_of(family) == sorted((str(number), "1") for number in range(2, 12))
    assert family.load(write(TREE.removesuffix(" / 11,1")), max_loss="10%", **how).links == 9


@pytest.mark.parametrize("limit", ["0.1", "101%", "ten", "-1%"])
def test_max_loss_takes_a_percentage(limit):
    assert "takes a percentage" in refused("load", write(TREE), f"--max-loss={limit}")


def test_summaries_as_json():
    loaded = run("load", write(TREE), "--json")
    assert (json.loads(loaded.stdout)["people"], loaded.stderr) == (11, "")
    run("load", write("12,1", "more.csv"), "--append")
    edited = json.loads(run("edit", "remove", "2", "--json", "-q").stdout)
    assert (edited["lost"], edited["changes"][0]) == ({"people": 1, "links": 1}, "Edit 1: remove 2.")
    unloaded = run("unload", "family.csv", "--json")
    assert json.loads(unloaded.stdout)["warnings"][0]["rule"] == "stale_edit" and "Lost" in unloaded.stderr
    assert refused("load", "missing.csv", "--json")


def test_a_strict_check_fails_on_a_warning():
    run("load", write(f"{TREE} / 12,"))
    run("check")
    assert "no_links" in run("check", "--strict", status=1).stdout
    run("check", "--strict", "--ignore", "no_links")


@pytest.mark.parametrize(
    ("header", "rules"),
    [
        ("id,manager,sex,born", set()),
        ("id,parent,sex,born", {"too_many_parents", "same_sex_parents", "born_before_parent"}),
        ("AccountKey,ParentAccountKey,sex,born", set()),
    ],
)
def test_only_a_family_is_warned_about_birth_parents(family, header, rules):
    family.load(write(f"{header} / a,,F,1990 / b,,F,1980 / c,,M,1970 / d,a,,1960 / d,b,, / d,c,,"))
    assert {rule for _, rule, *_ in family.check()} == rules


def test_a_list_of_managers_is_no_family_for_as_long_as_it_is_loaded(family):
    family.load(write("employee,manager / d,a / d,b / d,c"))
    family.load(write("x,a / x,b / x,c", "more.csv"), append=True)
    assert family.check().rows() == []
    family.unload("family.csv")
    assert [rule for _, rule, *_ in family.check()] == ["too_many_parents"]


@pytest.mark.parametrize(
    ("message", "in_python"),
    [
        ("Add --skip-errors, or --columns id=1,parent=2.", "Add skip_errors=True, or columns='id=1,parent=2'."),
        ("--max-generation must be 1 or more.", "`max_generation` must be 1 or more."),
        ("Add --not-missing 0 --skip-errors if so", "Add not_missing='0' skip_errors=True if so"),
        ("Add --filter \"a = 'N'\" to go on (--min 0.125)", "Add filter=\"a = 'N'\" to go on (min=0.125)"),
        ("Nobody is 'x --append'. Run `famsql load --append`.", "Nobody is 'x --append'. Run `famsql load --append`."),
        ("my--append.csv and --other stay", "my--append.csv and --other stay"),
    ],
)
def test_python_names_the_parameter(message, in_python):
    error = pickle.loads(pickle.dumps(InputError(message)))
    assert (str(error), error.message) == (in_python, message)


def test_a_value_that_is_a_common_word_is_still_a_value(duck):
    with pytest.raises(InputError, match="missing='one'"):
        duck.load(write("id,sire,dam / 1,one,one / 2,one,one / 3,1,2"))
