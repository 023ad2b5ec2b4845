"""Edits override the sources, and outlast reloads. test_corrections.py has what happens when the sources change."""

import os
import random
import re
import shlex
from pathlib import Path

import pytest
from helpers import directly, ids_of, links_of, refused, run, views_of, write

import famsql
from famsql import InputError, PersonError, StoreError
from famsql.engines import shortcuts

pytestmark = pytest.mark.slow  # each test makes several changes to a store

HERD = "id,name,sex,sire,dam,kg / S1,,M,,, / S2,,M,,, / K1,Kay,F,S1,D1,10 / K2,Kim,F,S1,D1,12 / G1,,,S2,K1,NA"
VIEWS = ("people", "parents", "grandparents", "attributes", "details", "link_details", "problems", "sources")
ROUNDS = int(os.environ.get("EDIT_ROUNDS", "10"))


def parents_of(family, child):
    return family.sql(f"SELECT role, parent FROM parents WHERE child = '{child}'").rows()


def findings(family, rule):
    return family.sql(f"SELECT person, detail FROM problems WHERE rule = '{rule}'").rows()


@pytest.fixture
def herd(family):
    family.load(write(HERD))
    return family


def test_a_corrected_sire_outlasts_a_reload_and_can_be_undone(any_engine):
    with famsql.open(engine=any_engine, threads=2, memory_limit="3GB") as family:
        family.load(write(HERD))
        told = family.edit("link", "K1", "S2", role="father")
        assert told.changes == ["Edit 1: link K1 father S2.", "K1: father was S1, and is S2."]
        family.load(write(f"{HERD} / G2,,,S1,K1,4.5"))
        assert parents_of(family, "K1") == [("father", "S2"), ("mother", "D1")]
        assert family.sql("FROM edits").rows() == [(1, "link", "K1", "father S2")]
        family.edit("undo")
        assert family.grandparents("G2").rows() == [("G2", "D1", None, None), ("G2", "S1", None, None)]


def test_merging_setting_and_removing_on_every_engine(any_engine):
    with famsql.open(engine=any_engine, threads=2, memory_limit="3GB") as family:
        family.load(write("a,b / b,c / B,d / e,B"))
        family.edit("merge", "b", "B")
        family.edit("set", "b", {"name": "Bo", "born": 1990, "kg": 2.5})
        assert family.edit("remove", "d").lost == (1, 1)
        assert links_of(family) == [("a", "b"), ("b", "c"), ("e", "b")]
        assert family.sql("SELECT action FROM edits ORDER BY number").rows() == [("merge",), ("set",), ("remove",)]
        assert family.sql("FROM details WHERE id = 'b'").rows() == [("b", "Bo", None, 1990, None, 2.5)]


def test_set_replaces_clears_and_adds(herd):
    told = herd.edit("set", "Kay", "NAME=Kay = Q", "gender=male", "born=2020-03-04", "KG", "state=sold")
    assert "K1: kg was 10, and is unknown." in told.changes
    assert herd.sql("FROM details WHERE id = 'K1'").rows() == [("K1", "Kay = Q", "M", 2020, None, None, "sold")]


def test_a_link_keeps_what_is_not_given(herd):
    herd.edit("link", "K1", "S1", kind="adopted")
    herd.edit("link", "K1", "S2", role="father")
    assert herd.sql("SELECT parent, role, kind FROM parents WHERE child = 'K1'").rows() == [
        ("D1", "mother", "birth"),
        ("S1", "father", "adopted"),
        ("S2", "father", "birth"),
    ]


def test_a_replaced_father_goes_from_every_source_but_stays_a_selfed_childs_mother(family):
    family.load(write("id,sire,dam / P,, / Q,, / k,P,P / j,P,"), write("j,P", "plain.csv"))
    for child in "jk":
        family.edit("link", child, "Q", role="father")
    assert (parents_of(family, "j"), parents_of(family, "k")) == ([("father", "Q")], [("father", "Q"), ("mother", "P")])
    family.edit("link", "k", "P", role="both")
    assert family.inbreeding("k").rows() == [("k", 0.5)]


