"""The command `duplicates`: what it lists, in which order, and that its list can be merged."""

import re
from pathlib import Path

import pytest
from cousins import cousins_copy
from helpers import run, write, write_gedcom

import famsql

pytestmark = pytest.mark.slow
PEOPLE = "id,name,sex,born,died,father,mother"
PARENTS = "f,Tom Reed,M,1820,,, / m,Ann Hill,F,1825,,,"


def pairs_in(family):
    return [(person, duplicate) for person, duplicate, *_ in family.duplicates()]


@pytest.mark.parametrize(
    "rows",
    [
        "a,John Reed,M,ABT 1850,,, / b,John Reed,M,1851,,,",
        "a,Will Reed,M,,,f,m / b,William Reed,M,,,f,m",
        "a,Peggy Reed,F,1850,,f,m / b,Margaret Reed,F,3 MAY 1850,,f,",
        'a,"Read, Katherine",F,1850,1900,, / b,Catherine Reed,,1850,1900,,',
        "a,Zoë Müller,F,3 MAY 1850,,, / b,ZOE MULLER,F,MAY 1850,,,",
        "a,Ann,,1990,,, / b,Ann,,1990,,,",
        "a,Иван Петров,M,3 MAY 1850,,, / b,Иван Питров,M,3 MAY 1850,,,",
    ],
)
def test_one_person_written_in_two_ways(duck, rows):
    duck.load(write(f"{PEOPLE} / {PARENTS} / {rows}"))
    assert pairs_in(duck) == [("a", "b")]
    assert duck.edit("merge", pairs=duck.duplicates()).people == 3 and pairs_in(duck) == []


@pytest.mark.parametrize(
    "rows",
    [
        "a,Tim Reed,M,3 MAY 1850,,f,m / b,Tom Reed,M,3 MAY 1850,,f,m",
        "a,Anna Maria Reed,F,3 MAY 1850,,f,m / b,Anna Sophia Reed,F,3 MAY 1850,,f,m",
        "a,John Reed,M,1850,1851,f,m / b,John Reed,M,1852,,f,m",
        "a,John Reed,M,3 JAN 1850,,f,m / b,John Reed,M,20 DEC 1850,,f,m",
        "a,Baby Reed,,1850,,f,m / b,Baby Reed,,1850,,f,m",
        "a,Reed,,,,f,m / b,Reed,,,,f,m",
        "a,Tom Reed,M,,,f,m / b,Tom Reed,M,,,a,",
        "a,Alex Reed,M,1850,,, / b,Alex Reed,F,1850,,,",
        "a,John Reed,M,,,, / b,John Reed,M,,,,",
        "a,John Reed,M,1850,,f,m / b,John Reed,M,1850,,g,h / g,Ezra Reed,M,1800,,, / h,Sue Moss,F,1815,,,",
        "a,Bella Star 12,F,1850,,, / b,Bella Star 13,F,1850,,,",
        "CZ 5445 LL,,,,,f,m / CZ 5727 LL,,,,,f,m",
        "a,,M,3 MAY 1850,,f,m / b,,M,3 MAY 1850,,f,m",
        "a,贾宝玉,M,1850,,f,m / b,贾宝环,M,1850,,f,m",
    ],
)
def test_two_people_who_look_alike(duck, rows):
    duck.load(write(f"{PEOPLE} / {PARENTS} / {rows}"))
    assert pairs_in(duck) == [] and "probable_duplicate" not in {rule for _, rule, *_ in duck.check()}


def test_a_cousins_sheet_on_every_engine(any_engine):
    """Each sheet has one of two twins, and a nameless husband whom only his family identifies."""
    mine = f"{PEOPLE} / f,,M,,,, / m,Ann Hill,F,1825,1890,, / k,Will Reed,M,1850,,f,m / t,Eve Reed,F,2 MAY 1855,,f,m"
    hers = f"{PEOPLE} / 1,,M,,,, / 2,Anne Hill,F,c. 1826,1890,, / 3,William Read,M,1850,,1,2"
    hers += " / 4,Sue Reed,F,2 MAY 1855,,1,2"
    with famsql.open(engine=any_engine, threads=2, memory_limit="3GB") as family:
        family.read(write(mine, "mine.csv"), write(hers, "hers.csv"))
        found = family.duplicates()
        assert found.columns == ["person", "duplicate", "score", "reasons", "person_name", "duplicate_name"]
        rows = {(person, duplicate): (score, reasons) for person, duplicate, score, reasons, *_ in found}
    assert rows.keys() == {("f", "1"), ("m", "2"), ("k", "3")}
    assert rows["m", "2"][1] == "shortened name, overlapping birth, same death, alike child"
    scores = [score for score, _ in rows.values()]
    assert scores == sorted(scores, reverse=True) and 0.5 <= scores[-1] < scores[0] <= 1


