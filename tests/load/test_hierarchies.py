"""Org charts, accounts and bills of materials: their tops, their keys, and updates that share their titles."""

import json

import pandas as pd
import pytest
from helpers import directly, ids_of, links_of, refusal, write

import famsql
from famsql import InputError

pytestmark = pytest.mark.slow  # each test makes several changes to a store

STAFF = "1,Ada, / 2,Bob,1 / 3,Cy,1 / 4,Dee,2"
REORGANISED = [("2", "1"), ("3", "1"), ("4", "3")]


@pytest.mark.parametrize(
    ("text", "pair"),
    [
        ("id,parent / 1,1 / 2,1 / 3,2", ("3", "1")),
        ("child,parent / 1,1 / 2,1 / 3,2 / 7,7", ("3", "1")),
        ("tax_id,parent_tax_id,rank / 1,1,root / 20,1,genus / 30,20,species", ("30", "1")),
        ("id,parent / 0, / 1,0 / 2,1", ("2", "0")),
        ("id,manager / 0,NULL / 1,0 / 2,1", ("2", "0")),
        ("id,parent / 0,-1 / 1,0 / 2,1", ("2", "0")),
        ("id,sire,dam / 0,-1,-1 / 1,-1,-1 / 2,0,-1 / 3,2,1", ("3", "0")),
    ],
)
def test_the_top_of_a_tree(family, text, pair):
    family.load(write(text))
    assert family.grandparents().rows() == [pair] and not family.check().has_errors


def test_tops_on_every_engine(any_engine):
    with famsql.open(engine=any_engine, threads=2, memory_limit="3GB") as family:
        family.read(write("id,parent / 1,1 / 2,1"), write("id,parent,x / 0,,a / 5,0,b", "other.csv"))
        assert links_of(family) == [("2", "1"), ("5", "0")]


@pytest.mark.parametrize(
    "text",
    ["id,parent / 1, / 2,2 / 3,2", "id,parent / 1,1 / 2,1 / 2,2", "a,a / b,c", "id,sire,dam / 1,1,1 / 2,1,1"],
)
def test_any_other_own_parent_is_an_error(family, text):
    with pytest.raises(InputError, match="own parent"):
        family.load(write(text))


def test_a_top_that_names_itself_may_be_in_another_part_and_may_get_a_parent(family):
    family.load(write("1,1 / 3,2", "a.csv"), write("2,1", "b.csv"))
    family.load(write("id,parent / 9, / 1,9", "merger.csv"), append=True)
    assert links_of(family) == [("1", "9"), ("2", "1"), ("3", "2")]


def test_an_update_marks_a_top_only_as_its_table_does(family):
    family.load(write(f"id,name,manager / {STAFF}"))
    with pytest.raises(InputError, match="2 is their own parent"):
        family.load(write("id,manager / 2,2", "moves.csv"), update=True)
    family.load(write("id,manager / 1,1 / 2,1 / 3,2"), replace=True)
    family.load("moves.csv", update=True)
    assert links_of(family) == [("3", "2")]


@pytest.mark.parametrize("rows", ["1,,a, / 2,1,b, / 3,2,c,", "1,,a, / 2,1,a,a / 3,2,c,a"])
def test_a_second_pair_of_keys_that_says_less(family, rows):
    family.load(write(f"Key,ParentKey,Code,ParentCode / {rows}"))
    assert family.grandparents().rows() == [("3", "1")]


def test_a_dummy_row_for_zero_is_still_refused(engine):
    assert "--missing 0" in refusal(engine, write("id,sire,dam / 0,, / 1,0,0 / 2,, / 3,1,2"))[1]


