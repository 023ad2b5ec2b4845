"""What the opening comments of the .sql files declare is what a parser finds in them."""

import re

import pytest
from helpers import PROJECT

from famsql.sql import catalog, dialects
from famsql.store import views
from famsql.store.metadata import Metadata

SCRIPTS = "".join(file.read_text() for file in catalog.migrations().values())
STORED_TABLES = set(re.findall(r"CREATE TABLE (\w+)", SCRIPTS)) - set(re.findall(r"DROP TABLE (\w+)", SCRIPTS))
WARNINGS = [check for check in catalog.checks() if check.tags["severity"] == "warning"]


@pytest.mark.parametrize("view", [*views.for_store(None, Metadata()), *WARNINGS], ids=lambda view: view.name)
def test_reads_names_the_views_that_are_read(view):
    assert set(view.reads) == dialects.table_names(view.sql) & catalog.views().keys()


# Only the load and the store's own code may know how people and links are stored. Everything else reads views.
READ_ONLY_VIEWS = ("core", "duplicates", "export", "genetics", "pictures", "privacy", "relationships")


def test_only_views_name_the_stored_tables_of_people_and_links():
    folders = [PROJECT / "queries" / name for name in (*READ_ONLY_VIEWS, "gedcom", "checks", "macros")]
    files = [file for folder in folders for file in folder.rglob("*.sql")]
    assert "famsql_merged_links" in STORED_TABLES and len(files) > 30
    assert [file.name for file in files if STORED_TABLES & set(re.findall(r"\w+", file.read_text()))] == []


def test_no_question_passes_a_stored_table_to_its_sql():
    """Neither by its name, nor by its handle in `Tables`."""
    files = [file for name in READ_ONLY_VIEWS for file in (PROJECT / "famsql" / name).rglob("*.py")]
    assert len(files) > 30
    assert [file.name for file in files if {*STORED_TABLES, "Tables"} & set(re.findall(r"\w+", code_of(file)))] == []


def code_of(file):
    """The source without its comments and docstrings."""
    return re.sub(r'(?s)""".*?"""|# [^\n]*', "", file.read_text())