def test_merge_keeps_its_own_name_and_fills_gaps(family):
    family.load(write("id,name,born,sire,kg,herd / 1,Jon,,9,NA,A / 2,John,1990,9,10,B / 3,,,2,, / 9,,,,,"))
    told = family.edit("merge", "1", "2")
    assert "2: name was John, which gives way to Jon." in told.changes and told.lost == (1, 2)
    assert family.sql("FROM details WHERE id = '1'").rows() == [("1", "Jon", None, 1990, None, 10, "A")]
    assert links_of(family) == [("1", "9"), ("3", "1")]
    assert family.edit("undo").gained == (1, 2)


def test_unlinking_a_duplicate_leaves_the_link_of_the_one_who_is_kept(family):
    family.load(write("kept,p / twin,p"))
    family.edit("unlink", "twin", "p")
    family.edit("merge", "kept", "twin")
    assert links_of(family) == [("kept", "p")]


@pytest.mark.parametrize(
    ("edit", "options", "said"),
    [
        (("link", "S1", "G1"), {}, "there is a cycle"),
        (("link", "S1", "S1"), {}, "their own parent"),
        (("link", "K1", "S2"), {}, "has the birth parents D1, S1 already"),
        (("link", "K1", "NA"), {"role": "father"}, "edit unlink"),
        (("link", "K1", "s2"), {"role": "father"}, "Did you mean S2"),
        (("link", "X", "Y"), {}, "Nobody has"),
        (("link", "K1", "S2"), {"role": "uncle"}, "`role` takes"),
        (("link", "K1", "S2"), {"kind": "odd"}, "`kind` takes"),
        (("unlink", "S1", "K1"), {}, "Name the child first"),
        (("unlink", "K1", "S2"), {}, "S2 is not a parent of K1"),
        (("merge", "K1", "S2"), {}, "two sexes"),
        (("merge", "K1", "G1"), {}, "their own parent"),
        (("merge", "K1", "Kay"), {}, "Both are K1"),
        (("set", "K1", "sex=7"), {}, "not understood"),
        (("set", "K1", "born=98"), {}, "four digits"),
        (("set", "K1", "sire=S2"), {}, "edit link"),
        (("set", "K1", "kg", "12"), {}, "no field '12'"),
        (("set", "K1"), {}, "FIELD=VALUE"),
        (("remove", "K1"), {"role": "father"}, "for `edit link` alone"),
        (("undo",), {}, "no edit to undo"),
        (("rename", "K1"), {}, "There is no edit"),
    ],
)
def test_a_refused_edit_changes_nothing(edit, options, said):
    with famsql.open(engine="sqlite") as family:
        family.load(write(HERD))
        before = views_of(family, [*VIEWS, "edits"])
        with pytest.raises((InputError, PersonError), match=said):
            family.edit(*edit, **options)
        assert views_of(family, [*VIEWS, "edits"]) == before


def test_a_hidden_person_is_explained(herd):
    herd.edit("merge", "K1", "K2")
    herd.edit("remove", "S2")
    for person, said in (("K2", "merged into K1.*undo 1"), ("S2", "removed.*undo 2")):
        with pytest.raises(PersonError, match=said):
            herd.edit("link", "G1", person)


def test_unlinking_the_wrong_links_of_a_tangle_brings_back_the_good_ones(family):
    family.load(write("a,b / b,c / c,d / d,a / c,a"), skip_errors=True)
    family.edit("unlink", "d", "a")
    assert links_of(family) == [("c", "d")]
    assert family.edit("unlink", "c", "a").changes[-1] == "That settles 3 errors."
    assert links_of(family) == [("a", "b"), ("b", "c"), ("c", "d")]
    assert family.load("family.csv").links == 3
    assert family.edit("undo").set_aside == 3