@pytest.mark.parametrize(
    ("header", "columns", "update"),
    [
        ("id,name,manager", None, "id,manager / 4,3"),
        ("id,name,manager", None, "ID,Manager,why / 4,3,moved"),
        ("id,name,parent", None, "id,manager / 4,3"),
        ("Badge,name,manager", None, "manager,Badge / 3,4"),
        ("Wer,name,Chef", "id=Wer,parent=Chef", "Wer,Chef / 4,3"),
        ("Wer,name,Chef", "id=Wer,parent=Chef", "Chef,Wer,Raum / 3,4,12"),
        ("id,name,Chef", "parent=Chef", "id,Chef / 4,3"),
        ("id,name,Chef", "id=1,parent=3", "id,Chef / 4,3"),
    ],
)
def test_an_update_means_by_a_title_what_the_store_does(family, header, columns, update):
    family.load(write(f"{header} / {STAFF}"), columns=columns)
    family.load(write(update, "moves.csv"), update=True)
    assert links_of(family) == REORGANISED


def test_a_side_table_whose_id_has_a_parents_title(family):
    family.load(write(f"emp_id,name,manager_id / {STAFF}"))
    budgets = write("manager_id,budget / 1,100 / 2,50", "budgets.csv")
    with pytest.raises(InputError, match="name it with `columns`"):
        family.load(budgets, append=True)
    family.load(budgets, append=True, columns="id=manager_id")
    family.load(write("emp_id,manager_id / 4,3", "moves.csv"), update=True)
    family.load(write("emp_id,name,manager_id / 5,Eve,3", "hires.csv"), update=True)
    family.load("family.csv", append=True)
    assert links_of(family) == [*REORGANISED, ("5", "3")]


def test_an_update_keeps_the_stores_pair_of_keys(family):
    family.load(write("Key,ParentKey,Code,ParentCode / 1,,10, / 2,1,20,10 / 3,1,30,10 / 4,2,40,20"))
    with pytest.raises(InputError, match="which is an attribute in the other sources"):
        family.load(write("Code,ParentCode / 40,30", "codes.csv"), update=True)
    family.load(write("Code,ParentCode,Key,ParentKey / 40,30,4,3", "moves.csv"), update=True)
    assert links_of(family) == REORGANISED


@pytest.mark.parametrize(
    "update",
    [
        "emp_id,manager_id / 1,0 / 2,1",
        "emp_id,name,manager_name / 4,Dee,Cy",
        "emp_id,mentor_id,buddy_id / 4,2,3",
        "emp_id,title,location / 4,Cook,York",
    ],
)
def test_an_update_that_changes_no_link(family, update):
    family.load(write("emp_id,name,manager_id,manager_name / 1,Ada,0, / 2,Bob,1,Ada / 4,Dee,2,Bob"))
    assert "id=emp_id" in str(family.load(write(update, "news.csv"), update=True))
    assert (ids_of(family), links_of(family)) == (["1", "2", "4"], [("2", "1"), ("4", "2")])


def test_a_title_that_may_be_the_stores_parent_is_refused(engine):
    famsql.open(engine=engine).load(write(f"emp_id,name,manager_id / {STAFF}"))
    _, advised = refusal(engine, write("emp_id,new_manager_id / 4,3", "moves.csv"), update=True)
    assert advised["--columns parent=new_manager_id"] == REORGANISED


def test_a_reorganisation_as_frames(any_engine):
    with famsql.open(":memory:", engine=any_engine, threads=2, memory_limit="3GB") as family:
        family.load(pd.DataFrame({"id": [1, 2, 3, 4], "name": list("ABCD"), "manager": [None, 1, 1, 2]}))
        family.load(pd.DataFrame({"id": [4], "manager": [3]}), update=True)
        assert links_of(family) == REORGANISED


def test_a_manager_who_is_new_to_the_store(family):
    family.load(write(f"id,name,manager / {STAFF}"))
    family.load(write("id,manager / 4,9", "moves.csv"), update=True)
    assert ("4", "9") in links_of(family)


@pytest.mark.parametrize("columns", [None, "id=Ring"])
def test_an_update_without_parents_is_no_list_of_links(family, columns):
    family.load(write("Colour,Ring,Sire / red,r1, / red,r2,r1"), columns=columns)
    family.load(write("Ring,Colour / r2,blue", "news.csv"), update=True)
    assert family.sql("SELECT id, Colour FROM details").rows() == [("r1", "red"), ("r2", "blue")]


