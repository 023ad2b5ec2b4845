"""A quantity stays with its link, whatever changes later."""

from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from helpers import write, write_gedcom
from hypothesis import given
from hypothesis import strategies as st

import famsql

pytestmark = pytest.mark.slow  # each test makes several changes to a store

BIKE = "parent,child,qty / bike,wheel,2 / bike,bolt,4 / wheel,bolt,1"
QUANTITIES = {("wheel", "bike"): 2, ("bolt", "bike"): 4, ("bolt", "wheel"): 1}


def quantities(family):
    rows = family.sql("SELECT child, parent, qty FROM link_details").rows()
    assert len(rows) == len({row[:2] for row in rows})
    return {(child, parent): qty for child, parent, qty in rows}


def test_a_bike_takes_six_bolts(family):
    family.load(write(BIKE))
    assert quantities(family) == QUANTITIES
    assert family.check().rows() == []


@given(st.lists(st.tuples(st.integers(3, 6), st.integers(1, 2), st.sampled_from([None, 1, 2.5, 4])), min_size=1))
def test_the_rows_are_the_files_distinct_rows(family, rows):
    family.read(write(" / ".join(["child,parent,qty", "9,1,7", *(f"{c},{p},{q or ''}" for c, p, q in rows)])))
    filled = {row[:2] for row in rows if row[2]}  # an empty row adds nothing to a link that has a value
    expected = {(str(c), str(p), q) for c, p, q in [*rows, (9, 1, 7)] if q or (c, p) not in filled}
    found = family.sql("FROM link_details").rows()
    assert set(found) == expected and len(found) == len(expected)


def test_two_lines_for_one_link_are_both_kept_and_reported(family):
    family.load(write(f"{BIKE} / bike,bolt,3"))
    assert family.sql("SELECT sum(qty) FROM link_details WHERE parent = 'bike'").rows() == [(9,)]
    assert [row[1:3] for row in family.check()] == [("several_values", "bolt")]


@pytest.mark.parametrize(
    ("update", "changed"),
    [
        ("parent,child,qty / bike,bolt,1 / wheel,bolt,4", {("bolt", "bike"): 1, ("bolt", "wheel"): 4}),
        ("parent,child,qty / bike,bolt, / wheel,bolt,3", {("bolt", "wheel"): 3}),
        ("parent,child,unit / bike,bolt,each / wheel,bolt,each", {}),
        ("parent,child / bike,bolt / wheel,bolt / frame,bolt", {("bolt", "frame"): None}),
        ("id,qty / wheel,3", {("wheel", "bike"): 3}),
    ],
)
def test_an_update_changes_only_the_values_that_it_gives(family, update, changed):
    family.load(write(BIKE))
    family.load(write(update, "news.csv"), update=True)
    assert quantities(family) == QUANTITIES | changed
    family.load("family.csv", append=True)
    assert quantities(family) == QUANTITIES | changed
    family.unload("news.csv")
    assert quantities(family) == QUANTITIES


def test_a_newer_value_in_the_source_ends_the_update_of_that_link_alone(any_engine):
    with famsql.open(":memory:", engine=any_engine, threads=2, memory_limit="3GB") as family:
        family.load(write(BIKE))
        family.load(write("parent,child,qty / bike,bolt,6 / wheel,bolt,1", "news.csv"), update=True)
        family.load(write(BIKE.replace("bolt,1", "bolt,4")), append=True)
        assert quantities(family) == QUANTITIES | {("bolt", "bike"): 6, ("bolt", "wheel"): 4}


def test_an_empty_cell_leaves_the_last_value_or_erases_it(family):
    family.load(write(BIKE))
    family.load(write("id,qty / bolt,9", "all.csv"), update=True)
    family.load(write("parent,child,qty / bike,bolt, / wheel,bolt,3", "news.csv"), update=True)
    assert quantities(family) == QUANTITIES | {("bolt", "bike"): 9, ("bolt", "wheel"): 3}
    family.load("news.csv", update=True, erase=True)
    assert quantities(family) == QUANTITIES | {("bolt", "bike"): None, ("bolt", "wheel"): 3}


