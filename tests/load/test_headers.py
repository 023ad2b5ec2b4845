"""Headers that famsql has no word for, and the advice that it gives where the cells do not settle them."""

import re

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from helpers import links_of, refusal, write

import famsql

ANN = [("Bob", "Ann"), ("Cy", "Bob")]
TRIO = [("3", "1", "father"), ("3", "2", "mother")]


@pytest.mark.parametrize(
    "text",
    [
        "manager,report / Ann,Bob / Bob,Cy",
        "employee,manager / Bob,Ann / Cy,Bob",
        "Category,Subcategory / Ann,Bob / Bob,Cy",
        "part,assembly / Bob,Ann / Cy,Bob",
        "Parent Dept,Dept / Ann,Bob / Bob,Cy",
        "superclass,class / Ann,Bob / Bob,Cy",
        "employeeID,lastName,reportsTo / Ann,Lee, / Bob,Lee,Ann / Cy,Ray,Bob",
        "id,name,manager_id,role / Ann,A,,CEO / Bob,B,Ann,CTO / Cy,C,Bob,Cook",
        "id,parent, / Ann,, / Bob,Ann,x / Cy,Bob",
        "Genotype,Parent1,Parent2 / Bob,Ann, / Cy,,Bob",
        "superclass,subclass / Ann,Bob / Bob,Cy",
        "Department,Manager,Parent Department / Bob,Al,Ann / Cy,Al,Bob",
        "Kind,Vater,Mutter / Bob,Ann, / Cy,,Bob",
        "Genotype,Female,Male / Bob,Ann, / Cy,,Bob",
        "child，parent / Bob，Ann / Cy，Bob",
        "Tag,Sire / Bob,Ann / Cy,Bob",
        "Herd book /  / Colour,Ring,Sire,Dam / red,Bob,Ann, / red,Cy,,Bob",
        ",sire,dam / Bob,Ann, / Cy,,Bob",
        "id,name,father / 1,Cy,Bob / 2,Bob,Ann",
        "id,animal,sire / 1,Cy,Bob / 2,Bob,Ann",
        "id,sire,dam,manager / Bob,Ann,,Cy / Cy,Bob,,Cy",
    ],
)
def test_one_line_of_three(family, text):
    family.load(write(text))
    assert links_of(family) == ANN


@pytest.mark.parametrize(
    "text",
    [
        "Tag,Name,Sire,Dam / 1,Al,, / 2,Bo,, / 3,Cy,1,2",
        "Name,Tag,Sire,Dam / Al,1,, / Bo,2,, / Cy,3,1.0,2.0",
        "Tag,Name,Sire,Dam / 3,Cy,1,2",
        "tree.id,Mum,Dad / 1,NA,NA / 3,2,1",
        "Studbook ID,Sex,Birth Date,Sire,Dam / 1,M,2001-01-02,WILD,WILD / 3,F,2005-01-02,1,2",
        "famid id fid mid sex aff / A 1 0 0 1 1 / A 2 0 0 2 1 / A 3 1 2 1 2",
        "FID IID PID MID SEX / A 1 0 0 1 / A 3 1 2 1",
        "##CanRisk / ##bmi=22 / ##FamID\tName\tIndivID\tFathID\tMothID\tSex / A\tAl\t1\t0\t0\tM / A\tCy\t3\t1\t2\tF",
        "progeny name\tfemale parent accession\tmale parent accession\ttype / 3\t2\t1\tbiparental",
        "id,tag,sire,dam / r1,1,, / r2,2,, / r3,3,1,2",
        ",tag,sire,dam / 0,1,, / 1,2,, / 2,3,1.0,2.0",
        "id,sire,dam,parity / 3,1,2,3",
    ],
)
def test_a_trio_keeps_its_roles(family, text):
    family.load(write(text))
    assert family.sql("SELECT child, parent, role FROM parents").rows() == TRIO


def test_the_parts_of_a_table_show_its_id_together(family):
    for name, row in (("a", ["Al", "r1", None]), ("b", ["Bo", "r2", "r1"])):
        pq.write_table(pa.table(dict(zip(["name", "ring", "sire"], zip(row), strict=True))), write(b"", f"in/{name}"))
    assert "id=ring" in str(family.load("in"))
    assert family.sql("SELECT id, name FROM people").rows() == [("r1", "Al"), ("r2", "Bo")]


def test_the_id_shows_even_if_the_first_parent_is_far_down(family):
    founders = "".join(f"n{number},r{number},\n" for number in range(30_000))
    family.load(write(f"name,ring,sire\n{founders}kid,k,r29999"))
    assert links_of(family) == [("k", "r29999")]


def test_a_list_of_people_takes_its_id_from_the_links(family):
    family.load(write("Name,Tag,Sex / Al,7,M", "people.csv"), write("8,7", "links.csv"))
    assert family.sql("SELECT id, name FROM people").rows() == [("7", "Al"), ("8", None)]


@pytest.mark.parametrize("text", ["id,staff,manager / a,5,Mrs Hill", "id,male,female / a,1,4"])
def test_columns_that_hold_none_of_the_people_are_attributes(family, text):
    family.load(write(text, "people.csv"), write("a,b", "links.csv"))
    assert (links_of(family), family.sql("FROM attributes").count()) == ([("a", "b")], 2)


@pytest.mark.parametrize("title", ["type", "relationship"])
def test_a_column_of_kinds_needs_no_known_title(family, title):
    family.load(write(f"child,parent,{title} / a,b,biological / a,c,adoptive / a,d,"))
    assert family.sql("SELECT parent, kind FROM parents").rows() == [("b", "birth"), ("c", "adopted"), ("d", "birth")]


