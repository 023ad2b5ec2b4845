"""What the opening comments of the .sql files declare is what a parser finds in them."""

import re

import pytest
from helpers import PROJECT

from famsql.sql import catalog, dialects

SCRIPTS = "".join(file.read_text() for file in catalog.migrations().values())
STORED_TABLES = set(re.findall(r"CREATE TABLE (\w+)", SCRIPTS)) - set(re.findall(r"DROP TABLE (\w+)", SCRIPTS))
WARNINGS = [check for check in catalog.checks() if check.tags["severity"] == "warning"]


@pytest.mark.parametrize("view", [*catalog.views().values(), *WARNINGS], ids=lambda view: view.name)
def test_reads_names_the_views_that_are_read(view):
    assert set(view.reads) == dialects.table_names(view.sql) & catalog.views().keys()


def test_only_views_name_the_stored_tables_of_people_and_links():
    files = [file for folder in ("questions", "checks", "macros") for file in (PROJECT / "queries" / folder).iterdir()]
    assert "famsql_merged_links" in STORED_TABLES and len(files) > 30
    assert [file.name for file in files if STORED_TABLES & set(re.findall(r"\w+", file.read_text()))] == []
