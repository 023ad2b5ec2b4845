"""Checking the attributes that change coefficients: the marks of identical twins, and the generations of selfing."""

import re
from collections.abc import Sequence

from famsql.engines.base import Engine
from famsql.genetics import selfings
from famsql.load.problems import Problems
from famsql.sql.catalog import query, rows_of
from famsql.store.cells import CellTable
from famsql.text import title_key


def check_twins(engine: Engine, tables: Sequence[CellTable], titles: Sequence[str], problems: Problems) -> bool:
    """Report the impossible sets of twins, and return whether anyone is marked. Links must be merged by now."""
    if not any(re.search("mz|zyg", title_key(title)) for title in titles):  # as all do that famsql_twin_marks reads
        return False
    marks = rows_of("famsql_twin_marks")
    older = [table.layout for table in tables if table.layout.rules_version < 1]
    if any(title.lower().startswith("zyg") for layout in older for title in layout.titles):
        marks = marks.then("WHERE NOT is_zygosity")  # that column was a mere attribute when the table was read
    if not engine.has_rows(marks):
        return False
    problems.add_errors("contradicting_rows", query("load/problems/unlike_twins"))
    return True


def check_selfings(engine: Engine, tables: Sequence[CellTable], titles: Sequence[str], problems: Problems) -> None:
    """Report the values that are no count, unless only tables from before that rule have such a column."""
    newer = [table for table in tables if table.layout.rules_version >= 1]
    is_checked = len(newer) == len(tables) or any(selfings.titles_among(table.layout.titles) for table in newer)
    if is_checked and (named := selfings.titles_among(titles)):
        problems.add_errors(
            "invalid_selfings", query("genetics/invalid_selfings", selfings=selfings.rows(engine, named))
        )
