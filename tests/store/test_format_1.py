"""Stores that the first release wrote open whole, and can be added to."""

import json
import os
import resource

import pytest
from helpers import (
    FORMAT_1,
    directly,
    links_of,
    refused,
    run,
    shell,
    unpack_format_1,
    views_in_format_1,
    views_of,
    without_root,
    write,
)

import famsql
from famsql import InputError, StoreError

EXPECTED = views_in_format_1()


@pytest.fixture
def old(any_engine):
    with famsql.open(unpack_format_1(any_engine), threads=2, memory_limit="3GB") as family:
        yield family


@pytest.fixture
def store(engine):
    return unpack_format_1(engine)


def is_format_1(engine):
    return directly(engine, "SELECT max(version), (SELECT count(*) FROM noted) FROM famsql_migrations") == [(1, 2)]


def test_every_view_is_as_it_was_and_stays_so_beside_a_new_source(old):
    assert views_of(old, EXPECTED) == EXPECTED
    assert old.sql("FROM sources").rows() == [
        ("/pedigrees/sources", None, len(EXPECTED["people"]), len(EXPECTED["parents"]))
    ]
    summary = old.load(write("id,name,sire,dam / N1,Nia,A5,A4"), append=True)
    assert (summary.gained, summary.lost, summary.set_aside) == ((1, 2), (0, 0), 0)
    assert old.grandchildren("Zed").rows()[-1][:2] == ("N1", "Zed")
    assert old.sql("FROM details").count() == len(EXPECTED["people"]) + 1
    old.unload("family.csv")
    assert views_of(old, EXPECTED) == EXPECTED


def test_users_own_tables_and_views_go_on_working(engine, store):
    run("load", write("A3,Uma"), "--append")
    assert directly(engine, "SELECT * FROM noted ORDER BY 2") == [("shy", "A1"), ("shy", "A2"), ("shy", "Uma")]


def test_what_was_stored_still_contradicts_and_can_be_updated(family, store):
    with pytest.raises(InputError, match=r"(?s)A4 has two fathers.*update=True"):
        family.load(write("id,sire / A4,A7"), append=True)
    with pytest.raises(InputError, match="so does the store"):
        family.load(FORMAT_1 / "sources/tree.ged", append=True)
    family.load("family.csv", update=True)
    assert [parent for child, parent in links_of(family) if child == "A4"] == ["A1", "A7", "Zed"]


def held_from(engine, *names):
    for setting in ("arguments", "files"):
        paths = json.dumps([os.path.realpath(name) for name in names])
        directly(engine, f"UPDATE famsql_settings SET value = '{paths}' WHERE name = '{setting}'")


def test_its_sources_can_be_loaded_again(family, engine, store):
    held_from(engine, write("child,parent,kind / a,b,adopted / b,c,"))
    assert family.load("family.csv").people == 3
    assert family.grandparents().rows() == [("a", "c")]


def test_a_part_of_what_it_merged_cannot_change_alone(family, engine, store):
    held_from(engine, write("a,b", "one.csv"), write("b,c", "two.csv"))
    for attempt in (lambda: family.load("one.csv", append=True), lambda: family.unload("two.csv")):
        with pytest.raises(StoreError, match="Load them together"):
            attempt()
    assert family.load("one.csv", "two.csv").links == 2


def test_reloading_says_that_options_were_not_remembered_and_notices_an_empty_file(family, engine, store):
    held_from(engine, write("a,b", "one.csv"), write("", "two.csv"))
    with pytest.raises(InputError, match=r"two\.csv held people"):
        family.load("one.csv", "two.csv")
    assert "did not remember options" in family.load("one.csv", write("b,c", "two.csv")).notes()[0]


def test_a_stranger_of_another_family_is_not_merged(family, engine, store):
    directly(engine, "INSERT INTO famsql_attributes VALUES ('A1', 'famid', 'A')")
    with pytest.raises(InputError, match="Load the files together"):
        family.load(write("famid,id,sire,dam / B,A1,0,0 / B,3,A1,0"), update=True)


def test_a_full_disk_leaves_format_1(engine, store):
    said = refused("grandparents", preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (5_000, 5_000)))
    assert "must be upgraded" in said and "free space" in said
    assert is_format_1(engine)


def test_a_read_only_store_says_what_to_do(engine, store):
    os.chmod(store, 0o444)
    said = refused("grandparents", command=without_root())
    assert "must be upgraded" in said and "copy it" in said
    os.chmod(store, 0o644)
    assert is_format_1(engine)


def test_a_shell_that_reads_it_does_not_stop_the_upgrade(engine, store):
    with shell(engine, "BEGIN", "SELECT * FROM notes", read_only=True) as reader:
        run("grandparents")
        assert reader("SELECT max(version) FROM famsql_migrations") == [(1,)]
    assert not is_format_1(engine)
