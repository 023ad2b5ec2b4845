"""A merge loses nothing, and a list of pairs is one edit."""

from pathlib import Path

import pytest
from helpers import ids_of, links_of, refused, run, write, write_gedcom

from famsql import InputError

pytestmark = pytest.mark.slow
SOURCE = "0 @S@ SOUR / 1 TITL Census / 1 AUTH Crown"


def exported(family, **options):
    """The records after the header, each on one line."""
    family.export(output="out.ged", **options)
    return [record.strip().replace("\n", " / ") for record in Path("out.ged").read_text().split("\n0 ")[1:-1]]


def test_both_occupations_stay_whole(family):
    smith = "1 OCCU Smith / 2 DATE 1881 / 2 NOTE At the forge / 2 SOUR @S@ / 3 PAGE 12"
    one, other = "1 NAME Jo /Reed/ / 1 OCCU Farmer", f"1 NAME Joe /Reed/ / {smith} / 1 OCCU Farmer / 2 DATE 1891"
    family.load(write_gedcom(f"0 @A@ INDI / {one} / 0 @B@ INDI / {other} / {SOURCE}"))
    family.edit("merge", "A", "B")
    assert exported(family)[0] == f"@A@ INDI / {one} / 2 DATE 1891 / 1 NAME Joe /Reed/ / {smith}"
    assert family.sql("SELECT value FROM attributes").rows() == [("Farmer",), ("Smith",)]
    assert family.sql("SELECT occupation FROM details").rows() == [("Farmer",)]
    shown = family.show("Joe Reed").rows()
    assert {("facts", "other name", "Joe Reed"), ("notes", "occupation", "At the forge")} < {*shown}
    assert ("sources", "occupation", "Census; Crown; 12") in shown


def test_dates_that_overlap_are_no_contradiction(family):
    one = "1 BIRT / 2 DATE ABT 1850 / 2 PLAC Leeds / 1 DEAT Y"
    other = "1 BIRT / 2 DATE 1851 / 2 PLAC York / 1 DEAT / 2 DATE 1900"
    family.load(write_gedcom(f"0 @A@ INDI / {one} / 0 @B@ INDI / {other} / 0 @C@ INDI / 1 BIRT / 2 DATE 1845"))
    family.edit("merge", "A", "B")
    events = [("birth", "1851", "York"), ("birth", "ABT 1850", "Leeds"), ("death", "1900", None)]
    for name in ("once.ged", "twice.ged"):
        assert family.sql("SELECT born, died FROM people WHERE id = 'A'").rows() == [(1851, 1900)]
        assert family.sql("SELECT event, date, place FROM events WHERE id = 'A'").rows() == events
        with pytest.raises(InputError, match="two birth years, 1845 and 1851"):
            family.edit("merge", "A", "C")
        family.export(output=name)
        family.load(name, replace=True, edits="drop")


def family_of(suffix, wedding, children, wife=True):
    people = [
        f"0 @{id}{suffix}@ INDI / 1 FAM{'C' if id in children else 'S'} @F{suffix}@"
        for id in ["H", *"W"[:wife], *children]
    ]
    members = [f"1 HUSB @H{suffix}@", *[f"1 WIFE @W{suffix}@"][:wife], *(f"1 CHIL @{id}{suffix}@" for id in children)]
    return " / ".join([*people, f"0 @F{suffix}@ FAM", *members, wedding])


@pytest.mark.parametrize(
    ("second", "pairs", "families"),
    [
        (family_of(2, "1 MARR / 2 DATE 03 May 1900 / 2 PLAC York", "KL"), "HWK", ["HWKL"]),
        (family_of(2, "1 MARR Y", "K", wife=False), "HK", ["HWK"]),
        (family_of(2, "1 MARR Y", "KL", wife=False), "HK", ["HWK", "HL"]),  # L's mother may be another
        (family_of(2, "1 MARR Y", "L"), "H", ["HWK", "HWL"]),
    ],
)
def test_two_families_of_one_couple_become_one(duck, second, pairs, families):
    duck.load(write_gedcom(f"{family_of(1, '1 MARR / 2 DATE 3 MAY 1900 / 2 NOTE Rained', 'K')} / {second}"))
    duck.edit("merge", pairs=[(f"{id}1", f"{id}2") for id in pairs])
    links, records = links_of(duck), [record for record in exported(duck) if "@ FAM" in record[:9]]
    members = ["".join(line[8] for line in one.split(" / ") if line[2:6] in "HUSB WIFE CHIL") for one in records]
    assert members == families and [record.count("1 MARR") for record in records] == [1] * len(families)
    assert "2 NOTE Rained" in records[0] and ("PLAC York" in records[0]) == ("York" in second)
    duck.read("out.ged")
    assert links_of(duck) == links


