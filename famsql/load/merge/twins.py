"""Checking identical twins, whom an attribute marks. The view famsql_twins leaves out the contradictory sets."""

from famsql.engines.base import Engine
from famsql.load.infer.statements import Stated
from famsql.load.problems import Problems
from famsql.sql.catalog import query, rows_of


def check(engine: Engine, stated: Stated | None, problems: Problems) -> bool:
    """Report the impossible sets of twins, and return whether anyone is marked. Links must be merged by now."""
    marks = rows_of("famsql_twin_marks")
    older = [group.layout for group in stated.groups if group.layout.rules_version < 1] if stated else []
    if any(title.lower().startswith("zyg") for layout in older for title in layout.titles):
        marks = marks.then("WHERE NOT is_zygosity")  # that column was a mere attribute when the table was read
    if not engine.has_rows(marks):
        return False
    problems.add_errors("contradicting_rows", query("load/problems/unlike_twins"))
    return True
