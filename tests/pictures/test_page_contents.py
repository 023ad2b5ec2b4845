"""What the HTML text of a page holds about the people who are left out of it, or hidden."""

import json
import re
from pathlib import Path

import pytest
from helpers import write, write_gedcom

pytestmark = pytest.mark.slow


def html_of(picture):
    picture.write("page.html")
    return Path("page.html").read_text(encoding="utf-8")


def data_of(picture):
    return json.loads(re.search('type="application/json">(.*?)</script>', html_of(picture))[1])


def sentences_of(picture):
    return [sentence for sentence, _ in data_of(picture)["relationships"]]


def test_the_counts_are_those_of_the_views(family, tangle):
    family.load(*tangle, follow="adopted,foster")
    relatives = ("child, parent FROM parents", "person, partner FROM couples", "parent, child FROM parents")
    views = [set(family.sql(f"SELECT {rest}").rows()) for rest in (*relatives, "person, sibling FROM siblings")]
    pages = [family.tree("p55", generations=2), family.tree("p27", down=True), family.relate("p55", "p58")]
    for data in map(data_of, pages):
        ids = [id for id, *_ in data["people"]]
        expected = {id: [sum(one == id and other not in ids for one, other in view) for view in views] for id in ids}
        counts = {ids[place]: numbers[:4] for place, *numbers in data["leftOut"]}
        assert counts and counts == {id: numbers for id, numbers in expected.items() if any(numbers)}


def family_around(ids, name, sex, year):
    """Return a GEDCOM file in which the arguments describe only the relatives of I1 to I4, and not those four."""
    top, wife, other_wife, son, aunt = (f"@{id}@" for id in ids)
    records = [
        "0 @I1@ INDI / 1 NAME Al /Hill/ / 1 SEX M / 1 BIRT / 2 DATE 1900 / 1 DEAT Y",
        "0 @I2@ INDI / 1 NAME Bea /Hill/ / 1 SEX F / 1 BIRT / 2 DATE 1990",
        "0 @I3@ INDI / 1 NAME Cy /Hill/ / 1 SEX M / 1 RESN privacy / 1 DEAT Y",
        "0 @I4@ INDI / 1 NAME Di /Hill/ / 1 SEX F / 1 DEAT Y",
        *(f"0 @{id}@ INDI / 1 NAME {name} / 1 SEX {sex} / 1 BIRT / 2 DATE {year}" for id in ids),
        f"0 @F1@ FAM / 1 HUSB {top} / 1 CHIL @I1@ / 1 CHIL @I4@ / 1 CHIL {aunt}",
        f"0 @F2@ FAM / 1 HUSB @I1@ / 1 WIFE {wife} / 1 MARR / 2 DATE {year} / 1 CHIL @I2@ / 1 CHIL {son}",
        f"0 @F3@ FAM / 1 HUSB @I1@ / 1 WIFE {other_wife}",
        "0 @F4@ FAM / 1 HUSB @I1@ / 1 WIFE @I4@ / 1 CHIL @I3@",
    ]
    return write_gedcom(" / ".join(records))


@pytest.mark.parametrize("hide_living", [False, True])
def test_a_page_is_the_same_whoever_is_left_out(duck, hide_living):
    def pages(*others):
        duck.load(family_around(*others), replace=True)
        related = duck.relate("I2", "I3", limit=1, hide_living=hide_living)
        return html_of(related) + html_of(duck.tree("I3", generations=1, hide_living=hide_living))

    text = pages(["A1", "A2", "A3", "A4", "A5"], "Quenby", "F", 1871)
    assert text == pages(["Z5", "Z4", "Z3", "Z2", "Z1"], "Zed", "M", 1872)
    assert "Al Hill" in text and "(+ more)</text>" in text and "Cy Hill" not in text
    assert ("Bea Hill" in text) != hide_living


@pytest.mark.parametrize("hide_living", [False, True])
def test_a_tree_holds_no_trace_of_those_left_out(duck, hide_living):
    rows = ["Kid,,2001,Dad,Mum", "Dad,,1970,QUENBY,", "Mum,,1971,QUENBY,", "ZELDA,Zelda Quirk,1987,Dad,YVONNE"]
    duck.load(write(" / ".join(["id,name,born,father,mother", *rows, "QUENBY,Quenby Quirk,1933,,"])))
    tree = duck.tree("Kid", generations=1, hide_living=hide_living)
    assert not re.search("(?i)quenby|zelda|yvonne|quirk|1987|1933", html_of(tree))
    assert ("Dad" in html_of(tree)) != hide_living
    # In the order Dad, Kid, Mum: the parents, partners, children and siblings who are left out.
    assert [counts[1:5] for counts in data_of(tree)["leftOut"]] == [[1, 1, 1, 0], [0, 0, 0, 1], [1, 0, 0, 0]]


def test_relationships_use_the_masks_of_hidden_people(duck):
    duck.load(write("id,sex,born,mother / Ann Lee,F,1990,Cat Lee / Cat Lee,F,1960,"))
    related = duck.relate("Ann Lee", "Cat Lee", hide_living=True)
    assert sentences_of(related) == ["Living (X1) is Living (X2)'s daughter."]
    assert "Lee" not in html_of(related)


def test_a_page_says_that_two_are_unrelated(duck):
    duck.load(write("child,parent / a,b / c,d"))
    assert sentences_of(duck.relate("a", "c")) == ["a and c are unrelated: the records show no common ancestor."]


def test_twins_with_unknown_parents_are_not_drawn_as_selfed(duck):
    duck.load(write("id,father,mztwin / a,,1 / b,,1 / c,a,"))
    related = duck.relate("a", "b")
    assert [role for _, _, _, role, _ in data_of(related)["links"]] == [None, None]
    assert "(selfed)" not in html_of(related)