GRAMPS = "Marriage,Husband,Wife,Date / [F1],[I1],[I2],1900 / [F2],[I3],[I4],1925 /  / Family,Kind / [F1],[I3]"
FAMILY = [("3", "1"), ("3", "2")]


@pytest.mark.parametrize(
    ("text", "option", "links"),
    [
        ("1,M,0,0 / 2,F,0,0 / 3,F,1,2", "id=1,father=3,mother=4,sex=2", FAMILY),
        ("1 1 0 0 / 2 2 0 0 / 3 1 2 1", "id=1,mother=3,father=4,sex=2", FAMILY),
        ("1990,1,0,0 / 1990,2,0,0 / 1995,3,1,2", "id=2,parent=3,parent=4", FAMILY),
        ("wer,er,sie / 1,0,0 / 2,0,0 / 3,1,2", "id=wer,parent=er,parent=sie", FAMILY),
        ("A 1 0 0 / A 3 1 0 / B 1 0 0", "family=1,id=2,parent=3", [("A/3", "A/1")]),
        ("id,sex,far,mor / 1,M,, / 2,F,, / 3,F,1,2", "id=id,parent=far,parent=mor", FAMILY),
        ("id,sire,Mutti / a,, / b,, / c,a,b", "mother=Mutti", [("c", "a"), ("c", "b")]),
        ("id,sire,Dam's ring / 3,1,2", "mother=Dam's ring", FAMILY),
        ("Wer,Sire,Dam / 3,1,2", "id=Wer", FAMILY),
        ("No,Tag,Sire,Dam / 1,2,, / 2,1,, / 4,3,1,2", "id=Tag", FAMILY),
        ("id,tag,sire,dam / 1,2,, / 2,9,, / 3,4,2,9", "id=tag", [("4", "2"), ("4", "9")]),
        ("id,ring,Sire,Dam / 10,71,-2,-3 / 11,72,-4,-5 / 12,3,71,72", "id=ring", [("3", "71"), ("3", "72")]),
        ("1|1|0 / 20|1|1 / 30|20|1 / 40|30|1", "id=1,parent=2", [("20", "1"), ("30", "20"), ("40", "30")]),
        ("teacher,pupil / Ann,Bob / Bob,Cy", "child=pupil,parent=teacher", ANN),
        ("Mare,Foal / Ann,Bob / Bob,Cy", "child=Foal,parent=Mare", ANN),
        ("chief,minion / Ann,Bob / Bob,Cy", "child=minion,parent=chief", ANN),
    ],
)
def test_advice_comes_from_the_file(engine, text, option, links):
    assert refusal(engine, write(text))[1][f"--columns {option}"] == links


def test_advice_keeps_the_columns_that_were_given(engine):
    _, advised = refusal(engine, write("Wer,Er,Sie / 3,1,2"), columns="father=Er,mother=Sie")
    assert advised == {"--columns father=Er,mother=Sie,id=Wer": FAMILY}


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("a,M,1950 / b,F,1960", "ROLE=POSITION"),
        ("Zeile,Gewicht,Sire,Dam / 1,35,a,b / 2,41,a,b", "name it with --columns"),
        ("1,Al,0,1 / 2,Bo,0,1 / 3,Cy,1,1 / 4,Di,1,0 / 5,Ed,1,1", "ROLE=POSITION"),
        ("a,1900,1950 / b,1950,1999 / c,1999,", "ROLE=POSITION"),
        (GRAMPS, "ROLE=POSITION"),
        (
            "Place,Title,Type,Enclosed_by / [P1],York,City,[P2] / [P2],UK,Country, /  / Family,Child / [F1],[I1]",
            "ROLE=",
        ),
        ("Ahnen,Wer,Generation / 1,Al,0 / 2,Bo,1 / 3,Cy,1 / 4,Di,2 / 5,Ed,2 / 6,Flo,2 / 7,Gus,2", "ROLE=POSITION"),
        (" / ".join(f"{n},Al{n},{n.bit_length()}" for n in range(1, 40) if n % 7), "ROLE=POSITION"),
        (" / ".join(["Ahnen,Wer,Parent of", *(f"{n},Al{n},{n // 2}" for n in range(1, 16))]), "--columns"),
        ("Name,Sire,Dam / Cy,1,2", "no column holds those numbers"),
        ("id,name,father / 1,Tom,Jack / 2,Jack, / 3,,Tom", "does not tell all its rows apart"),
        (b"\x89PNG\r\n\x1a\n\0\0", "not UTF-8 text"),
        ("child,parent / ,b", "no id"),
    ],
)
def test_no_advice_where_none_would_work(engine, text, said):
    message, advised = refusal(engine, write(text))
    assert re.search(said, message) and advised == {}


def test_columns_by_name_are_for_the_files_that_have_them(engine):
    _, advised = refusal(engine, write("Wer,Sire,Dam / 3,1,2", "one.csv"), write("child,parent / 4,3", "two.csv"))
    assert advised == {"--columns id=Wer": [*FAMILY, ("4", "3")]}


def test_a_dog_is_male(family):
    family.load(write("id,sire,sex / a,,Dog / b,a,Bitch"))
    assert family.sql("SELECT id, sex FROM people").rows() == [("a", "M"), ("b", "F")]


def test_a_column_of_zygosity(any_engine):
    rows = "a,f,m,MZ / b,f,m,MZ / c,f,n,DZ / d,f,n,DZ / e,,,MZ / g,,,MZ / h,f,o,1 / i,f,o,1"
    with famsql.open(engine=any_engine, threads=2, memory_limit="3GB") as family:
        family.read(write(f"id,father,mother,Zygosity / {rows}"))
        pairs = [("a", "b"), ("c", "d"), ("e", "g"), ("h", "i")]
        assert [row[2] for row in family.kinship(pairs=pairs)] == [0.5, 0.25, 0, 0.25]
