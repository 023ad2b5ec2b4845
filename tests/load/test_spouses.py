"""Couples from a table's columns of spouses."""

from pathlib import Path

import pytest
from helpers import ids_of, refusal, write, write_gedcom

import famsql

pytestmark = pytest.mark.slow


def couples_of(family):
    return family.sql("SELECT person, partner, kind, since FROM couples WHERE person < partner").rows()


def test_a_sheet_gives_what_gedcom_gives(any_engine):
    sheet = "Name,Sex,Father,Spouse,Married / Bob,M,Tom,Ann;Eve,3 May 1950;1960 / Ann,F,Joe,Bob, / Eve,F,,,"
    expected = [("Ann", "Bob", "married", 1950), ("Bob", "Eve", "married", 1960)]
    with famsql.open(engine=any_engine, threads=2, memory_limit="3GB") as family:
        family.read(write(sheet))
        assert couples_of(family) == expected
        if any_engine == "spark":
            return
        assert [family.relate(a, "Bob").rows()[0][0] for a in ("Ann", "Joe")] == ["wife", "parent-in-law"]
        assert family.sql("SELECT event, date FROM events WHERE id = 'Ann'").rows() == [("marriage", "3 May 1950")]
        family.export(output="out.ged")
        assert Path("out.ged").read_text().count("1 MARR\n2 DATE 3 MAY 1950\n") == 1
        family.read("out.ged")
        assert couples_of(family) == expected and family.sql("FROM attributes WHERE value = 'Bob'").rows() == []


@pytest.mark.parametrize(
    ("sheet", "expected"),
    [
        ("id,partner / a,b / b,", [("a", "b", "partners", None)]),
        ("id,partner,married / a,b,yes / c,d,no", [("a", "b", "married", None), ("c", "d", "partners", None)]),
        ("id,husband,wife,married / a,,b,1950 / b,a,,NA", [("a", "b", "married", 1950)]),
        ("id,Spouse ID,Spouse name / 1,2.0,Ann / 2,,", [("1", "2", "married", None)]),
        ("id,name,spouse / 1,Bob Reed,ann hill / 2,Ann Hill,0", [("1", "2", "married", None)]),
        ("Name,Spouse / Bob,Zelda Quirk / Al,none / Cy,single", [("Bob", "Zelda Quirk", "married", None)]),
        (
            "id,spouse,married,divorced / a,b,1950,1955 / a,c,1960,",
            [("a", "b", "divorced", 1950), ("a", "c", "married", 1960)],
        ),
        (
            "id,wife 1,married 1,wife 2,married 2 / a,b,1950,c,1960",
            [("a", "b", "married", 1950), ("a", "c", "married", 1960)],
        ),
        (
            "id,name,spouse / 1,Al,Mary / 2,Ed,Mary / 3,Cy,spinster",
            [("1", "Mary", "married", None), ("2", "Mary (2)", "married", None)],
        ),
        ("id,name,father,spouse / 1,Jo Hill,,Mary Hill / 2,Mary Hill,1,", [("1", "Mary Hill", "married", None)]),
        ("id,name,born,spouse / 1,Jo,1935,Ann / 2,Ann,1800,", [("1", "Ann", "married", None)]),
        (
            "id,Spouse,Married,Spouse,Married / a,b,1900,c,1910",
            [("a", "b", "married", 1900), ("a", "c", "married", 1910)],
        ),
        (
            "id,Married to,2nd Spouse,2nd Wedding / a,b,c,1910",
            [("a", "b", "married", None), ("a", "c", "married", 1910)],
        ),
        (
            "id,spouse,partner,married,divorced / a,b,c,1900,1910",
            [("a", "b", "divorced", 1900), ("a", "c", "partners", None)],
        ),
        ("id,partner,married,divorced / a,b,never married,never", [("a", "b", "partners", None)]),
        ("id,spouse,divorced / a,b,still married", [("a", "b", "married", None)]),
        (
            "id,name,spouse / 1,Al,Bea and Cy / 2,Bea,Al (m. 1925) / 3,Cy,",
            [("1", "2", "married", None), ("1", "3", "married", None)],
        ),
        ("id,spouse / 1,0 / 2,1 / 3,1 / 4,1", []),
        ("id,manager,spouse / a,,Ann / b,a,", []),
    ],
)
def test_ways_to_write_a_spouse(family, sheet, expected):
    family.load(write(sheet))
    assert couples_of(family) == expected