def test_an_undo_brings_back_only_the_errors_that_its_edit_settled(family):
    family.load(write("a,b / b,c / c,a"), skip_errors=True)
    for edit in (("unlink", "c", "a"), ("unlink", "b", "c"), ("link", "a", "c")):
        family.edit(*edit)
    with pytest.raises(InputError, match="a -> c -> a"):
        family.edit("undo", 1)


def test_what_an_update_or_an_edit_says_of_either_id_stands_after_a_merge(family):
    family.load(write("id,sire,dam,born,state / A,S1,D1,1990,alive / A2,S1,D1,,alive"))
    family.edit("link", "A", "D2", role="mother")
    family.edit("merge", "A", "A2")
    family.load(write("id,sire,born,state / A2,S2,1991,sold", "news.csv"), update=True)
    assert parents_of(family, "A") == [("father", "S2"), ("mother", "D2")]
    assert family.sql("SELECT born, state FROM details WHERE id = 'A'").rows() == [(1991, "sold")]


def test_an_old_edit_never_acts_on_a_new_pedigree_or_a_new_person_unasked(herd):
    herd.edit("remove", "S2")
    herd.load(write("id,sire / K1,S1"))
    with pytest.raises(PersonError, match="undo 1"):
        herd.edit("link", "K1", "S2", role="father")
    herd.unload("family.csv")
    with pytest.raises(StoreError, match="edits='keep'"):
        herd.load(write(HERD))
    herd.read("family.csv")
    with pytest.raises(StoreError, match="answers from files"):
        herd.edit("undo")


def test_someone_added_to_a_plink_pedigree_joins_their_relatives_family(family):
    family.load(write("F1 1 0 0 1 1 / F1 3 1 0 1 2", "in.fam"))
    family.edit("link", "3", "9", role="mother")
    family.export(output="out.fam")
    assert {line.split()[0] for line in Path("out.fam").read_text().splitlines()} == {"F1"}


def test_an_undo_that_would_cause_a_new_error_is_refused(family):
    family.load(write("a,b / c,d"))
    family.edit("unlink", "a", "b")
    family.edit("link", "b", "a")
    with pytest.raises(InputError, match="skip_errors=True"):
        family.edit("undo", 1)
    family.edit("undo", 1, skip_errors=True)
    assert links_of(family) == [("c", "d")]


@pytest.mark.parametrize(
    "text",
    [
        "a,b / b,c / c,a",
        "a,a / a,b",
        "id,sire / k,F1 / k,F2",
        "id,name,sire / -k,O'Neil,f / -k,Al B,f",
        "id,born,dam / k,1990,m / k,1991,m",
        "id,sex,died,dam / k,M,1990,m / k,F,1990,m",
    ],
)
def test_the_edit_that_a_refusal_names_settles_it(text):
    (command,) = re.findall(r"`famsql (edit .*)`", refused("load", write(text), "--engine", "sqlite"))
    run("load", "family.csv", "--engine", "sqlite", "--skip-errors")
    assert "That settles" in run(*shlex.split(command)).stderr
    run("load", "family.csv")


def test_stale_edits_warn_and_return_with_their_people(family):
    both = "id,sire / k,S1 / j,S2 / x,S1"
    family.load(write(both))
    family.edit("link", "k", "S2", role="father")
    family.edit("set", "x", "name=Max")
    family.edit("link", "new", "x")
    told = family.load(write("id,sire / k,S1"))
    assert [(doubt.rule, doubt.person) for doubt in told.warnings] == [("stale_edit", id) for id in ("S2", "x", "x")]
    assert (ids_of(family), links_of(family)) == (["S1", "S2", "k"], [("k", "S2")])
    assert len(findings(family, "stale_edit")) == 3
    assert family.load(write(both)).gained == (3, 3)
    assert not findings(family, "stale_edit") and family.find("Max").count() == 1