def test_an_update_follows_a_store_whose_ids_are_names(family):
    family.load(write("id,name,father / 1,Bob, / 2,Cy,Bob"))
    family.load(write("id,name,father,born / 3,Dee,Cy,1990", "more.csv"), append=True)
    assert family.grandparents().rows() == [("Dee", "Bob")]


def test_the_files_of_a_folder_share_their_titles(family):
    write("id,manager / Ada, / Bob,Ada", "in/1.csv")
    write("id,manager,title / Dee,Bob,Eng", "in/2.csv")
    family.load("in")
    assert family.grandparents().rows() == [("Dee", "Ada")]


def test_a_table_that_an_earlier_version_read_keeps_its_reading(family, engine):
    family.load(write(f"id,name,manager / {STAFF}"))
    family.load(write("id,manager / 1,4", "moves.csv"), update=True, skip_errors=True)
    (tables,) = directly(engine, "SELECT value FROM famsql_settings WHERE name = 'cell_tables'")[0]
    earlier = json.loads(tables)
    for table in earlier:
        del table["layout"]["rules_version"]
    directly(engine, f"UPDATE famsql_settings SET value = '{json.dumps(earlier)}' WHERE name = 'cell_tables'")
    directly(engine, "DELETE FROM famsql_settings WHERE name IN ('is_interpreted', 'is_independent')")
    family.edit("set", "1", "name=Ann")
    assert family.sql("SELECT id, value FROM attributes").rows() == [("1", "4")]
    with pytest.raises(InputError, match="cycle"):
        family.load("moves.csv", update=True)


BILL = "1,,3 / 2,3,4 / 3,3,5 / 4,4,6 / 5,4,7 / 6,5,7"
PARTS = [("4", "3"), ("5", "3"), ("6", "4"), ("7", "4"), ("7", "5")]


@pytest.mark.parametrize("header", ["BomID,ProductAssemblyID,ComponentID", "id,assembly,component", "No,assembly,part"])
def test_a_bill_of_materials(family, header):
    family.load(write(f"{header} / {BILL}"))
    assert links_of(family) == PARTS


@pytest.mark.parametrize("header", ["BomID,UsedIn,Item / ", "id,used_in,what / ", "Zeile,Baugruppe,Teil / ", ""])
def test_row_numbers_are_not_suggested_as_ids(engine, header):
    _, advised = refusal(engine, write(header + BILL))
    assert [links for links in advised.values() if links] in ([PARTS], [PARTS, PARTS])


@pytest.mark.parametrize("header", ["AccountKey,ParentAccountKey,Code,ParentCode", "Key,ParentKey,Code,ParentCode"])
def test_two_pairs_of_keys(engine, family, header):
    family.load(write(f"{header} / 1,,10, / 2,1,1,10 / 3,2,2,1"))
    assert links_of(family) == [("2", "1"), ("3", "2")]
    family.close()
    _, advised = refusal(engine, write(f"{header} / 1,,10, / 2,1,20,10 / 3,2,30,10"), replace=True)
    assert list(advised.values()) == [[("2", "1"), ("3", "2")], [("20", "10"), ("30", "10")]]


@pytest.mark.parametrize("title", ["Name", "Full name", "Person"])
def test_two_rows_with_one_name(engine, title):
    text = f"{title},Father,Born / John Smith,Tom Smith, / John Smith,,1950 / Peter Smith,John Smith,"
    said, advised = refusal(engine, write(text))
    assert "a name of its own" in said
    assert list(advised.values()) == [[("John Smith", "Tom Smith"), ("Peter Smith", "John Smith")]]


@pytest.mark.parametrize(
    "text",
    [
        "Name,Father / Al Ray,Bo Ray / Al Ray,Bo Ray",
        "Name,Father,kind / Al Ray,Bo Ray,birth / Al Ray,Cy Lee,adopted",
        "name,parent / Al Ray,Bo Ray / Al Ray,Cy Ray",
        "id,father,kg / Al Ray,Bo Ray,1 / Al Ray,Bo Ray,2",
        "animal,sire,kg / A1,B1,1 / A1,B1,2",
    ],
)
def test_rows_that_are_one_person(family, text):
    family.load(write(text))
    assert ids_of(family)[0] in ("Al Ray", "A1")