def test_what_is_unclear_is_said(family):
    sheet = "id,name,spouse,married / 1,Ann,, / 2,Ann,, / 3,Bob,Ann, / 4,Cy,1;2,1950 / 5,Di,5, / 6,Ed,1,May 99"
    notes = family.load(write(sheet)).warnings
    assert ["fits 2 people" in notes[0].detail, "cannot be their spouse" in notes[1].detail] == [True, True]
    assert ["has 2 spouses, so" in notes[2].detail, "no year shows" in notes[3].detail] == [True, True]
    assert couples_of(family) == [("1", "4", "married", None), ("1", "6", "married", None), ("2", "4", "married", None)]
    family.load(write(sheet), columns="attribute=spouse")
    assert couples_of(family) == []


def test_a_table_of_marriages_is_not_taken_for_people(engine):
    file = write("id,husband,wife,married / F1,Bob,Ann,1950")
    message, advice = refusal(engine, file)
    assert "both a husband and a wife" in message and next(iter(advice)) == "--columns id=husband"
    with famsql.open(engine=engine) as family:
        family.load(file, columns="id=husband")
        assert couples_of(family) == [("Ann", "Bob", "married", 1950)]


def test_spouses_over_time(family):
    family.load(write("id,name,spouse,married / 1,Bob,Zedla,1950 / 2,Ann,,"), prefix="x")
    assert (couples_of(family), ids_of(family)) == ([("x1", "xZedla", "married", 1950)], ["x1", "x2", "xZedla"])
    family.load(write("id,name,spouse,married / 1,Bob,3,1950 / 2,Ann,, / 3,Zelda,,"))
    assert (couples_of(family), ids_of(family)) == ([("x1", "x3", "married", 1950)], ["x1", "x2", "x3"])
    family.edit("set", "Bob", "married=1951")
    assert couples_of(family) == [("x1", "x3", "married", 1951)]
    family.load(write("id,spouse / 1,Ann", "news.csv"), update=True, prefix="x")
    assert [couple[:2] for couple in couples_of(family)] == [("x1", "x2")]
    family.load(write("id,spouse / 1,", "more.csv"), update=True, erase=True, prefix="x")
    assert couples_of(family) == []
    family.unload("news.csv", "more.csv")
    family.load(write("id,spouse,married / x1,x2,1970", "second.csv"), append=True)
    assert [couple[:2] for couple in couples_of(family)] == [("x1", "x2"), ("x1", "x3")]
    family.edit("merge", "x2", "x3")
    family.edit("remove", "x1")
    assert couples_of(family) == [] == family.sql("FROM events").rows()


def test_an_edit_marries_two_people_and_follows_them(family):
    person = "0 @{}@ INDI / 1 NAME {} / 1 BIRT / 2 DATE 1900"
    family.load(write_gedcom(" / ".join(map(person.format, ("I1", "I2", "I3"), ("Bob", "Ann", "Eve")))))
    family.edit("set", "Bob", "wife=Ann", "married=1925")
    family.load(write_gedcom(" / ".join(map(person.format, ("I1", "I2", "I3"), ("Bob", "Eve", "Ann")))))
    assert couples_of(family) == [("I1", "I3", "married", 1925)]
    with pytest.raises(famsql.PersonError):
        family.edit("set", "Bob", "wife=Nobody")