def test_replace_must_be_told_what_becomes_of_the_edits(herd):
    herd.edit("remove", "K2")
    with pytest.raises(StoreError, match=r"1 edit\. Add edits='keep'"):
        herd.load("family.csv", replace=True)
    assert herd.load("family.csv", replace=True, edits="keep").people == 5
    assert herd.load("family.csv", replace=True, edits="drop").people == 6
    assert herd.sql("FROM edits").rows() == []


def test_a_loop_over_a_result_can_edit(herd):
    for (person,) in herd.sql("SELECT id FROM people WHERE sex = 'F'"):
        herd.edit("remove", person)
    assert ids_of(herd) == ["D1", "G1", "S1", "S2"]


@pytest.mark.parametrize("seed", range(ROUNDS))
@pytest.mark.slow
def test_edits_equal_the_same_changes_to_a_set_of_links(seed, monkeypatch):
    chance = random.Random(seed)
    monkeypatch.setattr(shortcuts, "MANY", chance.choice([0, shortcuts.MANY]))
    links = {(f"p{child}", f"p{child + chance.randint(1, 3)}") for child in chance.choices(range(7), k=9)}
    people = {person for link in links for person in link}
    names = [write(" / ".join(map(",".join, sorted(links)[half::2])), f"{half}.csv") for half in (0, 1)]

    def has_cycle(some):
        while some != (inner := {(a, b) for a, b in some if any(b == child for child, _ in some)}):
            some = inner
        return bool(some)

    with famsql.open(engine="duckdb" if seed % 5 == 0 else "sqlite") as family:
        family.load(names)
        original, made = views_of(family, VIEWS), 0
        for step in range(6):
            action = chance.choice(["link", "link", "unlink", "merge", "remove"])
            a, b = chance.choice(sorted(links)) if action == "unlink" and links else chance.sample(sorted(people), 2)
            if action == "link" and chance.random() < 0.3:
                b = f"new{step}"
            expected, those = {
                "link": (links | {(a, b)}, people | {b}),
                "unlink": (links - {(a, b)}, people),
                "merge": ({tuple(a if one == b else one for one in link) for link in links}, people - {b}),
                "remove": ({link for link in links if a not in link}, people - {a}),
            }[action]
            if has_cycle(expected) or (action == "unlink" and expected == links):
                with pytest.raises(InputError):
                    family.edit(action, a, b)
            elif len(those) > 1:
                told = family.edit(action, *[a, b][: 1 if action == "remove" else 2])
                assert told.gained == (len(those - people), len(expected - links))
                assert told.lost == (len(people - those), len(links - expected))
                links, people, made = expected, those, made + 1
            if chance.random() < 0.4:
                told = family.load(chance.choice([names, names[0]]), append=True)
                assert told.gained == told.lost == (0, 0)
            assert (ids_of(family), links_of(family)) == (sorted(people), sorted(links))
        for _ in range(made):
            family.edit("undo")
        assert views_of(family, VIEWS) == original


def test_merging_the_two_parents_of_one_row_is_a_selfing(any_engine):
    with famsql.open(":memory:", engine=any_engine, threads=2, memory_limit="3GB") as family:
        family.load(write("id,parent1,parent2 / X,P,P2 / Y,P, / Y,P2,"))
        family.edit("merge", "P", "P2")
        assert dict(family.inbreeding()) == {"P": 0, "X": 0.5, "Y": 0}


def test_an_edits_date_that_is_no_longer_read_is_pointed_out(family, engine):
    family.load(write("a,b"))
    family.edit("set", "a", "born=1800")
    directly(engine, "UPDATE famsql_edit_records SET record = replace(record, '1800', '1800 or later')")
    assert "no longer reads" in str(family.load("family.csv"))
    assert family.edit("set", "a", "born=AFT 1800").warnings == []