def test_a_duplicates_values_in_a_sheet(family):
    sheet = "id,first name,last name,died,kg / a,Will,Reed,1900,70 / b,William,Read,,ask Zelda / z,Zelda,Hill,,"
    family.load(write(sheet), columns="id=id")
    family.edit("merge", "a", "b")
    assert family.sql("SELECT name, kg FROM details WHERE id = 'a'").rows() == [("Will Reed", 70)]
    assert {"Read", "William", "ask Zelda"} < {value for (value,) in family.sql("SELECT value FROM attributes")}
    family.export("attributes", output="safe.csv", hide_living=True)
    assert "Zelda" not in Path("safe.csv").read_text()


SHEET = "id,name,born,father / f,Tom,1800, / k,Jo,1830,f / 1,Thomas,1800, / 2,Joe,1830,1 / 3,Joey,1832,1"


def test_a_list_is_merged_whole_or_not_at_all():
    run("load", write(SHEET))
    assert "k has two fathers" in refused("edit", "merge", "--pairs", write("k,2 / 2,k", "pairs.csv"))
    pairs = write("duplicate;note;keep / 2;sûr;k / 1;;f / k;;2".replace(" / ", "\r\n").encode("cp1252"), "pairs.csv")
    assert "holds 3 people and 2 links" in run("edit", "merge", "--pairs", pairs, "--encoding", "cp1252").stderr
    assert run("sql", "SELECT id FROM people", "--no-header").stdout.split() == ["3", "f", "k"]
    assert "one person already" in refused("edit", "merge", "--pairs", write("k,2", "pairs.csv"))
    assert "takes the place of" in refused("edit", "merge", "k", "3", "--pairs", "pairs.csv")
    assert "Nobody has the id" in refused("edit", "merge", "--pairs", write("k,3 / k,gone", "pairs.csv"))


def test_disputes_of_a_list_can_be_set_aside_and_settled(family):
    family.load(write(SHEET))
    family.edit("merge", pairs=[("f", "1"), ("k", "3")], skip_errors=True)
    assert [detail for level, _, _, detail, _ in family.check() if level == "error"] == [
        "k has two birth years, 1830 and 1832"
    ]
    family.edit("set", "k", "born=1832")
    assert not family.check().has_errors and ids_of(family) == ["2", "f", "k"]


def test_the_pairs_follow_a_renumbering(family):
    family.load(write(SHEET))
    family.edit("merge", pairs=[("f", "1"), ("k", "2")])
    family.load(
        write("id,name,born,father / f,Tom,1800, / k,Jo,1830,f / 3,Thomas,1800, / 1,Joe,1830,3 / 2,Joey,1832,3")
    )
    assert family.sql("SELECT id, name FROM people").rows() == [("2", "Joey"), ("f", "Tom"), ("k", "Jo")]


def test_lines_that_differ_in_any_way_all_stay(duck):
    one = "1 NAME John /Reed/ / 2 GIVN John / 1 SEX M / 1 AFN 111 / 1 RESI"
    one += " / 2 DATE FROM 1870 TO 1880 / 1 SOUR @S@ / 2 QUAY 1"
    other = "1 NAME John /Reed/ / 2 GIVN Johannes / 1 SEX M / 2 NOTE Parish book / 1 AFN 222 / 1 RESI"
    other += " / 2 DATE BET 1870 AND 1880 / 1 SOUR @S@ / 2 QUAY 3"
    duck.load(write_gedcom(f"0 @A@ INDI / {one} / 0 @B@ INDI / {other} / {SOURCE}"))
    duck.edit("merge", "A", "B")
    lines = exported(duck)[0].split(" / ")
    assert set(lines[1:]) == {*one.split(" / "), *other.split(" / ")} and lines.count("1 SEX M") == 1


@pytest.mark.parametrize(("born", "year"), [("1851", 1851), ("ABT 1852", 1850)])
def test_the_vaguer_date_of_a_sheet_stays_too(family, born, year):
    family.load(write(f"id,born / a,ABT 1850 / b,{born}"))
    family.edit("merge", "a", "b")
    assert family.sql("SELECT born FROM people").rows() == [(year,)]
    assert {date for (date,) in family.sql("SELECT date FROM events")} == {"ABT 1850", born}
    assert exported(family)[-1].count("1 BIRT") == 2