@pytest.mark.parametrize(
    ("later", "expected"),
    [
        ("2,Bo,Mary / 1,Al,Mary", {"Al": 1840, "Bo": 1850}),
        ("6,Bo,Mary / 5,Al,Mary", {"Al": 1840, "Bo": 1850}),
        ("1,Bo,Mary / 2,Al,Mary", {"Al": None, "Bo": None}),
        ("3,Cy,Mary / 1,Al,Mary / 2,Bob,Mary", {"Al": 1840, "Bob": 1850, "Cy": None}),
        ("2,Bo,Mary / 1,Al,", {"Bo": 1850}),
        ("1,Al,Mary / 2,Bo,", {"Al": 1840}),
    ],
    ids=["sorted", "renumbered", "ids swapped", "a third Mary", "the first is gone", "the second is gone"],
)
def test_an_edit_stays_with_a_spouse_who_has_only_a_name(family, later, expected):
    family.load(write("id,name,spouse / 1,Al,Mary / 2,Bo,Mary"))
    family.edit("set", "Mary", "born=1840")
    family.edit("set", "Mary (2)", "born=1850")
    family.load(write(f"id,name,spouse / {later}"))
    wives = "SELECT him.name, her.born FROM couples, people him, people her WHERE him.id = person AND her.id = partner"
    assert dict(family.sql(f"{wives} AND him.name IS NOT NULL").rows()) == expected


def test_the_order_of_the_rows_does_not_decide_whose_spouse_has_a_row(family):
    family.load(write("id,name,spouse / 1,Al,Mary / 2,Bo,Mary"))
    told = family.load(write("id,born / Mary (2),1850", "news.csv"), update=True)
    assert "'Mary' may or may not be Mary (2); give the id" in told.warnings[0].detail
    assert couples_of(family) == [("1", "Mary", "married", None)]
    family.load(write("id,name,spouse / 2,Bo,Mary (2) / 1,Al,Mary"))
    assert couples_of(family) == [("1", "Mary", "married", None), ("2", "Mary (2)", "married", None)]


def test_a_living_spouse_is_hidden(duck):
    duck.load(write("Name,Died,Father,Spouse,Married / Bob Smith,2020,Tom Smith,Zelda Quirk,1977"))
    duck.export(output="out.ged", hide_living=True)
    duck.export("couples", "events", "details", "attributes", output="out", format="csv", hide_living=True)
    everything = "".join(file.read_text() for file in [Path("out.ged"), *Path("out").iterdir()])
    assert "1 MARR Y" in everything and "Zelda" not in everything and "1977" not in everything


def test_a_corrected_date_goes_to_the_right_couple(family):
    family.load(write("id,spouse,married,divorced / a,b,1925,1930 / b,a,12 Jun 1925, / c,,, / d,c,1940,"))
    assert family.sql("SELECT date FROM events WHERE id = 'a'").rows() == [("12 Jun 1925",), ("1930",)]
    family.edit("set", "c", "divorced=1945")
    family.load(write("id,spouse,married,divorced / a,e,1935, / b,none,,", "news.csv"), update=True)
    assert couples_of(family) == [
        ("a", "b", "married", 1925),
        ("a", "e", "married", 1935),
        ("c", "d", "divorced", 1940),
    ]
    family.load(write("id,spouse,married / a,b;c,1925;1935"), replace=True, edits="drop")
    assert "has 2 spouses" in family.edit("set", "a", "married=1926").warnings[0].detail
    assert couples_of(family) == [("a", "b", "married", 1925), ("a", "c", "married", 1935)]


def test_an_update_ends_when_its_spouse_is_renumbered(family):
    family.load(write("id,name,born / 1,Tom,1900 / 2,Eve,1902 / 3,Ida,1905"))
    family.load(write("id,spouse,married / 1,2,1925", "news.csv"), update=True)
    told = family.load(write("id,name,born / 1,Tom,1900 / 3,Eve,1902 / 2,Ida,1905"))
    assert couples_of(family) == [] and "no longer apply to 1" in told.warnings[0].detail


def test_gedcom_has_names_without_their_prefix_and_a_spouse_who_was_not_found(duck):
    duck.load(write("id,name,spouse / 1,Eve, / 2,Eve, / 3,Al,Eve;Zelda Quist"), prefix="t:")
    duck.export(output="out.ged")
    assert all(line in Path("out.ged").read_text() for line in ("1 NAME Zelda Quist\n", "1 FACT Eve;Zelda Quist\n"))
