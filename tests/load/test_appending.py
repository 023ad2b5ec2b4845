"""Appending, updating, reloading and unloading: the views always follow from what the sources say."""

import os
import random
import re
import tempfile
from contextlib import chdir

import pytest
from helpers import ids_of, links_of, messy_file, refusal, run, views_of, write

import famsql
from famsql import InputError, StoreError
from famsql.engines import shortcuts

pytestmark = pytest.mark.slow  # each test makes several changes to a store

VIEWS = ("people", "parents", "grandparents", "attributes", "details", "link_details", "problems", "sources")
ROUNDS = int(os.environ.get("APPEND_ROUNDS", "20"))


def files(*texts, ending="csv"):
    return [write(text, f"{number}.{ending}") for number, text in enumerate(texts, 1)]


def one_by_one(family, names, **options):
    for name in names:
        family.load(name, append=True, **options)


def compare_with_one_load(chance, engine):
    """Appends, changes and unloads files, and returns how often the views could be compared."""
    options = {"skip_errors": True, "follow": chance.choice(["", "step"]), "prefix": chance.choice(["", "", "x"])}
    names = files(*(messy_file(chance) for _ in range(3)))
    held, compared = {}, 0

    def together(texts):
        with famsql.open(engine=engine) as family:
            try:
                family.read([write(text, name) for name, text in sorted(texts.items())], **options)
            except InputError:
                return None
            return views_of(family, VIEWS)

    with famsql.open(engine=engine) as family:
        for name in chance.choices(names, k=3) + chance.sample(names, 3):
            text = messy_file(chance)
            expected = together(held | {name: text})
            try:
                family.load(write(text, name), append=True, **options)
            except InputError as error:
                assert expected is None or re.search("never renames ids|has nobody|Found nobody", str(error))
                continue
            held[name], compared = text, compared + 1
            assert views_of(family, VIEWS) == expected
        while len(held) > 1:
            family.unload(name := chance.choice(sorted(held)))
            del held[name]
            if expected := together(held):
                assert views_of(family, VIEWS) == expected
                compared += 1
    return compared