@pytest.mark.parametrize("how", ["append", "update"])
@pytest.mark.parametrize("amounts", [[4], [3, 4]])
def test_another_file_adds_a_column_to_each_line(family, how, amounts):
    family.load(write(" / ".join(["parent,child,qty", *(f"bike,bolt,{amount}" for amount in amounts)])))
    family.load(write("parent,child,unit / bike,bolt,each", "units.csv"), **{how: True})
    assert family.sql("SELECT qty, unit FROM link_details").rows() == [(amount, "each") for amount in amounts]


def test_a_users_own_file_of_that_name_stays(duck):
    duck.load(write("a,b"))
    write("child,parent,mine / a,b,precious", "bi/link_details.csv")
    for _ in range(2):
        duck.export(output="bi", format="csv")
    assert "precious" in Path("bi/link_details.csv").read_text()


@pytest.mark.parametrize(
    ("edit", "expected"),
    [
        (("link", "wheel", "cart"), QUANTITIES | {("wheel", "cart"): None}),
        (("merge", "cycle", "bike"), {("wheel", "cycle"): 2, ("bolt", "cycle"): 4, ("bolt", "wheel"): 1}),
        (("set", "bolt", "qty=4"), QUANTITIES | {("bolt", "wheel"): 4}),
        (("set", "bolt", "name=M6"), QUANTITIES),
        (("set", "wheel", "qty="), QUANTITIES | {("wheel", "bike"): None}),
        (("unlink", "bolt", "bike"), {("wheel", "bike"): 2, ("bolt", "wheel"): 1}),
        (("merge", "cart", "bolt"), {("wheel", "bike"): 2, ("cart", "bike"): 4, ("cart", "wheel"): 1}),
    ],
)
def test_edits(family, edit, expected):
    family.load(write(f"{BIKE} / ,cycle, / ,cart,"))
    family.edit(*edit)
    assert quantities(family) == expected
    family.edit("undo")
    assert quantities(family) == QUANTITIES


def test_only_links_of_tables_with_one_parent_column_are_listed(family):
    herd, tree = (
        write("id,sire,dam,qty / k,s,d,9", "herd.csv"),
        write_gedcom("0 @I1@ INDI / 0 @I2@ INDI / 0 @F@ FAM / 1 HUSB @I1@ / 1 CHIL @I2@"),
    )
    family.load(write(BIKE), herd, tree, write("wheel,cart", "more.csv"))
    assert quantities(family) == QUANTITIES | {("wheel", "cart"): None}


def test_the_default_export_has_it_and_never_leaves_an_old_one(family):
    family.load(write("parent,child,qty,since / bike,wheel,2,2020-01-02 / bike,bolt,4, / wheel,bolt,0.5,"))
    family.export(output="bi")
    assert pq.read_schema("bi/link_details.parquet").types == [pa.string(), pa.string(), pa.float64(), pa.date32()]
    family.export("link_details", output="wheel.csv", of="wheel", down=True, generations=1)
    assert "bolt,wheel,0.5," in Path("wheel.csv").read_text()
    family.load(write("bolt,bike"), replace=True)
    family.export(output="bi")
    assert pq.read_table("bi/link_details.parquet").to_pylist() == [{"child": "bolt", "parent": "bike"}]


def test_the_living_are_hidden_in_it(engine):
    rows = "1,Tom Ray,2020,,,, / 2,Ann Ray,2021,1,61,aunt of Quenby,9 / 3,Quenby Ray,,2,77,x, / 3,Quenby Ray,,1,78,x,"
    with famsql.open(engine=engine) as family:
        family.load(write(f"id,name,died,parent,kg,note,manager_kg / {rows}"), columns="id=id")
        family.export(output="public", format="csv", hide_living=True, keep_notes=True)
    assert Path("public/link_details.csv").read_text().split() == ["child,parent,kg", "2,1,61", "3,1,", "3,2,"]