def test_a_baptism_and_a_married_name_count(duck):
    christened = "0 @{}@ INDI / 1 NAME John /Reed/ / 1 CHR / 2 DATE {} / 1 FAMC @F@"
    siblings = " / ".join(christened.format(*child) for child in (("A", "3 MAY 1750"), ("B", "4 JUN 1753")))
    women = "0 @C@ INDI / 1 NAME Sue /Moss/ / 2 _MARNM Hill / 1 BIRT / 2 DATE 1800 / 0 @D@ INDI / 1 NAME Sue /Hill/"
    duck.load(write_gedcom(f"{siblings} / 0 @F@ FAM / 1 WIFE @M@ / {women} / 1 BIRT / 2 DATE 1800"))
    assert pairs_in(duck) == [("C", "D")]


@pytest.mark.parametrize("seed", [1, 7])
def test_a_cousins_copy_of_royal92(duck, data, seed):
    copy, new_ids = cousins_copy((data / "gedcom/royal92.ged").read_text("latin-1"), seed)
    duck.load(data / "gedcom/royal92.ged", write(copy.encode("latin-1"), "cousin.ged"))
    listed, true = set(pairs_in(duck)), set(new_ids.items())
    assert len(listed & true) >= 0.95 * 3_010 and len(listed - true) <= 0.05 * len(listed)
    assert duck.edit("merge", pairs=sorted(true)).people == 3_010
    duck.export(output="both.ged")
    assert len(re.findall(r"(?m)^0 @\w+@ FAM", Path("both.ged").read_text())) == 1_422
    duck.read("both.ged")
    assert duck.sql("SELECT count(*) FROM parents").rows() == [(3_724,)]


@pytest.mark.parametrize("name", ["pairs.csv", "pairs.tsv", "pairs.xlsx"])
def test_two_programs_exports_of_one_tree(data, name):
    run("load", data / "gedcom/gramps-2025-export.ged")
    run("load", data / "gedcom/myheritage-2025-export.ged", "--append", "--prefix", "mh:")
    run("duplicates", "-o", name)
    assert run("edit", "merge", "--pairs", name).stderr.startswith("Edit 1: merge of 14 pairs.")
    run("export", "-o", "one.ged")
    records = re.split(r"\n(?=0 )", Path("one.ged").read_text())
    people, families = ([one for one in records if re.match(rf"0 @\w+@ {kind}", one)] for kind in ("INDI", "FAM"))
    assert [one.count("\n1 NAME") for one in people] == [1] * 14 == [one.count("\n1 BIRT") for one in people]
    assert [one.count("\n1 MARR") for one in families] == [1] * 5
    assert len(run("sql", "FROM events WHERE event = 'marriage'", "--no-header").stdout.splitlines()) == 10
    assert "holds 28 people" in run("edit", "undo").stderr and run("sql", "FROM edits", "--no-header").stdout == ""


def test_a_survivor_is_told_from_the_infant_whose_name_he_has(duck):
    mine = f"{PEOPLE} / {PARENTS} / a,Henry Reed,M,22 OCT 1850,1851,f,m / b,Henry Reed,M,13 JAN 1852,,f,m"
    hers = f"{PEOPLE} / 1,Tom Reed,M,1820,,, / 2,Henry Reed,M,ABT 1851,,1,"
    duck.load(write(mine, "mine.csv"), write(hers, "hers.csv"))
    _, _, score, reasons, *_ = duck.duplicates().rows()[-1]
    assert score < 0.6 and re.search("but [ab] fits too$", reasons)
    duck.load("mine.csv", write(f"{hers} / 3,Sam Reed,M,1880,,2,", "hers.csv"))
    assert set(pairs_in(duck)) == {("f", "1"), ("b", "2")}


def test_a_match_does_not_spread_among_lines_that_have_only_codes(duck):
    rows = "Osage,P1,P2 / OSAGE,P1,P3 / K1,Osage,M1 / K2,OSAGE,M2"
    duck.load(write(f"id,parent1,parent2 / {rows}"))
    assert pairs_in(duck) == [("OSAGE", "Osage")]