@pytest.mark.parametrize(("engine", "rounds"), [("duckdb", ROUNDS // 10), ("sqlite", ROUNDS)])
@pytest.mark.slow
def test_appends_in_any_order_equal_one_load(engine, rounds, monkeypatch):
    compared = 0
    for seed in range(rounds):
        monkeypatch.setattr(shortcuts, "MANY", seed % 2 * 1000)
        with chdir(tempfile.mkdtemp(dir=".")):
            compared += compare_with_one_load(random.Random(f"{engine} {seed}"), engine)
    assert compared > 2 * rounds


def test_one_file_of_a_folder_stays_the_folders(family):
    write("a,b,1", "in/y=1/p.csv")
    write("a,b,2", "in/y=1/q.csv")
    family.load("in", columns="parent=1,child=2,attribute=3")
    before = views_of(family, VIEWS)
    family.load("in/y=1/q.csv", append=True)
    assert views_of(family, VIEWS) == before
    os.rename(write("c,d,3", "in/y=1/q.csv"), "in/y=1/r.csv")
    family.load("in")
    assert links_of(family) == [("b", "a"), ("d", "c")]


def test_a_link_that_is_pointed_elsewhere_leaves_a_file_loaded_by_its_own_name(family):
    family.load(write("a,b", "v1.csv"))
    for version in ("v1.csv", write("c,d", "v2.csv")):
        os.symlink(version, "latest.csv")
        family.load("latest.csv", append=True)
        os.remove("latest.csv")
    assert links_of(family) == [("a", "b"), ("c", "d")]


def test_remembered_columns_do_not_block_a_file_that_never_had_them(family):
    family.load(files("Strain,Src / a,b", "child,parent / b,c"), columns="child=Strain,parent=Src")
    assert family.load("2.csv", append=True).links == 2


def test_an_accepted_error_stays_aside_in_an_append_alone(family):
    family.load(write("a,a / b,c"), skip_errors=True)
    assert family.load("family.csv", append=True).links == 1
    with pytest.raises(InputError, match="own parent"):
        family.load("family.csv")


def test_a_father_with_a_mother_updates_parents_without_roles(family):
    family.load(write("k,s1 / k,d / j,s1"))
    family.load(write("id,sire,dam / k,s2,d / j,,d", "news.csv"), update=True)
    assert links_of(family) == [("j", "d"), ("j", "s1"), ("k", "d"), ("k", "s2")]


@pytest.mark.parametrize(
    ("texts", "ending", "said"),
    [
        (("A k dad mum 1 0", "B j dad mum 1 0"), "fam", "ids lost their FAMILY/"),
        (("id,sire,dam / 1,MF,MF / 2,MF,MF / 3,1,2", "id,name / MF,x"), "csv", "has a parent 'MF' who has no row"),
    ],
)
def test_unload_says_what_the_rest_now_means(family, texts, ending, said):
    family.load(files(*texts, ending=ending))
    assert said in " ".join(family.unload(f"2.{ending}").notes())


def test_unload_leaves_ids_alone_where_the_rest_is_ambiguous(family):
    family.load(files("A 1 3 4 1 0 / B 3 0 0 1 0 / B 4 0 0 2 0", "C 3 0 0 1 0", ending="fam"))
    family.unload("2.fam")
    assert links_of(family) == [("A/1", "A/3"), ("A/1", "A/4")]


def test_plink_families_do_not_become_brothers(family):
    first, second = files("F1 k1 dad mum 1 0", "F2 k2 dad mum 1 0", ending="fam")
    family.load(first)
    with pytest.raises(InputError, match="Load the files together"):
        family.load(second, append=True)
    family.load(first, second, replace=True)
    assert family.siblings().rows() == []


@pytest.mark.parametrize(
    "texts", [("id,sire,dam / 0,,", "id,sire,dam / 5,0,1"), ("id,name / 1,Ann", "id,name,mother / 3,Cy,Ann")]
)
@pytest.mark.slow
def test_an_append_gets_the_refusal_of_one_load(engine, texts):
    first, second = files(*texts)
    together = refusal(engine, first, second)
    famsql.open(engine=engine).load(first)
    assert refusal(engine, second, append=True) == together and len(together[1]) == 2


def test_what_was_set_aside_is_kept_and_returns(family):
    one_by_one(family, files(*(f"id,sire / k,F{number}" for number in (1, 2, 3))), skip_errors=True)
    assert links_of(family) == []
    assert family.load(write("x,y"), append=True).set_aside == 0
    family.unload("1.csv", "3.csv")
    assert (links_of(family), ids_of(family)) == ([("k", "F2"), ("x", "y")], ["F2", "k", "x", "y"])
    assert family.check().rows() == []


def test_the_links_of_a_cycle_return_when_it_is_broken(family):
    one_by_one(family, files("a,b / b,c", "c,a"), skip_errors=True)
    assert links_of(family) == []
    assert family.unload("2.csv").gained == (0, 2)
    assert family.grandparents().rows() == [("a", "c")]


@pytest.mark.parametrize("order", [1, -1])
def test_a_stated_kind_beats_an_assumed_one(family, order):
    one_by_one(family, files("child,parent,kind / kid,Ann,adopted", "child,parent / kid,Ann")[::order])
    assert family.sql("SELECT kind FROM parents").rows() == [("adopted",)]


def test_two_values_of_an_attribute_contradict_unless_one_is_an_update(family):
    first, second = files("id,parent,weight / b,a,10", "id,parent,weight / b,a,12")
    family.load(first)
    with pytest.raises(InputError, match=r"(?s)b has two values of weight, 10 and 12.*update=True"):
        family.load(second, append=True)
    family.load(second, update=True)
    assert family.sql("FROM attributes").rows() == [("b", "weight", "12")]


@pytest.mark.parametrize(
    ("texts", "values"),
    [
        (["id,sire,kg / b,a,10 / b,a,11", "id,sire,kg / b,a,12"], ["10", "11", "12"]),
        (["id,sire,kg / b,a,NA", "id,sire,kg / b,a,12"], ["12"]),
        (["child,parent,kg / b,a,1", "child,parent,kg / b,c,2"], ["1", "2"]),
    ],
)
def test_repeated_records_and_unknowns_contradict_nothing(family, texts, values):
    summary = family.load(files(*texts))
    assert [value for *_, value in family.sql("FROM attributes")] == values
    assert ("several values of kg" in str(summary)) == (len(values) > 1)


def test_an_update_replaces_only_what_it_states(family):
    herd, news = files(
        "id,name,sex,born,sire,dam,state / k,Kay,F,1990,f,m,alive / j,Jo,,,f,m,alive",
        "id,name,born,sire,dam,state / k,,1991,g,0,dead / j,Joe,,,,NA",
    )
    family.load(herd, write("o,p / o,q", "org.csv"))
    assert family.load(news, write("o,q / o,r", "moves.csv"), update=True).lost == (0, 2)
    family.load(herd, append=True)  # reading it again does not make it newer
    assert links_of(family) == [("j", "f"), ("j", "m"), ("k", "g"), ("k", "m"), ("o", "q"), ("o", "r")]
    assert family.sql("FROM people WHERE name > ''").rows() == [
        ("j", "Joe", None, None, None),
        ("k", "Kay", "F", 1991, None),
    ]
    assert family.sql("SELECT id, value FROM attributes").rows() == [("j", "alive"), ("k", "dead")]
    with pytest.raises(InputError, match="j has two fathers"):
        family.load(write("id,sire / j,h"), append=True)
    family.unload(news)
    assert ("k", "f") in links_of(family)


def test_appending_a_source_again_replaces_what_it_said(family):
    family.load(write("x,y", "other.csv"))
    assert family.load(write("id,sire,sex / a,f,hen / b,f,"), append=True).warnings
    summary = family.load(write("id,sire,sex / a,f,F / c,f,"), append=True)
    assert (summary.gained, summary.lost, family.check().rows()) == ((1, 1), (1, 1), [])
    assert ids_of(family) == ["a", "c", "f", "x", "y"]


def test_a_reload_uses_the_options_of_last_time(family):
    family.load(write("id,sire,kind / 1,XX, / 2,1,adopted / 3,2,"), missing="XX", follow="adopted")
    family.load("family.csv")
    assert (ids_of(family), family.grandparents().rows()) == (["1", "2", "3"], [("3", "1")])
    family.load("family.csv", encoding="utf-8", follow="step")
    assert (ids_of(family), family.grandparents().rows()) == (["1", "2", "3"], [])
    assert family.sql("SELECT options FROM sources").rows() == [("--missing XX --encoding utf-8",)]
    for afresh in ({"not_missing": "XX"}, {"replace": True}):
        family.load("family.csv", missing="XX")
        family.load("family.csv", **afresh)
        assert "XX" in ids_of(family)


def test_an_append_that_follows_another_kind_follows_the_stored_links_too(family):
    family.load(write("child,parent,kind / K,A,adopted / A,G,birth"))
    family.load(write("x,y", "more.csv"), append=True, follow="adopted")
    assert family.grandparents().rows() == [("K", "G")]


def test_each_source_keeps_its_own_options(family):
    family.load(write("Lucy;Tom / XX;Ann", "one.csv"), columns="child=2,parent=1", missing="XX")
    family.load(write("Lucy,XX", "two.csv"), append=True)
    family.load("one.csv", "two.csv")
    assert links_of(family) == [("Lucy", "XX"), ("Tom", "Lucy")]


def test_a_reload_says_what_changed_and_a_loss_even_when_quiet(engine):
    write("a,b / b,c", "in/1.csv")
    write("x,y", "in/2.csv")
    run("load", "in", "--engine", engine)
    write("a,b / b,c / d,b", "in/1.csv")
    assert "Gained 1 person and 1 link." in run("load", "in").stderr
    os.remove("in/2.csv")
    assert run("load", "in", "-q").stderr == "Lost 2 people and 1 link.\n"
    assert run("load", "in", "-q").stderr == ""


@pytest.mark.parametrize("emptied", [b"", "child,parent"])
def test_a_file_that_has_become_empty_stops_a_reload(family, emptied):
    names = files("a,b", "c,d", b"")
    family.load(names)
    family.load(names)
    write(emptied, "2.csv")
    with pytest.raises(InputError, match=r"2\.csv held people"):
        family.load(names)
    assert len(links_of(family)) == 2
    assert family.load(names, replace=True).links == 1


def test_sources_and_unload(engine):
    write("id,sire,dam / a,f,m / z,,", "in/1.csv")
    write("a,f / f,g / f,g", "in/2.csv")
    run("load", "in", "--engine", engine)
    run("load", "-", "--append", input="g,h\n")
    with famsql.open() as family:
        one, two = os.path.realpath("in/1.csv"), os.path.realpath("in/2.csv")
        assert family.sql("FROM sources").rows() == [
            (one, None, 4, 2),
            (two, None, 3, 2),
            ("standard input", None, 2, 1),
        ]
        with pytest.raises(InputError, match=r"no source 'in/3\.csv'"):
            family.unload("in/1.csv", "in/3.csv")
    os.remove("in/1.csv")
    assert "Lost 2 people and 1 link." in run("unload", "in/1.csv").stderr
    assert run("grandparents", "--no-header").stdout == "a\tg\nf\th\n"
    assert "holds 0 people and 0 links" in run("unload", "in", "-").stderr
    assert "people\t0" in run("stats").stdout
    assert "holds 2 people" in run("load", write("p,q")).stderr


def test_unload_makes_no_store(family):
    with pytest.raises(StoreError, match="no pedigree"):
        family.unload("a.csv")
    assert os.listdir() == []


def test_questions_after_people_have_gone(family):
    one_by_one(family, files("a,b / c,d", "id,sire,dam / k,p,q / p,f,m / q,f,m"))
    family.unload("1.csv")
    assert dict(family.inbreeding()) == {"f": 0, "m": 0, "p": 0, "q": 0, "k": 0.25}
    assert dict(family.stats())["separate families"] == 1


def test_the_edit_suggested_for_a_cycle_removes_the_newest_link(family):
    family.load(write("id,sire,dam / Z,0,0 / M,Z,0 / B,M,0"))
    with pytest.raises(InputError, match="famsql edit unlink Z B"):
        family.load(write("id,sire / Z,B", "more.csv"), append=True)
