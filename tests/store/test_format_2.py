"""Stores of format 2 open whole, with their sources and edits."""

import json
import tarfile
from pathlib import Path

import pytest
from helpers import SEVERAL_WEIGHTS, directly, links_of, views_of, write

import famsql

FORMAT_2 = Path(__file__).parent / "format_2"
EXPECTED = json.loads((FORMAT_2 / "views.json").read_bytes())
EXPECTED["problems"] = sorted([*EXPECTED["problems"], list(SEVERAL_WEIGHTS)], key=lambda row: row[:2])


def opened(engine, folder=FORMAT_2):
    with tarfile.open(folder / f"{engine}.tar.xz") as archive:
        archive.extractall(filter="data")
    return famsql.open(f"family.{engine}", threads=2, memory_limit="3GB")


def as_text(family, views):
    found = views_of(family, views)
    return {view: [[cell if cell is None else str(cell) for cell in row] for row in found[view]] for view in views}


def test_every_view_is_as_it_was_and_the_store_can_change(engine):
    with opened(engine) as family:
        assert as_text(family, EXPECTED) == EXPECTED
        assert family.load(write("N1,A7"), append=True).gained == (1, 1)
        family.edit("undo", 1)
        assert [link for link in links_of(family) if "A7" in link] == [("N1", "A7")]
    assert directly(engine, "SELECT max(version) FROM famsql_migrations") == [(3,)]  # so older releases refuse it


@pytest.mark.spark
def test_sparks_store_opens(java):
    views = ["people", "parents", "details", "events", "sources", "edits"]
    with opened("spark") as family:
        assert as_text(family, views) == {view: EXPECTED[view] for view in views}


def test_old_corrections_hold_and_then_give_way_like_new_ones(any_engine):
    states = "SELECT id, state FROM details WHERE id LIKE 'K%'"
    with opened(any_engine, FORMAT_2 / "corrected") as family:
        assert dict(family.sql(states)) == {"K1": "dead", "K2": "dead", "K3": "breeding"}
        family.export(output="out.ged")
        assert "1 NOTE Kept bees" in Path("out.ged").read_text()
        told = family.load(write("id,state / K1,alive / K2,sold / K3,dead"), append=True, skip_errors=True)
        assert [doubt.rule for doubt in told.warnings] == ["stale_update", "stale_edit"]
        assert dict(family.sql(states)) == {"K1": "dead", "K2": "sold", "K3": None}  # the two files differ on K3
        assert ("K1", "S2") in links_of(family)
    if any_engine != "spark":
        assert sorted(directly(any_engine, "SELECT * FROM mine")) == [("K1", "dead"), ("K2", "sold"), ("K3", None)]


def test_an_old_edit_is_tied_to_the_person_whom_its_id_meant(engine):
    text = (FORMAT_2 / "corrected" / "tree.ged").read_text().replace("Bob /Reed/", "Robert /Kim/")
    renumbered = text.replace("@I1@", "@X@").replace("@I2@", "@I1@")
    write(renumbered.replace("@I3@", "@I2@").replace("@X@", "@I3@").encode(), "tree.ged")
    with opened(engine, FORMAT_2 / "corrected") as family:
        family.load("tree.ged", replace=True, edits="keep")
        assert family.sql("SELECT id, name, died FROM people").rows() == [
            ("I1", "Zoe Reed", None),
            ("I3", "Nan Reed", 1970),
        ]


def test_a_word_for_unknown_that_becomes_a_value_is_no_news(engine):
    opened(engine, FORMAT_2 / "corrected").close()
    record = {"number": 4, "action": "set", "person": "K2", "fields": {"region": "EU"}}
    directly(engine, f"INSERT INTO famsql_edit_records VALUES (4, 'set', 'K2', '', '{json.dumps(record)}')")
    with famsql.open() as family:
        family.load(FORMAT_2 / "corrected" / "herd.csv", replace=True, edits="keep", not_missing="NA")
        assert family.sql("SELECT region FROM details WHERE id = 'K2'").rows() == [("EU",)]


def test_a_users_table_keeps_its_name_when_a_view_of_that_name_arrives(engine):
    opened(engine).close()
    directly(engine, "CREATE TABLE bridge AS SELECT 'Golden Gate' AS name", "CREATE VIEW Link_Details AS SELECT 1 AS n")
    with famsql.open() as family:
        family.load(write("parent,child,qty / A7,N1,2"), append=True)
        assert family.sql("FROM bridge, link_details").rows() == [("Golden Gate", 1)]
        family.export("bridge", output="mine.csv")
    assert Path("mine.csv").read_text() == "name\nGolden Gate\n"


@pytest.mark.slow
def test_unknown_parents_and_selfings_count_before_the_first_change():
    with opened("sqlite", FORMAT_2 / "studbook") as family:
        assert {id: known for id, _, known in family.kinship(mean=True)} == {"zW": 1, "zU": 0, "zG": 0.5, "zK": 0.5}
        assert family.inbreeding(of=["zU", "zW"]).rows() == [("zU", 0), ("zW", 0.75)]
        family.export(output="ped.csv", format="pedigree", groups=True, of="zG")
        assert Path("ped.csv").read_text().split()[1:] == ["zW,0,0", "zG,-1,zW"]
        family.edit("set", "zK", "sex=M")  # which zU's nCycles, an ordinary attribute when it was loaded, does not stop
