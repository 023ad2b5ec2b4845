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


def opened(engine):
    with tarfile.open(FORMAT_2 / f"{engine}.tar.xz") as archive:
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
